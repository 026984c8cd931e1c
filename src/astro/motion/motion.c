#include "astro/motion/motion.h"

#include "astro/motion/ephemeris.h"
#include "astro/motion/moons.h"
#include "astro/motion/orbit.h"

/* A comet's own elements replace those of a return this near to their epoch, at any date. */
static const double SAME_RETURN_DAYS = 730;

static es_orbit nearest_return(const es_motion *motion, const es_orbit *own, es_instant at) {
    const double epoch_jd = motion->returns.epoch_jd;
    const es_elements *nearest = NULL;
    double least_days = isnan(epoch_jd) ? INFINITY : fabs(at.day - epoch_jd);
    for (int i = 0; i < motion->returns.count; i++) {
        const es_elements *one = &motion->returns.each[i];
        const double days = fabs(at.day - one->perihelion_jd);
        if (days >= least_days || fabs(one->perihelion_jd - epoch_jd) < SAME_RETURN_DAYS) continue;
        nearest = one, least_days = days;
    }
    return nearest ? es_orbit_of_elements(nearest) : *own;
}

es_state es_motion_state(const es_motion *motion, const es_orbit *orbit, es_ephemeris *ephemeris,
                         es_instant at) {
    switch (motion->kind) {
    case ES_MOTION_AT_CENTRE: break;
    case ES_MOTION_CONIC: return es_orbit_state(orbit, at);
    case ES_MOTION_RETURNS: {
        const es_orbit nearest = nearest_return(motion, orbit, at);
        return es_orbit_state(&nearest, at);
    }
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
