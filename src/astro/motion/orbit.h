/* Two-body motion on any conic, and uniform rotation. */
#ifndef ES_ASTRO_MOTION_ORBIT_H
#define ES_ASTRO_MOTION_ORBIT_H

#include "astro/system.h"

#define ES_SUN_GM_M3_S2 1.32712440041e20

es_orbit es_orbit_of_elements(const es_elements *elements);

/* Those that osculate a state, which is from the Sun. */
es_elements es_elements_of_state(es_state state, es_instant at);

/* From the parent's centre. Good to rounding for every eccentricity, 1 included. */
es_state es_orbit_state(const es_orbit *orbit, es_instant at);

/* The conic that osculates a state, which is from the parent's centre. */
es_orbit es_orbit_of_state(es_state state, double gm_m3_s2, es_instant at);

/* In seconds. Infinite for an orbit that does not close. */
double es_orbit_period(const es_orbit *orbit);

/* An orbit's axes from its angles to a reference plane, whose axes are the rows of `icrf_to_reference`. */
es_mat3 es_orbit_plane(es_mat3 icrf_to_reference, double node, double inclination, double periapsis_argument);

/* The mean ecliptic and equinox of J2000. */
es_mat3 es_icrf_to_ecliptic(void);

/* Axes with z along `pole` and x turned by `meridian` from that equator's node on the ICRF equator. */
es_mat3 es_axes_of_pole(es_vec3 pole, double meridian);

#endif
