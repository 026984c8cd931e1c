/* Stars that stand in for those too faint for the catalogue, so that space has its measured density. Each is
 * a pure function of the seed and its id, stays where it is, and is fainter than the catalogue from the
 * Earth. */
#ifndef ES_ASTRO_STARS_PROJECTED_STARS_H
#define ES_ASTRO_STARS_PROJECTED_STARS_H

#include "astro/stars/star.h"

#define ES_PROJECTED_BRIGHTEST_VMAG 11.0 /* from the Sun */

/* False if the id's place is empty under this seed. */
bool es_projected_star(es_seed seed, es_system_id id, es_star *star);

/* Always in the same order. */
void es_projected_stars_near(es_seed seed, es_vec3 centre_m, double radius_m, es_star_visitor visit,
                             void *user);

#endif
