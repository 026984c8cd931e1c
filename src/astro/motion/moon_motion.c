#include "astro/motion/moons.h"

#include "astro/motion/orbit.h"

es_orbit es_moon_orbit(const es_moon_motion *motion, es_instant at) {
    const double days = es_days_since_j2000(at);
    double real[ES_MOON_ELEMENTS] = {0}, imaginary[ES_MOON_ELEMENTS] = {0};
    for (const es_moon_term *term = motion->terms; term < motion->terms + motion->term_count; term++) {
        const double angle = term->phase + term->rate * days;
        real[term->element] += term->amplitude * cos(angle);
        imaginary[term->element] += term->amplitude * sin(angle);
    }
    const double axis_m = motion->axis_m * (1 + real[ES_MOON_AXIS]);
    const double eccentricity = hypot(real[ES_MOON_APSE], imaginary[ES_MOON_APSE]);
    const double apse = atan2(imaginary[ES_MOON_APSE], real[ES_MOON_APSE]);
    const double node = atan2(imaginary[ES_MOON_NODE], real[ES_MOON_NODE]);
    const double inclination = 2 * asin(hypot(real[ES_MOON_NODE], imaginary[ES_MOON_NODE]));
    /* Whole days' turns come off first, to keep the precision of the fraction. */
    const double longitude = fmod(motion->rate * (at.day - ES_J2000_JD), ES_TAU) +
                             motion->rate * at.fraction + motion->longitude +
                             motion->acceleration * days * days + real[ES_MOON_LONGITUDE];
    const double gm = es_square(motion->rate / ES_DAY_S * motion->axis_m) * motion->axis_m;
    const double since_periapsis_s = remainder(longitude - apse, ES_TAU) * axis_m * sqrt(axis_m / gm);
    return (es_orbit){axis_m * (1 - eccentricity), eccentricity, gm, es_instant_after(at, -since_periapsis_s),
                      es_orbit_plane(es_axes_of_pole(motion->pole, 0), node, inclination, apse - node)};
}

es_state es_moon_state(const es_moon_motion *motion, es_instant at) {
    const es_orbit orbit = es_moon_orbit(motion, at);
    return es_orbit_state(&orbit, at);
}
