#include "camera/sensor.h"

#include "astro/stars/starlight.h"

/* Visible photons a second on a square micrometre, in a lux of daylight. A colour filter passes a third. */
static const double PHOTONS_PER_LUX_S_UM2 = 11250;
static const double LENS_FACTOR = 0.65; /* ISO 12232's q: lux on the sensor per cd/m2 at f/1 */

double es_sensor_electrons(const es_lens *lens, const es_sensor *sensor, int height, double scale,
                           double highest_iso) {
    const double behind_filter = scale / es_lens_transmission(lens);
    const double gathered_s =
        fmax(lens->shutter_s, 2.8 * 2.8 * 100 / highest_iso / exp2(es_ev_of_scale(behind_filter)));
    const double lux_s = LENS_FACTOR / behind_filter * gathered_s / es_square(lens->fstop);
    return lux_s * PHOTONS_PER_LUX_S_UM2 / (sensor->mosaic == ES_MONOCHROME ? 1 : 3) * sensor->efficiency *
           es_square(lens->gauge_mm * 1e3 / height);
}

es_noise_level es_sensor_noise(const es_sensor *sensor, double electrons, double shutter_s, int frames) {
    const double unlit = es_square(sensor->read_noise) + sensor->dark_current * shutter_s;
    return (es_noise_level){1 / electrons / frames, unlit / es_square(electrons) / frames};
}

/* Bradford's cone responses of linear Rec. 709. */
static const es_mat3 TO_CONES = {
    {{0.422725, 0.491345, 0.027358}, {0.055700, 0.961534, 0.023184}, {0.021383, 0.087642, 0.980508}}};

static es_vec3 cones_of(es_rgb colour) {
    return es_apply(TO_CONES, (es_vec3){colour.r, colour.g, colour.b});
}

es_mat3 es_white_balance(double temperature_k, double tint) {
    const es_vec3 gain = es_div(cones_of(es_grey(1)), cones_of(es_blackbody_rgb(temperature_k)));
    const es_mat3 gains = {{{gain.x, 0, 0}, {0, gain.y, 0}, {0, 0, gain.z}}};
    const es_rgb tinted = es_rgb_with_luminance((es_rgb){1, exp2(-tint), 1}, 1);
    const es_mat3 tinting = {{{tinted.r, 0, 0}, {0, tinted.g, 0}, {0, 0, tinted.b}}};
    return es_compose(es_compose(tinting, es_inverse(TO_CONES)), es_compose(gains, TO_CONES));
}

es_balance es_balance_for(es_rgb light) {
    const double most_tint = 0.2;
    double bluest = 1e6 / 9000, reddest = 1e6 / 3400;
    const es_vec3 seen = cones_of(es_luminance(light) > 0 ? light : es_grey(1));
    es_vec3 left = seen;
    for (int halving = 0; halving < 12; halving++) {
        const double mired = (bluest + reddest) / 2;
        left = es_div(seen, cones_of(es_blackbody_rgb(1e6 / mired)));
        *(left.x > left.z ? &bluest : &reddest) = mired;
    }
    const es_vec3 cast = es_apply(es_inverse(TO_CONES), es_mul(left, cones_of(es_grey(1))));
    return (es_balance){bluest,
                        es_clamp(log2(2 * fmax(cast.y, 0) / (cast.x + cast.z)), -most_tint, most_tint)};
}

es_mat3 es_gamut_matrix(es_gamut gamut) {
    static const es_mat3 TO_P3 = {
        {{0.822462, 0.177538, 0}, {0.033194, 0.966806, 0}, {0.017083, 0.072397, 0.910520}}};
    return gamut == ES_GAMUT_P3 ? TO_P3 : es_identity();
}
