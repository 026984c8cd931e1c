/* What the record says of a body and a survey asks of it, worked out in one place. */
#ifndef ES_QUERY_ATLAS_TRAITS_H
#define ES_QUERY_ATLAS_TRAITS_H

#include "astro/body_class.h"
#include "astro/stars/star_class.h"
#include "astro/stars/star_physics.h"

/* The star's light over the Earth's, as a mean over the year of the body or of its planet. 0 if unbound. */
double es_mean_sunlight(const es_system *system, int body, const es_star_physics *star);

/* Its orbit, or its planet's, is fairly round and has its semi-major axis in the zone. */
bool es_in_habitable_zone(const es_system *system, int body, const es_star_physics *star);

/* Those that the system holds. */
int es_satellite_count(const es_system *system, int body);

/* With the real moons and rings that are too small or faint to be drawn. */
int es_known_moon_count(const es_system *system, int body);
bool es_has_known_rings(const es_body *body);

/* "water" or "methane". */
const char *es_sea_liquid(const es_body *body);

#endif
