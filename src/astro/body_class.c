#include "astro/body_class.h"

#include "astro/motion/orbit.h"

es_body_class es_class_of(const es_body *body) {
    if (body->kind == ES_STAR) return ES_CLASS_STELLAR;
    if (body->surface == ES_SURFACE_GAS)
        return body->gm_m3_s2 < 50 * ES_EARTH_GM_M3_S2 ? ES_CLASS_ICE_GIANT : ES_CLASS_GAS_GIANT;
    /* Ice may lie under dirt or haze. A small body may be light because it is porous. */
    const bool light = body->gm_m3_s2 > 0 && body->radii_m.z > 500e3 && es_density(body) < 2500;
    const bool frozen_haze = body->surface == ES_SURFACE_VEILED && body->temperature_k < 200;
    return body->surface == ES_SURFACE_ICE || body->kind == ES_COMET || light || frozen_haze ? ES_CLASS_ICY
                                                                                             : ES_CLASS_ROCKY;
}

const char *es_class_name(es_body_class class) {
    static const char *const names[] = {"rocky", "icy", "ice-giant", "gas-giant", "star"};
    return names[class];
}

bool es_is_locked(const es_body *body) {
    return body->kind != ES_STAR &&
           fabs(fabs(body->spin.rate_rad_s) * es_orbit_period(&body->orbit) / ES_TAU - 1) < 0.02;
}

es_habitable_zone es_habitable_zone_of(double star_temperature_k) {
    const double t = es_clamp(star_temperature_k, 2600, 7200) - 5780;
    return (es_habitable_zone){0.356 + t * (6.171e-5 + t * (1.698e-9 + t * (-3.198e-12 - t * 5.575e-16))),
                               1.107 + t * (1.332e-4 + t * (1.580e-8 + t * (-8.308e-12 - t * 1.931e-15)))};
}
