/* The stars beyond the catalogue's tiers: Tycho-2's to V 12, and then field stars, which are projected. Like
 * the Milky Way, whose light they are part of, they are the same from every star. */
#ifndef ES_ASTRO_FAINT_STARS_FAINT_STARS_H
#define ES_ASTRO_FAINT_STARS_FAINT_STARS_H

#include "astro/pack.h"
#include "astro/stars/stars.h"

#define ES_TIERS_VMAG 10.5 /* to which the tiers are complete */
#define ES_TYCHO_VMAG 12.0
#define ES_FIELD_VMAG 18.0

/* As es_stars_visit, which gives none of these. A query that ends at ES_TIERS_VMAG reads nothing. */
es_status es_faint_stars_visit(const es_star_query *query, double *complete_vmag, es_error *error);

/* The magnitude to which a steradian of the Milky Way's plane has about that many stars. */
double es_vmag_of_crowding(double stars_per_sr);

/* The share of the Milky Way's map that is in the stars down to a magnitude, at each of four galactic
 * latitudes. It runs straight in the latitude's sine between them, and is level outside them. */
enum { ES_SHARE_LATITUDES = 4 };
static const double es_share_latitudes_deg[ES_SHARE_LATITUDES] = {5, 10, 30, 90};
static const es_vec3 ES_GALACTIC_POLE = {-0.867666149, -0.198076373, 0.455983776};

es_status es_faint_star_shares(const es_pack *pack, double vmag, float shares[ES_SHARE_LATITUDES],
                               es_error *error);

#endif
