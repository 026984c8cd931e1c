#include "astro/stars/starlight.h"

#include "base/vector.h"

/* Colour temperatures, which hydrogen's opacity puts above the effective ones. As commonly published. */
#define SUN_COLOUR_K 5925.0
#define VEGA_COLOUR_K 15000.0

es_rgb es_blackbody_rgb(double temperature_k) {
    const double t = es_clamp(temperature_k, 1000, 1e6);
    const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
                     (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
                     (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    es_rgb light = es_rgb_of_xyz(1.5 * u / v, 1, (2 - 0.5 * u - 5 * v) / v);
    light.b = fmax(light.b, 0);
    return es_rgb_with_luminance(light, 1);
}

double es_temperature_of_b_v(double b_v) {
    return 4600 * (1 / (0.92 * b_v + 1.7) + 1 / (0.92 * b_v + 0.62));
}

es_rgb es_star_rgb(double b_v) {
    if (b_v >= ES_SUN_B_V)
        return es_blackbody_rgb(SUN_COLOUR_K * es_temperature_of_b_v(b_v) /
                                es_temperature_of_b_v(ES_SUN_B_V));
    const double reciprocal = es_mix(1 / VEGA_COLOUR_K, 1 / SUN_COLOUR_K, b_v / ES_SUN_B_V);
    return es_blackbody_rgb(1 / fmax(reciprocal, 1 / 50000.0));
}
