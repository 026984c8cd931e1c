/* What varies from region to region: the level of Mars's plains and highlands, and the age of the ground
 * there and on the Moon. */
#include <stdlib.h>

#include "base/noise.h"
#include "model.h"
#include "raster.h"

enum { ROWS = 128, COLUMNS = 2 * ROWS, PASSES = 6, MOST_SPOTS = 96 };

/* The usual level of a region in kilometres, and its age: 0 for young lava and 1 for the oldest highlands. */
typedef struct spot {
    double latitude_deg, longitude_deg, level_km, age;
} spot;

/* Rounded from MOLA's published maps (Smith and others 2001), with ages after Tanaka and others 2014. */
// clang-format off
static const spot lowlands[] = {
    {72, 0, -5, 0.1}, {70, 60, -4.1, 0.1}, {70, 120, -4.2, 0.1}, {70, 180, -4.3, 0.1}, {70, 240, -4, 0.1},
    {70, 300, -5.2, 0.1},                                                /* Vastitas Borealis */
    {50, 339, -4.7, 0.1}, {26, 318, -3.8, 0.1}, {55, 30, -4.1, 0.1},     /* Acidalia and Chryse */
    {45, 112, -5, 0.1}, {25, 110, -4, 0.1}, {50, 70, -3.5, 0.1}, {55, 150, -3.9, 0.1}, /* Utopia */
    {13, 88, -3.8, 0.1}, {6, 136, -2.6, 0.1}, {3, 165, -2.7, 0.02},      /* Isidis and Elysium */
    {25, 197, -3.9, 0.02}, {5, 198, -2.9, 0.02}, {49, 188, -4, 0.05}, {47, 215, -3.5, 0.05}, /* Amazonis and Arcadia */
    {58, 250, -2.8, 0.05}, {58, 285, -3.4, 0.1},
};
static const spot uplands[] = {
    {-12, 256, 7, 0.1}, {-6, 260, 7.5, 0.1}, {-4, 244, 7.5, 0}, {-14, 240, 7, 0}, {6, 251, 5, 0}, /* the Tharsis rise */
    {-20, 229, 3, 0.03}, {-3, 225, 1.8, 0}, {15, 240, 2.2, 0}, {18, 266, 2.3, 0}, {3, 268, 3.6, 0}, {27, 250, 3.2, 0.03},
    {20, 218, -2.2, 0}, {8, 217, -1.6, 0}, {10, 228, 0.3, 0}, {21, 233, 0.5, 0}, {33, 226, -1.6, 0}, /* round Olympus Mons */
    {42, 250, 1.2, 0.03}, {50, 245, -1.5, 0.05}, {50, 275, -1.8, 0.1}, {38, 283, 1, 0.4}, {38, 300, -1.5, 0.4}, /* Alba and Tempe */
    {-14, 274, 4.2, 0.12}, {-25, 272, 2.9, 0.12}, {-21, 294, 3.1, 0.3}, {-3, 286, 4, 0.15}, {-9, 300, 3.6, 0.25}, /* Solis and Ophir */
    {-28, 257, 6.3, 0.6}, {-39, 268, 4.8, 0.8}, {-31, 290, 4, 0.8},      /* Claritas and Thaumasia */
    {10, 294, 1, 0.2}, {20, 297, -0.6, 0.2}, {15, 280, 0.3, 0.03}, {1, 311, 0.8, 0.7}, {-20, 315, 1.3, 0.8}, /* Lunae and Xanthe */
    {-4, 335, -1.5, 0.8}, {-22, 337, -0.8, 0.9}, {-2, 354, -1.4, 0.7}, {10, 333, -2.2, 0.7}, /* Margaritifer and Meridiani */
    {20, 3, -1.7, 1}, {33, 18, -2.2, 1}, {18, 28, -0.3, 1}, {32, 52, -0.2, 1}, /* Arabia */
    {0, 45, 1.8, 1}, {-17, 35, 2.3, 1}, {-18, 65, 1.7, 1}, {9, 66, 1.5, 0.15}, {21, 74, -0.5, 0.7}, /* Sabaea and Syrtis Major */
    {-11, 88, 2.1, 1}, {-21, 110, 1.3, 0.25}, {3, 108, 0.7, 0.9}, {-38, 100, 0, 0.5}, /* Tyrrhena and Hesperia */
    {-14, 135, 1.6, 1}, {-30, 145, 1.7, 1}, {-47, 160, 1.8, 1}, {-17, 172, 0.2, 0.9}, /* Cimmeria */
    {-38, 203, 2, 1}, {-14, 200, 0.9, 0.9}, {-42, 235, 2.4, 0.7},        /* Sirenum */
    {-45, 355, 1.3, 1}, {-42, 22, 1.7, 1}, {-24, 8, 1.4, 1}, {-35, 318, 0.8, 1}, {-63, 330, 1, 0.9}, /* Noachis */
    {-58, 115, 1.9, 1}, {-60, 265, 1.7, 1}, {-66, 60, 1, 0.4}, {-75, 0, 1.5, 0.7}, {-74, 180, 2.3, 0.9},
    {-89, 0, 1.8, 0.1},
};

/* The dichotomy's boundary: east longitude and latitude. */
static const double boundary[][2] = {
    {0, 36},   {20, 41},  {40, 43},  {60, 37},  {72, 31},  {78, 21},  {79, 9},   {88, 3},   {96, 6},   {100, 14},
    {110, 11}, {120, 6},  {130, 0},  {140, -5}, {150, -6}, {165, -10}, {175, -12}, {190, -8}, {205, -4}, {211, 5},
    {212, 25}, {225, 41}, {240, 52}, {270, 55}, {295, 52}, {304, 40}, {305, 24}, {315, 13}, {325, 10}, {335, 14},
    {345, 25}, {352, 32}, {360, 36}};
// clang-format on

static const double BOUNDARY_HALF_WIDTH = 2.6 * ES_DEGREE;

/* Barnes's successive corrections: each pass spreads what the last left unexplained over a shorter distance.
 */
typedef struct field {
    int count;
    es_vec3 places[MOST_SPOTS];
    double residuals[PASSES][MOST_SPOTS];
} field;

static double correction(const field *values, int pass, es_vec3 place) {
    const double reach = 0.7 * pow(0.66, pass);
    double sum = 0, weights = pass ? 0.03 : 1e-300; /* a correction dies away from its spots */
    for (int i = 0; i < values->count; i++) {
        const double weight = exp(2 * (es_dot(place, values->places[i]) - 1) / (reach * reach));
        sum += weight * values->residuals[pass][i], weights += weight;
    }
    return sum / weights;
}

static void spread_spots(field *values, const spot *spots, int count, bool ages) {
    values->count = count;
    for (int i = 0; i < count; i++) {
        values->places[i] =
            es_direction(spots[i].longitude_deg * ES_DEGREE, spots[i].latitude_deg * ES_DEGREE);
        values->residuals[0][i] = ages ? spots[i].age : spots[i].level_km;
    }
    for (int pass = 1; pass < PASSES; pass++)
        for (int i = 0; i < count; i++)
            values->residuals[pass][i] =
                values->residuals[pass - 1][i] - correction(values, pass - 1, values->places[i]);
}

static double field_at(const field *values, es_vec3 place) {
    double sum = 0;
    for (int pass = 0; pass < PASSES; pass++) sum += correction(values, pass, place);
    return sum;
}

/* From the boundary, in radians; positive to its north. */
static double into_lowlands(es_vec3 place) {
    const double east_deg = fmod(es_longitude(place) / ES_DEGREE + 360, 360);
    double nearest = INFINITY, side = 1;
    for (int i = 1; i < ES_COUNT(boundary); i++) {
        const double *from = boundary[i - 1], *to = boundary[i];
        const es_vec3 start = es_direction(from[0] * ES_DEGREE, from[1] * ES_DEGREE),
                      along = es_sub(es_direction(to[0] * ES_DEGREE, to[1] * ES_DEGREE), start);
        const double share = es_clamp(es_dot(es_sub(place, start), along) / es_dot(along, along), 0, 1);
        nearest = fmin(nearest, es_angle(place, es_add_scaled(start, along, share)));
        if (east_deg >= from[0] && east_deg < to[0])
            side = es_latitude(place) / ES_DEGREE -
                   es_mix(from[1], to[1], (east_deg - from[0]) / (to[0] - from[0]));
    }
    return copysign(nearest, side);
}

static es_region region_of(double height_m, double rugged, double craters) {
    return (es_region){(int16_t)lround(height_m), rounded_code(rugged / ES_REGION_RUGGED),
                       rounded_code(craters / ES_REGION_CRATERS)};
}

static void lay_out_mars(es_region *regions) {
    static field fields[2][2]; /* the uplands' and the lowlands', of level and of age */
    for (int ages = 0; ages < 2; ages++) {
        spread_spots(&fields[0][ages], uplands, ES_COUNT(uplands), ages);
        spread_spots(&fields[1][ages], lowlands, ES_COUNT(lowlands), ages);
    }
    const es_noise fretting = es_noise_of(1, 14);
    for (int index = 0; index < ROWS * COLUMNS; index++) {
        const es_vec3 place =
            es_direction(column_longitude(index % COLUMNS, COLUMNS), row_latitude(index / COLUMNS, ROWS));
        float fret = 0;
        es_noise_fill(&fretting, &place, 1, &fret);
        const double low = es_smoothstep(-1, 1, into_lowlands(place) / BOUNDARY_HALF_WIDTH + fret);
        const double level_km = es_mix(field_at(&fields[0][0], place), field_at(&fields[1][0], place), low),
                     age = es_clamp(
                         es_mix(field_at(&fields[0][1], place), field_at(&fields[1][1], place), low), 0, 1);
        /* The highlands have about 40 craters over 32 km wide in a million square kilometres (Barlow 1988).
         * Ruggedness is by eye, and greatest among the boundary's mesas. */
        regions[index] =
            region_of(1e3 * level_km, 0.012 + 0.06 * age + 0.2 * low * (1 - low) * age, 0.1 + 3.3 * age);
    }
}

/* The maria are the dark ground, and have a thirtieth of the highlands' large craters (Hartmann 1984). */
static void lay_out_moon(const model *world, es_region *regions) {
    static uint8_t pixels[ES_MAP_TILE * ES_MAP_TILE / 2][4];
    const int step = ES_MAP_TILE / COLUMNS;
    es_map map;
    BAKE_TRY(es_map_find(world->pack, NAIF_MOON, ES_MAP_COLOUR, &map, &error));
    BAKE_TRY(es_map_tile(world->pack, &map, 0, 0, 0, pixels[0], &error));
    const plane light = plane_new(COLUMNS, ROWS);
    for (int index = 0; index < ROWS * COLUMNS; index++)
        light.values[index] =
            linear_of_code(pixels[index / COLUMNS * step * ES_MAP_TILE + index % COLUMNS * step][1]) /
            map.mean.g;
    const plane around = plane_blurred(&light, 4); /* bright rays cross the maria too */
    for (int index = 0; index < ROWS * COLUMNS; index++) {
        const double highland = es_smoothstep(0.72, 0.98, fminf(light.values[index], around.values[index]));
        regions[index] = region_of(0, 0, 0.016 * pow(25, highland));
    }
    free(light.values);
    free(around.values);
}

void lay_out_regions(model *world) {
    if (world->body->naif_id != NAIF_MARS && world->body->naif_id != NAIF_MOON) return;
    world->header.region_rows = ROWS;
    world->regions = bake_allocate((size_t)ROWS * COLUMNS, sizeof *world->regions);
    if (world->body->naif_id == NAIF_MARS)
        lay_out_mars(world->regions);
    else
        lay_out_moon(world, world->regions);
}
