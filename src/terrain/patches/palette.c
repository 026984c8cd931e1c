#include "terrain/patches/palette.h"

#include "base/random.h"

static const double SEA_ICE_K = 262, LAPSE_K_M = 0.0065;

static es_rgb over(es_rgb colour, es_rgb mean) {
    return (es_rgb){colour.r / mean.r, colour.g / mean.g, colour.b / mean.b};
}

es_rgb es_land_albedo(const es_body *body) {
    if (body->surface == ES_SURFACE_TEMPERATE) return es_grey(0.3);
    if (body->surface == ES_SURFACE_VEILED)
        return (es_rgb){0.13, 0.11, 0.09}; /* as Venera and Huygens found */
    const es_rgb disc = es_rgb_scale(body->tint, body->geometric_albedo);
    /* The dust aloft gives some of the disc's light, and is paler than the ground. */
    return body->surface == ES_SURFACE_DESERT ? es_rgb_mul(disc, (es_rgb){0.98, 0.82, 0.7}) : disc;
}

es_rgb es_sea_albedo(const es_body *body) {
    return body->surface == ES_SURFACE_TEMPERATE ? (es_rgb){0.003, 0.009, 0.024} : es_grey(0.002);
}

/* Reflectances of terrestrial ground, turned a little each world's own way. */
static void choose_climate_colours(es_palette *palette, const es_body *body, es_random *random) {
    const es_rgb land = es_land_albedo(body);
    const double rust = es_random_between(random, 0, 1), autumn = es_square(es_random_between(random, 0, 1));
    palette->sand = over(es_rgb_mix((es_rgb){0.42, 0.34, 0.22}, (es_rgb){0.36, 0.2, 0.1}, rust), land);
    palette->rock = over(es_rgb_mix((es_rgb){0.13, 0.125, 0.12}, (es_rgb){0.17, 0.12, 0.085}, rust), land);
    palette->scrub = over(es_rgb_mix((es_rgb){0.11, 0.125, 0.05}, (es_rgb){0.16, 0.11, 0.045}, autumn), land);
    palette->forest =
        over(es_rgb_mix((es_rgb){0.025, 0.055, 0.022}, (es_rgb){0.06, 0.04, 0.02}, autumn), land);
    palette->frost = over((es_rgb){0.78, 0.8, 0.83}, land);
}

es_palette es_palette_of(const es_terrain *terrain) {
    const es_body *body = &terrain->body;
    es_random random = {.seed = es_hash(body->seed, 400)};
    const bool airless = body->air == ES_AIR_NONE, ice = body->surface == ES_SURFACE_ICE;
    es_palette palette = {.climate = body->surface == ES_SURFACE_TEMPERATE && !terrain->mapped,
                          .earth = terrain->shores && terrain->mapped,
                          .contrast = airless ? 0.45 : 0.8,
                          .hue_shift = airless ? (es_rgb){0.02, 0, -0.03} : (es_rgb){0.22, 0, -0.12},
                          .steep_gain = airless ? 0.55
                                        : ice   ? -0.75
                                                : -0.25,
                          .lowland_m = -0.3 * terrain->geology.broad_m,
                          .cap_sine = 2,
                          .temperature_k = body->temperature_k};
    if (terrain->mapped) return palette;
    palette.contrast = es_random_between(&random, 0.6, 1.1) * (!ice ? 1 : airless ? 0.6 : 0.5);
    if (ice) palette.hue_shift = es_rgb_scale((es_rgb){-0.2, 0, 0.45}, es_random_between(&random, 0.2, 1.3));
    if (body->surface == ES_SURFACE_ROCK && body->geometric_albedo > 0.4)
        palette.hue_shift = (es_rgb){-0.5, 0.1, 1.2}; /* sulphur */
    if (terrain->radius_m > 500e3 && body->sea_share == 0 && (airless || !ice))
        palette.lowland_gain = es_random_between(&random, -0.5, -0.1);
    if (body->surface == ES_SURFACE_DESERT && body->temperature_k < 270) {
        palette.cap_sine = es_mix(0.8, 0.985, es_smoothstep(170, 270, body->temperature_k));
        palette.frost = over(es_grey(0.6), es_land_albedo(body));
    }
    if (palette.climate) choose_climate_colours(&palette, body, &random);
    return palette;
}

static double warmth_k(const es_palette *palette, const es_ground_spot *spot) {
    const double poleward = es_square(spot->level.z);
    return palette->temperature_k + 13 - 24 * poleward * (1 + poleward) -
           LAPSE_K_M * (spot->height_m > 0 ? spot->height_m : 0) + 9 * spot->tone;
}

bool es_sea_frozen(const es_palette *palette, const es_ground_spot *spot) {
    return palette->climate && warmth_k(palette, spot) < SEA_ICE_K;
}

static es_rgb climate_colour(const es_palette *palette, const es_ground_spot *spot) {
    const double warm_k = warmth_k(palette, spot), sine = fabs(spot->level.z);
    /* Air sinks and dries the subtropics; coasts and lowlands are the wettest. */
    const double subtropical = es_smoothstep(0.3, 0, fabs(sine - 0.42));
    const double wet = 0.22 - 0.3 * subtropical - 1.3 * spot->tone - 1e-4 * spot->height_m;
    es_rgb colour = es_rgb_mix(palette->sand, palette->scrub, es_smoothstep(-0.25, 0.05, wet));
    colour =
        es_rgb_mix(colour, palette->forest, es_smoothstep(0.05, 0.35, wet) * es_smoothstep(270, 279, warm_k));
    const double steep = es_smoothstep(0.15, 0.5, spot->slope_squared);
    colour = es_rgb_mix(colour, palette->rock, 1 - (1 - steep) * es_smoothstep(267, 274, warm_k));
    colour =
        es_rgb_mix(colour, palette->sand, es_smoothstep(4, 2, spot->height_m - 4 * spot->tone) * (1 - steep));
    const double soaked = 1 - 0.45 * es_smoothstep(0.5, 0.15, spot->height_m);
    colour = es_rgb_scale(colour, soaked * (1 + 0.5 * spot->tone));
    return es_rgb_mix(colour, palette->frost,
                      es_smoothstep(SEA_ICE_K + 4, SEA_ICE_K + 1, warm_k) *
                          (1 - 0.8 * es_smoothstep(0.4, 0.9, spot->slope_squared)));
}

es_rgb es_ground_colour(const es_palette *palette, const es_ground_spot *spot) {
    if (palette->climate) return climate_colour(palette, spot);
    if (palette->earth) return (es_rgb){exp(0.4 * spot->tone), 2.4 * fmax(spot->rugged - 0.08, 0), 1};
    const double tone = es_clamp(palette->contrast * spot->tone, -0.9, 0.9);
    double gain = (1 + tone + 0.5 * tone * tone) *
                  (1 + palette->steep_gain * es_smoothstep(0, 0.4, spot->slope_squared));
    if (palette->lowland_gain != 0)
        gain *=
            1 + palette->lowland_gain * (es_smoothstep(0.6, 1.3, spot->height_m / palette->lowland_m) - 0.2);
    const es_rgb colour =
        es_rgb_scale(es_rgb_add(es_grey(1), es_rgb_scale(palette->hue_shift, spot->tone)), gain);
    if (palette->cap_sine > 1) return colour;
    return es_rgb_mix(
        colour, palette->frost,
        es_smoothstep(-0.006, 0.006, fabs(spot->level.z) + 0.08 * spot->tone - palette->cap_sine));
}
