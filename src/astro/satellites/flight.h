/* Where a satellite is, how far that can be trusted, and how it is lit. */
#ifndef ES_ASTRO_SATELLITES_FLIGHT_H
#define ES_ASTRO_SATELLITES_FLIGHT_H

#include "astro/satellites/fleet.h"

/* From ICRF axes to SGP4's. They are held for ten minutes at a time, which is good to 0.002 arcsec. */
es_mat3 es_teme_axes(es_fleet *fleet, es_instant at);

/* How many days from its epoch a set is used. */
double es_set_lasts_days(const es_satellite_set *set);

static inline double es_set_minutes(const es_satellite_set *set, es_instant at) {
    return es_seconds_between(set->epoch, at) / 60;
}
static inline bool es_set_serves(const es_satellite_set *set, es_instant at) {
    return set && fabs(es_set_minutes(set, at)) <= es_set_lasts_days(set) * 24 * 60;
}

/* From the Earth's centre, on TEME axes. False if it has decayed by then. */
bool es_set_state(es_satellite_set *set, es_instant at, es_state *state);

/* The conic that osculates it. If it has decayed, that is the one at its epoch. */
es_orbit es_satellite_conic(es_fleet *fleet, es_satellite_set *set, es_instant at);

/* These four are for a body that has been promoted. */

/* From the Earth's centre, on ICRF axes. It means nothing where es_satellite_check fails. */
es_state es_satellite_state(const es_system *sol, int body, es_instant at);
/* ES_BAD_INPUT, with the reason, if its elements are too far from the time or it has decayed. */
es_status es_satellite_check(const es_system *sol, int body, es_instant at, es_error *error);
es_elements_age es_satellite_age(const es_system *sol, int body, es_instant at);
/* The share of the Sun's light that reaches it. */
es_rgb es_satellite_sunlight(const es_system *sol, int body, es_instant at);

/* The same past the Earth and through its air. The place is from its centre, and the other two are unit
 * vectors on the same axes. */
es_rgb es_sunlight_past_earth(es_vec3 place_m, es_vec3 to_sun, es_vec3 pole);

/* With less than this share it is said to be in shadow. That is within seconds of the Sun's centre setting.
 */
#define ES_SUNLIT_SHARE 0.1

#endif
