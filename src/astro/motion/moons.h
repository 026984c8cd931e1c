/* The motions of the moons but our own, as series fitted to JPL's satellite ephemerides over 1900-2047. */
#ifndef ES_ASTRO_MOTION_MOONS_H
#define ES_ASTRO_MOTION_MOONS_H

#include "astro/system.h"

/* The equinoctial elements that terms add to. The last two are complex numbers. */
typedef enum es_moon_element {
    ES_MOON_AXIS,      /* as a share of the mean */
    ES_MOON_LONGITUDE, /* the mean longitude */
    ES_MOON_APSE,      /* eccentricity * exp(i longitude of periapsis) */
    ES_MOON_NODE,      /* sin(inclination / 2) * exp(i longitude of node) */
    ES_MOON_ELEMENTS
} es_moon_element;

/* amplitude * exp(i (phase + rate * days since J2000)), or its real part. Radians. */
typedef struct es_moon_term {
    es_moon_element element;
    double amplitude, phase, rate;
} es_moon_term;

/* Radians and days since J2000. Longitudes run from the mean orbit plane's node on the ICRF equator. */
struct es_moon_motion {
    int naif_id;
    es_vec3 pole;
    double axis_m;
    double longitude, rate, acceleration; /* the coefficients of 1, t and t^2 */
    int term_count;
    const es_moon_term *terms;
};

/* The years that the series were fitted to. The source for Phobos is damaged from 2029 on. */
enum { ES_MOON_FIT_FIRST_YEAR = 1900, ES_NAIF_PHOBOS = 401 };
static inline int es_moon_fit_last_year(int naif_id) {
    return naif_id == ES_NAIF_PHOBOS ? 2028 : 2047;
}
bool es_moon_fit_covers(int naif_id, es_instant at);

/* The osculating conic, and the moon's state on it, from the planet's centre. */
es_orbit es_moon_orbit(const es_moon_motion *motion, es_instant at);
es_state es_moon_state(const es_moon_motion *motion, es_instant at);

#endif
