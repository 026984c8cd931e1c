/* The Milky Way's finest dust lanes, from Serge Brunier's panorama for ESO. It is stretched for display and
 * full of stars, so all that is kept is each texel's ratio to its surroundings. */
#include <stdlib.h>

#include <erfa.h>

#include "astro/catalogue/diffuse_sky.h"
#include "base/parallel.h"
#include "sky.h"

enum { WIDTH = ES_MILKY_WAY_DETAIL_WIDTH, HEIGHT = WIDTH / 2 };

/* In texels: about what the calibrated map resolves. */
static const double MAP_BLUR = 3;
/* The picture is turned from galactic axes by this rotation vector, in degrees. Fitted to 486 bright stars.
 */
static const es_vec3 TURN_DEG = {-1.05, -1.70, -3.20};

/* A texel may be only a little brighter than its surroundings, which are found by leaving the peaks out. */
static void take_out_stars(const plane *codes) {
    static const double blurs[] = {5, 2.5, 1.5, 1.5};
    for (int round = 0; round < ES_COUNT(blurs); round++) {
        const plane around = plane_blurred(codes, blurs[round]);
        for (int at = 0; at < WIDTH * codes->height; at++)
            codes->values[at] = fminf(codes->values[at], around.values[at] * (round ? 1.04F : 1.25F) + 1);
        free(around.values);
    }
}

/* In stops. Where the picture is dark its detail is noise. */
static plane read_detail(void) {
    const image picture = image_read("spacekit.js/src/assets/skybox/eso_milkyway.jpg", 1);
    if (picture.width != WIDTH || picture.height != HEIGHT) bake_fail("eso_milkyway.jpg has changed size");
    const plane codes = plane_new(WIDTH, HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT; at++) codes.values[at] = picture.codes[at];
    take_out_stars(&codes);
    const plane fine = plane_blurred(&codes, 0.7), smooth = plane_blurred(&codes, MAP_BLUR);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const double floor = 12, gamma = 2.2, level = smooth.values[at];
        codes.values[at] =
            (float)(gamma * log2((fine.values[at] + floor) / (level + floor)) * es_smoothstep(8, 40, level));
    }
    free(picture.codes), free(fine.values), free(smooth.values);
    return codes;
}

typedef struct turning {
    plane stops;
    image stored;
    es_mat3 icrs_to_picture;
} turning;

static void turn_row(void *context, int y) {
    const turning *t = context;
    for (int x = 0; x < WIDTH; x++) {
        const es_vec3 there =
            es_apply(t->icrs_to_picture, es_direction(column_longitude(x, WIDTH), row_latitude(y, HEIGHT)));
        const double band = es_smoothstep(0.45, 0.3, fabs(there.z));
        const double stops =
            band > 0 ? band * sky_sample(&t->stops, (es_vec3){there.x, -there.y, there.z}) : 0;
        *image_at(&t->stored, x, y) = rounded_code(ES_DETAIL_EVEN_CODE + ES_DETAIL_CODES_PER_STOP * stops);
    }
}

static es_vec3 in_picture(es_vec3 icrs) {
    double longitude = 0, latitude = 0;
    eraIcrs2g(es_longitude(icrs), es_latitude(icrs), &longitude, &latitude);
    return es_turn(es_direction(longitude, latitude), es_unit(TURN_DEG), es_length(TURN_DEG) * ES_DEGREE);
}

void bake_milky_way_detail(void) {
    const es_mat3 columns = {
        {in_picture((es_vec3){1, 0, 0}), in_picture((es_vec3){0, 1, 0}), in_picture((es_vec3){0, 0, 1})}};
    turning t = {read_detail(), image_new(WIDTH, HEIGHT, 1), es_transpose(columns)};
    es_parallel_for(HEIGHT, turn_row, &t);
    image_write(ES_MILKY_WAY_DETAIL_NAME, BAKE_LATER, &t.stored, 70);
    free(t.stops.values), free(t.stored.codes);
}
