#include "astro/motion/motion.h"

#include "astro/motion/ephemeris.h"
#include "astro/motion/moons.h"
#include "astro/motion/orbit.h"

es_state es_motion_state(const es_motion *motion, const es_orbit *orbit, es_ephemeris *ephemeris,
                         es_instant at) {
    switch (motion->kind) {
    case ES_MOTION_AT_CENTRE: break;
    case ES_MOTION_CONIC:
    case ES_MOTION_SATELLITE:
    case ES_MOTION_MINOR: return es_orbit_state(orbit, at);
    case ES_MOTION_SERIES: {
        const es_state moon = es_moon_state(motion->series.terms, at);
        return (es_state){es_scale(moon.position_m, motion->series.scale),
                          es_scale(moon.velocity_m_s, motion->series.scale)};
    }
    case ES_MOTION_PLANET_THEORY: return es_theory_planet(motion->planet, at);
    case ES_MOTION_EARTH_THEORY: return es_theory_earth(&ephemeris->earth_theory, at);
    case ES_MOTION_LUNAR_THEORY: return es_theory_moon(&ephemeris->moon_theory, at);
    }
    return (es_state){0};
}
