/* The Earth's maps, from NASA's Blue Marble as FlightGear tiles it. */
#include <stdlib.h>

#include "base/units.h"
#include "base/vector.h"
#include "blue_marble.h"
#include "maps.h"
#include "terrain/earth/ground.h"

enum { WIDTH = MARBLE_WIDTH, HEIGHT = MARBLE_HEIGHT, FINEST_LEVEL = 4 };

/* The brightest city centres give about 100 nW/cm2/sr in VIIRS's day-night band, at some 350 lm/W. */
static const double brightest_city_cd_m2 = 0.35;

/* The picture's tone curve is unpublished. These knots put rain forest, desert and snow at their commonly
 * published reflectances. */
static double land_reflectance(int code) {
    static const struct {
        double code, reflectance;
    } knots[] = {{0, 0.008}, {11, 0.017}, {23, 0.026}, {38, 0.042}, {80, 0.098},
                 {132, 0.2}, {181, 0.33}, {216, 0.49}, {240, 0.78}, {255, 0.9}};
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

static bool is_near_water(const image *shares, int x, int y) {
    for (int row = y ? y - 1 : 0; row <= y + 1 && row < shares->height; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (*image_at(shares, (column + shares->width) % shares->width, row)) return true;
    return false;
}

/* The open sea was painted one colour and the coasts nearly black. Shallows keep what they have beyond that.
 */
static double shallows_of(const uint8_t *codes, int channel) {
    static const uint8_t painted_sea[3] = {2, 5, 20};
    return 0.7 * fmax(0, linear_of_code(codes[channel]) - linear_of_code(painted_sea[channel]));
}

static uint8_t tint_code(double reflectance) {
    return rounded_code(255 * sqrt(reflectance / ES_BRIGHTEST_WATER));
}

/* Shores are drawn far finer than these maps, so each must hold right up to them: the colour map has only
 * land, which goes on under the water, and the water's own tint goes with its share. Lakes that GSHHG lacks
 * stay in the colour map. */
static image separate_water(const image *colour, const image *shares) {
    static const double clear_water[3] = {0.0015, 0.0065, 0.021};
    static const uint8_t coast[3] = {74, 84, 56},
                         untinted[3] = {0}; /* scrub, for islets that the picture lacks */
    double land[256];
    for (int code = 0; code < 256; code++) land[code] = land_reflectance(code);
    const int width = colour->width, height = colour->height;
    const image sea = image_new(width, height, 3), dry = image_new(width, height, 1),
                wet = image_new(width, height, 1);
    for (int at = 0; at < width * height; at++) {
        uint8_t *codes = colour->codes + (size_t)3 * at, *tint = sea.codes + (size_t)3 * at;
        const double seen = water_share(codes), share = shares->codes[at] / 255.0;
        const bool inland = !is_near_water(shares, at % width, at / width);
        dry.codes[at] = inland ? 255 : rounded_code(255 * es_square((1 - share) * (1 - seen)));
        wet.codes[at] = inland ? 0 : rounded_code(255 * es_square(share * seen));
        tint[1] = tint_code(shallows_of(codes, 1));
        tint[2] = tint_code(shallows_of(codes, 0));
        for (int channel = 0; channel < 3 && dry.codes[at]; channel++)
            codes[channel] = code_of_linear(es_mix(
                land[codes[channel]], clear_water[channel] + shallows_of(codes, channel), inland ? seen : 0));
    }
    spread_known(colour, &dry, coast);
    spread_known(&sea, &wet, untinted);
    for (int at = 0; at < width * height; at++) {
        /* Coarse steps, and none inland, keep the files small. */
        const int kept = is_near_water(shares, at % width, at / width) ? 0xf8 : 0;
        uint8_t *codes = sea.codes + (size_t)3 * at;
        codes[0] = shares->codes[at], codes[1] &= kept, codes[2] &= kept;
    }
    free(dry.codes), free(wet.codes);
    return sea;
}

/* The picture is of August, when only ice and the southern winter's snow are white. */
static void write_ice(const image *colour) {
    enum { BYTES = ES_ICE_WIDTH * (ES_ICE_WIDTH / 2) / 8 };
    const double least_blue = 0.5, southern_snow = -60 * ES_DEGREE;
    const int stride = colour->width / ES_ICE_WIDTH;
    uint8_t *bits = bake_allocate(BYTES, 1);
    for (int at = 0; at < 8 * BYTES; at++) {
        const int x = at % ES_ICE_WIDTH, y = at / ES_ICE_WIDTH;
        const double latitude = row_latitude(y, ES_ICE_WIDTH / 2);
        if ((latitude > 0 || latitude < southern_snow) &&
            linear_of_code(image_at(colour, stride * x, stride * y)[2]) > least_blue)
            bits[at / 8] |= 1 << at % 8;
    }
    bake_write(ES_ICE_NAME, BAKE_LATER, bits, BYTES);
    free(bits);
}

void bake_earth_surface(void) {
    image colour = image_new(WIDTH, HEIGHT, 3);
    const image lights = marble_read("world", &colour);
    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++) lights.codes[at] = 255 - lights.codes[at];
    write_pyramid(NAIF_EARTH, ES_MAP_LIGHTS, brightest_city_cd_m2, lights);
    image_resize(&colour, es_map_width(FINEST_LEVEL), es_map_height(FINEST_LEVEL));
    const image shares = earth_water_shares(colour.width), sea = separate_water(&colour, &shares);
    free(shares.codes);
    write_ice(&colour);
    write_pyramid(NAIF_EARTH, ES_MAP_COLOUR, 1, colour);
    write_pyramid(NAIF_EARTH, ES_MAP_SEA, 1, sea);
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
    const image clouds = marble_read("clouds", NULL);
    mend_seam(&clouds, 0);
    mend_seam(&clouds, WIDTH / 2);
    write_pyramid(NAIF_EARTH, ES_MAP_CLOUDS, 1, clouds);
}
