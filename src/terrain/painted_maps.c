#include "terrain/painted_maps.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "base/random.h"

enum { OCTAVES = 9, MOST_VORTICES = 28 };
static const double MEAN_GREY = 0.35;

typedef struct vortex {
    es_vec3 centre;
    double radius, twist; /* radians */
} vortex;

typedef struct easel {
    const es_body *body;
    bool clouds;
    int level, column, row;
    uint8_t *pixels;
    int octaves; /* as many as this level resolves */
    es_noise detail[OCTAVES], drift[3], belts[3];
    vortex vortices[MOST_VORTICES];
    double contrast;
    es_rgb belt_hue;
} easel;

es_map es_painted_map(const es_body *body, es_map_layer layer) {
    const bool deck = body->surface == ES_SURFACE_GAS || body->surface == ES_SURFACE_VEILED;
    if (body->projected && deck && layer == ES_MAP_COLOUR)
        return (es_map){.layer = layer, .levels = 3, .channels = 4, .mean = es_grey(MEAN_GREY), .scale = 1};
    if (body->projected && body->surface == ES_SURFACE_TEMPERATE && layer == ES_MAP_CLOUDS)
        return (es_map){.layer = layer, .levels = 4, .channels = 1, .mean = es_grey(0.3), .scale = 1};
    return (es_map){.layer = layer};
}

static void set_up(easel *work) {
    const es_body *body = work->body;
    es_random random = {.seed = es_hash(body->seed, 600)};
    const double lowest = work->clouds ? 3.2 : 7;
    work->octaves = (int)fmin(OCTAVES, 1 + log2(es_map_width(work->level) / (1.6 * ES_TAU * lowest)));
    for (int octave = 0; octave < OCTAVES; octave++)
        work->detail[octave] = es_noise_of(es_hash(body->seed, 610 + octave), lowest * exp2(octave));
    for (int index = 0; index < 3; index++) {
        work->drift[index] = es_noise_of(es_hash(body->seed, 630 + index), work->clouds ? 5 : 13);
        work->belts[index] = es_noise_of(es_hash(body->seed, 640 + index),
                                         es_random_between(&random, 3.5, 6.5) * pow(2.9, index));
    }
    for (int index = 0; index < MOST_VORTICES; index++) {
        /* Storms keep to middle latitudes, and turn opposite ways in the two hemispheres. */
        const double side = index & 1 ? 1 : -1, latitude = side * es_random_between(&random, 0.25, 1.2);
        const es_vec3 centre = es_direction(es_random_between(&random, 0, ES_TAU), latitude);
        const double size = es_random_between(&random, 0, 1);
        work->vortices[index] =
            (vortex){centre, work->clouds ? 0.14 + 0.22 * size : 0.04 + 0.16 * pow(size, 4),
                     side * es_random_between(&random, 1.2, 3)};
    }
    const bool blue = body->tint.b > body->tint.r;
    work->contrast = es_random_between(&random, 0.45, 1) * (body->surface == ES_SURFACE_VEILED ? 0.15
                                                            : blue                             ? 0.65
                                                                                               : 1);
    work->belt_hue =
        blue ? (es_rgb){1.4, 1, 0.55} : (es_rgb){0.7, 1.02, es_random_between(&random, 1.2, 1.8)};
}

static void stir(const easel *work, es_vec3 *places) {
    for (const vortex *one = work->vortices; one < work->vortices + MOST_VORTICES; one++) {
        for (int x = 0; x < ES_MAP_TILE; x++) {
            const es_vec3 apart = es_sub(places[x], one->centre);
            const double near = 1 - es_dot(apart, apart) / es_square(one->radius);
            if (near > 0) places[x] = es_turn(places[x], one->centre, one->twist * es_square(near * near));
        }
    }
    float drift[3][ES_MAP_TILE];
    for (int axis = 0; axis < 3; axis++) es_noise_fill(&work->drift[axis], places, ES_MAP_TILE, drift[axis]);
    for (int x = 0; x < ES_MAP_TILE; x++)
        places[x] = es_add_scaled(
            places[x], (es_vec3){drift[0][x], drift[1][x], drift[2][x] * (work->clouds ? 1 : 0.35)},
            work->clouds ? 0.09 : 0.05);
}

/* Winds draw everything out along the parallels, and storms wind it up: the broad more than the fine. */
static void add_turbulence(const easel *work, const es_vec3 *still, const es_vec3 *stirred,
                           double persistence, float *sum) {
    es_vec3 drawn[ES_MAP_TILE];
    float values[ES_MAP_TILE];
    for (int octave = 0; octave < work->octaves; octave++) {
        const double stretch = 1 + (work->clouds ? 1 : 3.0) * pow(0.6, octave);
        const float weight = (float)pow(persistence, octave);
        const double wound = octave < 2 ? 1 : pow(0.55, octave - 1);
        for (int x = 0; x < ES_MAP_TILE; x++)
            drawn[x] = es_div(es_add_scaled(still[x], es_sub(stirred[x], still[x]), wound),
                              (es_vec3){stretch, stretch, 1});
        es_noise_fill(&work->detail[octave], drawn, ES_MAP_TILE, values);
        for (int x = 0; x < ES_MAP_TILE; x++) sum[x] += weight * values[x];
    }
}

static void paint_clouds(const easel *work, const es_vec3 *still, const es_vec3 *places, double latitude,
                         uint8_t *pixels) {
    float sum[ES_MAP_TILE] = {0};
    add_turbulence(work, still, places, 0.76, sum);
    /* Air rises on the equator and along the storm tracks, and sinks between them. */
    const double lift = 0.16 * cos(6.3 * latitude) + 0.3 * (work->body->sea_share - 0.6);
    for (int x = 0; x < ES_MAP_TILE; x++)
        pixels[x] = (uint8_t)(255 * pow(es_smoothstep(-0.15, 0.95, sum[x] + lift), 0.9));
}

static void paint_bands(const easel *work, const es_vec3 *still, es_vec3 *places, double latitude,
                        uint8_t *pixels) {
    float eddies[ES_MAP_TILE] = {0}, belts[3][ES_MAP_TILE];
    add_turbulence(work, still, places, 0.68, eddies);
    for (int x = 0; x < ES_MAP_TILE; x++) places[x] = (es_vec3){0.3, 0.7, places[x].z + 0.02 * eddies[x]};
    for (int index = 0; index < 3; index++)
        es_noise_fill(&work->belts[index], places, ES_MAP_TILE, belts[index]);
    const double polar = es_smoothstep(0.8, 1.35, fabs(latitude));
    for (int x = 0; x < ES_MAP_TILE; x++, pixels += 4) {
        const double band = 0.4 * tanh(4.5 * belts[0][x] + 2.2 * belts[1][x]) + 0.25 * belts[2][x];
        const double light = work->contrast * (es_mix(band, -0.4, polar) + 0.2 * eddies[x]);
        const double hues[3] = {work->belt_hue.r, work->belt_hue.g, work->belt_hue.b};
        for (int channel = 0; channel < 3; channel++)
            pixels[channel] =
                (uint8_t)(0.5 + 255 * es_srgb_encode(fmin(1, MEAN_GREY * exp(light * hues[channel]))));
        pixels[3] = 255;
    }
}

static void paint_row(void *context, int y) {
    const easel *work = context;
    const double texel = ES_TAU / es_map_width(work->level),
                 latitude = ES_PI / 2 - (work->row * ES_MAP_TILE + y + 0.5) * texel;
    es_vec3 still[ES_MAP_TILE], places[ES_MAP_TILE];
    for (int x = 0; x < ES_MAP_TILE; x++)
        still[x] = places[x] = es_direction((work->column * ES_MAP_TILE + x + 0.5) * texel - ES_PI, latitude);
    stir(work, places);
    if (work->clouds)
        paint_clouds(work, still, places, latitude, work->pixels + (size_t)y * ES_MAP_TILE);
    else
        paint_bands(work, still, places, latitude, work->pixels + (size_t)y * ES_MAP_TILE * 4);
}

void es_painted_tile(const es_body *body, const es_map *map, int level, int column, int row,
                     uint8_t *pixels) {
    easel work = {body, map->layer == ES_MAP_CLOUDS, level, column, row, .pixels = pixels};
    set_up(&work);
    es_parallel_for(es_map_tile_height(level), paint_row, &work);
}
