#include "scene/reflectance.h"

/* Regolith is evenly bright at full and more matte toward quarter phase; cloud tops darken to the limb. */
static double regolith_share(es_surface_kind surface, double phase_angle) {
    switch (surface) {
    case ES_SURFACE_ROCK: return 0.55 + 0.45 * exp(-2 * phase_angle);
    case ES_SURFACE_ICE: return 0.4 + 0.3 * exp(-2 * phase_angle);
    case ES_SURFACE_DESERT: return 0.35;
    case ES_SURFACE_VEILED: return 0.2;
    case ES_SURFACE_GAS: return 0.08;
    default: return 0;
    }
}

es_reflectance es_reflectance_at(const es_body *body, double phase_angle) {
    /* Past this a disc shows too little lit ground for its light to say anything about that ground. */
    const double phase = es_clamp(phase_angle, 1e-6, 150 * ES_DEGREE);
    const double share = regolith_share(body->surface, phase);
    const double lommel_seeliger = 1 + sin(phase / 2) * tan(phase / 2) * log(tan(phase / 4));
    const double lambert = 2 * (sin(phase) + (ES_PI - phase) * cos(phase)) / (3 * ES_PI);
    return (es_reflectance){es_body_phase_law(body, phase) / es_mix(lambert, lommel_seeliger, share), share};
}
