/* The Earth's maps, from NASA's Blue Marble as FlightGear tiles it. */
#include <stdio.h>
#include <stdlib.h>

#include "base/vector.h"
#include "maps.h"

/* Eight tiles, each of which repeats 16 texels of its neighbours. */
enum { TILE_BORDER = 16, TILE_INSIDE = 2016, WIDTH = 4 * TILE_INSIDE, HEIGHT = 2 * TILE_INSIDE };

/* The brightest city centres give about 100 nW/cm2/sr in VIIRS's day-night band, at some 350 lm/W. */
static const double brightest_city_cd_m2 = 0.35;
/* NASA's topography picture runs from sea level to this. */
static const double highest_coded_m = 6400;

/* `colour` may be NULL. Returns the alpha channel. */
static image read_tiles(const char *set, const image *colour) {
    const image alpha = image_new(WIDTH, HEIGHT, 1);
    for (int index = 0; index < 8; index++) {
        char source[128];
        snprintf(source, sizeof source, "flightgear-data-models/Models/Astro/Textures/%s_%c%d.png", set,
                 "NS"[index / 4], index % 4 + 1);
        const image tile = image_read(source, 4);
        const int left = index % 4 * TILE_INSIDE, top = index / 4 * TILE_INSIDE;
        for (int y = 0; y < TILE_INSIDE; y++)
            for (int x = 0; x < TILE_INSIDE; x++) {
                const uint8_t *codes = image_at(&tile, x + TILE_BORDER, y + TILE_BORDER);
                *image_at(&alpha, left + x, top + y) = codes[3];
                for (int channel = 0; colour && channel < 3; channel++)
                    image_at(colour, left + x, top + y)[channel] = codes[channel];
            }
        free(tile.codes);
    }
    return alpha;
}

/* The picture's tone curve is unpublished. These knots put rain forest, desert and snow at their commonly
 * published reflectances. */
static double land_reflectance(int code) {
    static const struct {
        double code, reflectance;
    } knots[] = {{0, 0.008},  {11, 0.017}, {23, 0.026}, {38, 0.042}, {80, 0.09},
                 {132, 0.18}, {181, 0.32}, {216, 0.49}, {240, 0.78}, {255, 0.9}};
    int next = 1;
    while (knots[next].code < code) next++;
    return es_mix(knots[next - 1].reflectance, knots[next].reflectance,
                  (code - knots[next - 1].code) / (knots[next].code - knots[next - 1].code));
}

/* Water is black, or bluer than it is red without being snow. */
static double water_share(const uint8_t *codes) {
    const double black = es_smoothstep(12, 5, codes[0]) * es_smoothstep(24, 12, codes[1] - codes[2]);
    const double blue = es_smoothstep(-3, 4, codes[2] - codes[0]) * es_smoothstep(75, 45, codes[0]);
    return fmax(black, blue);
}

/* The open sea was painted one colour and the coasts nearly black. Both become the light that leaves clear
 * water, and shallows keep what they have beyond it. */
static image separate_water(const image *colour) {
    static const double clear_water[3] = {0.0015, 0.0065, 0.021};
    static const uint8_t painted_sea[3] = {2, 5, 20};
    double land[256];
    for (int code = 0; code < 256; code++) land[code] = land_reflectance(code);
    const image water = image_new(WIDTH, HEIGHT, 1);
    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++) {
        uint8_t *codes = colour->codes + 3 * at;
        const double share = water_share(codes);
        water.codes[at] = rounded_code(255 * share);
        for (int channel = 0; channel < 3; channel++) {
            const double shallows =
                fmax(0, linear_of_code(codes[channel]) - linear_of_code(painted_sea[channel]));
            codes[channel] =
                code_of_linear(es_mix(land[codes[channel]], clear_water[channel] + 0.7 * shallows, share));
        }
    }
    return water;
}

static plane read_land_heights(void) {
    const image depth = read_tiles("normalmap_earth", NULL);
    const plane metres = plane_new(WIDTH, HEIGHT);
    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++)
        metres.values[at] = (255 - depth.codes[at]) * highest_coded_m / 255;
    free(depth.codes);
    return metres;
}

void bake_earth_surface(void) {
    const image colour = image_new(WIDTH, HEIGHT, 3), lights = read_tiles("world", &colour);
    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++) lights.codes[at] = 255 - lights.codes[at];
    write_pyramid(NAIF_EARTH, ES_MAP_LIGHTS, brightest_city_cd_m2, lights);
    const image water = separate_water(&colour);
    write_pyramid(NAIF_EARTH, ES_MAP_COLOUR, 1, colour);
    const plane land_m = read_land_heights();
    bake_earth_relief(&land_m, &water);
    free(land_m.values);
    write_pyramid(NAIF_EARTH, ES_MAP_SEA, 1, water);
}

/* The two hemispheres are from different days, and do not meet near the poles. Each side takes on its
 * neighbour's mirror image as it nears the seam, as far as the two disagree there. */
static void mend_seam(const image *clouds, int column) {
    enum { REACH = 160, ROWS = 24 };
    const int west = (column + WIDTH - 1) % WIDTH;
    double mismatch[HEIGHT] = {0};
    for (int y = ROWS; y < HEIGHT - ROWS; y++)
        for (int row = y - ROWS; row <= y + ROWS; row++)
            mismatch[y] +=
                abs(*image_at(clouds, west, row) - *image_at(clouds, column, row)) / (2.0 * ROWS + 1);
    for (int y = 0; y < HEIGHT; y++)
        for (int offset = 0; offset < REACH; offset++) {
            uint8_t *left = image_at(clouds, west - offset, y), *right = image_at(clouds, column + offset, y);
            const double moved = (*right - *left) * 0.5 * es_smoothstep(8, 16, mismatch[y]) *
                                 es_square(1 - (double)offset / REACH);
            *left = rounded_code(*left + moved);
            *right = rounded_code(*right - moved);
        }
}

void bake_earth_clouds(void) {
    const image clouds = read_tiles("clouds", NULL);
    mend_seam(&clouds, 0);
    mend_seam(&clouds, WIDTH / 2);
    write_pyramid(NAIF_EARTH, ES_MAP_CLOUDS, 1, clouds);
}
