/* The albedos and colours of projected bodies: each lies between two swatches of its kind. */
#include "astro/generator/recipe.h"

typedef struct swatch {
    double albedo;
    es_rgb colour;
} swatch;

typedef struct palette {
    int count;
    swatch swatches[5];
} palette;

/* Basalt, highlands, carbon, and weathered iron. */
static const palette rock = {
    4, {{0.10, {1.08, 1, 0.88}}, {0.20, {1.16, 1, 0.82}}, {0.06, {1, 1, 1}}, {0.15, {1.38, 1, 0.70}}}};
static const palette sulphur = {2, {{0.62, {1.25, 1, 0.42}}, {0.45, {1.55, 1, 0.40}}}};
/* Fresh frost, salted ice, dirty ice, and ice reddened by tholins. */
static const palette ice = {
    4, {{0.92, {0.96, 1, 1.05}}, {0.66, {1.12, 1, 0.84}}, {0.30, {1.10, 1, 0.87}}, {0.45, {1.40, 1, 0.68}}}};
static const palette snow = {2, {{0.72, {0.95, 1, 1.08}}, {0.55, {1.04, 1, 0.97}}}};
/* Rust, sand, salt, dark lava, and red sandstone. */
static const palette desert = {5,
                               {{0.17, {1.62, 1, 0.55}},
                                {0.30, {1.36, 1, 0.60}},
                                {0.40, {1.14, 1, 0.82}},
                                {0.12, {1.16, 1, 0.86}},
                                {0.16, {1.95, 1, 0.56}}}};
static const palette acid_cloud = {2, {{0.72, {1.02, 1, 0.94}}, {0.60, {1.12, 1, 0.72}}}};
static const palette haze = {2, {{0.22, {1.40, 1, 0.50}}, {0.30, {1.22, 1, 0.60}}}};

/* Giants, by what condenses at their temperature (Sudarsky, Burrows and Pinto 2000). */
static const palette methane = {3,
                                {{0.49, {0.70, 1, 1.10}}, {0.44, {0.62, 1, 1.25}}, {0.40, {0.52, 1, 1.50}}}};
static const palette ammonia = {
    4, {{0.54, {1.04, 1, 0.84}}, {0.50, {1.18, 1, 0.70}}, {0.42, {1.38, 1, 0.62}}, {0.56, {1.10, 1, 0.78}}}};
static const palette water_cloud = {2, {{0.72, {0.98, 1, 1.03}}, {0.58, {0.86, 1, 1.10}}}};
static const palette sulphur_haze = {2, {{0.55, {1.12, 1, 0.55}}, {0.42, {1.25, 1, 0.60}}}};
static const palette cloudless = {2, {{0.20, {0.50, 1, 1.9}}, {0.30, {0.66, 1, 1.5}}}};
static const palette alkali = {2, {{0.04, {0.6, 1, 2.2}}, {0.07, {1.1, 1, 1.5}}}};
static const palette silicate = {2, {{0.32, {1.05, 1, 0.95}}, {0.20, {0.92, 1, 1.05}}}};

static const palette *giant_palette(es_recipe recipe, double kelvin) {
    if (kelvin < (recipe.class == ES_CLASS_ICE_GIANT ? 150 : 90)) return &methane;
    return kelvin < 215    ? &ammonia
           : kelvin < 330  ? &water_cloud
           : kelvin < 450  ? &sulphur_haze
           : kelvin < 1050 ? &cloudless
           : kelvin < 1750 ? &alkali
                           : &silicate;
}

static const palette *palette_of(es_recipe recipe, const es_body *body) {
    switch (body->surface) {
    case ES_SURFACE_GAS: return giant_palette(recipe, body->temperature_k);
    case ES_SURFACE_VEILED: return body->temperature_k < 200 ? &haze : &acid_cloud;
    case ES_SURFACE_DESERT: return &desert;
    case ES_SURFACE_ICE: return body->air ? &snow : &ice;
    default: return recipe.volcanic ? &sulphur : &rock;
    }
}

void es_paint(es_recipe recipe, es_body *body, es_random *random) {
    static const swatch dry = {0.30, {1.02, 1, 1}}, drowned = {0.23, {0.90, 1, 1.30}};
    swatch from = dry, to = drowned;
    double share = body->sea_share;
    if (body->surface != ES_SURFACE_TEMPERATE) {
        const palette *choice = palette_of(recipe, body);
        const int first = (int)es_random_between(random, 0, choice->count);
        from = choice->swatches[first];
        to = choice->swatches[(first + (int)es_random_between(random, 1, choice->count)) % choice->count];
        share = es_random_between(random, 0, 0.5);
    }
    body->geometric_albedo = es_mix(from.albedo, to.albedo, share);
    body->tint = es_rgb_with_luminance(es_rgb_mix(from.colour, to.colour, share), 1);
    body->phase_slope = es_mix(0.1, 0.7, body->geometric_albedo);
}
