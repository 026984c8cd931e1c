/* Galaxies, globular clusters and nebulae from Stellarium's pictures. Those are stretched for display, so
 * only the place, the size and the total light are calibrated. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/catalogue/deep_sky_light.h"
#include "astro/stars/starlight.h"
#include "sky.h"

#define FOLDER "stellarium-data/nebulae/default/"

typedef struct object_source {
    const char *file, *designation;
    enum { GALAXY, GLOBULAR, NEBULA } kind;
    double vmag;
} object_source;

static const object_source sources[] = {
#include "objects.def"
};

/* The object's outline is found on a grid of this many blocks a side. */
enum { BLOCKS = 32 };

/* The list is not quite JSON: it has numbers like "-.97". Corners run anticlockwise from the lower left. */
static void place(es_deep_sky_object *object, const char *list, const char *file) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s.png\"", file);
    char *at = strstr(list, quoted);
    if (!at || !(at = strstr(at, "worldCoords"))) bake_fail("textures.json does not place %s", quoted);
    es_vec3 corners[4], sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const double right_ascension = strtod(at + strcspn(at, "-.0123456789"), &at);
        const double declination = strtod(at + strcspn(at, "-.0123456789"), &at);
        corners[corner] = es_direction(right_ascension * ES_DEGREE, declination * ES_DEGREE);
        sum = es_add(sum, corners[corner]);
    }
    object->centre = es_unit(sum);
    for (int corner = 0; corner < 4; corner++) {
        const es_vec3 offset =
            es_sub(es_scale(corners[corner], 1 / es_dot(corners[corner], object->centre)), object->centre);
        object->right = es_add_scaled(object->right, offset, corner == 1 || corner == 2 ? 0.25 : -0.25);
        object->up = es_add_scaled(object->up, offset, corner >= 2 ? 0.25 : -0.25);
    }
}

/* The median colour on a circle. */
static es_rgb ring_colour(const image *picture, double x, double y, double radius) {
    enum { POINTS = 24 };
    float codes[3][POINTS];
    for (int point = 0; point < POINTS; point++) {
        const uint8_t *texel =
            image_at(picture, (int)es_clamp(x + radius * cos(ES_TAU * point / POINTS), 0, picture->width - 1),
                     (int)es_clamp(y + radius * sin(ES_TAU * point / POINTS), 0, picture->height - 1));
        for (int channel = 0; channel < 3; channel++) codes[channel][point] = texel[channel];
    }
    return (es_rgb){quantile(codes[0], POINTS, 0.5), quantile(codes[1], POINTS, 0.5),
                    quantile(codes[2], POINTS, 0.5)};
}

/* Darkens a star to the colour of the circle where its image stops falling off. */
static void erase_star(const image *picture, double x, double y) {
    double radius = 3;
    for (; radius < picture->width / 24.0; radius++) { // NOLINT(cert-flp30-c)
        const double here = es_luminance(ring_colour(picture, x, y, radius));
        if (here < 235 && here - es_luminance(ring_colour(picture, x, y, radius + 2)) < 4) break;
    }
    const es_rgb around = ring_colour(picture, x, y, radius + 1);
    const double sky[3] = {around.r, around.g, around.b}, reach = radius + 3;
    for (int row = (int)fmax(y - reach, 0); row < fmin(y + reach, picture->height); row++)
        for (int column = (int)fmax(x - reach, 0); column < fmin(x + reach, picture->width); column++) {
            const double share = es_smoothstep(reach, radius, hypot(column + 0.5 - x, row + 0.5 - y));
            uint8_t *codes = image_at(picture, column, row);
            for (int channel = 0; channel < 3; channel++)
                codes[channel] =
                    rounded_code(es_mix(codes[channel], fmin(codes[channel], sky[channel]), share));
        }
}

/* The catalogue draws these as points. A "star" in a wide burnt-out area is the object's own core. */
static void erase_stars(const image *picture, const es_deep_sky_object *object, const star_list *list) {
    const es_vec3 normal = es_cross(object->right, object->up);
    const es_vec3 per_u = es_cross(object->up, normal), per_v = es_cross(normal, object->right);
    for (const es_seen_star *star = list->stars; star < list->stars + list->count; star++) {
        const double ahead = es_dot(star->direction, object->centre) * es_dot(normal, normal);
        const double u = es_dot(star->direction, per_u) / ahead, v = es_dot(star->direction, per_v) / ahead;
        if (ahead <= 0 || fabs(u) > 1 || fabs(v) > 1) continue;
        const double x = (1 + u) / 2 * picture->width, y = (1 - v) / 2 * picture->height;
        if (es_luminance(ring_colour(picture, x, y, picture->width / 40.0)) < 170) erase_star(picture, x, y);
    }
}

/* Each block's median, which leaves out the stars. The channel after the last is their mean. */
static plane block_medians(const image *picture, int channel) {
    const int side = picture->width / BLOCKS;
    const plane medians = plane_new(BLOCKS, BLOCKS);
    float *values = bake_allocate((size_t)side * side, sizeof *values);
    for (int block = 0; block < BLOCKS * BLOCKS; block++) {
        for (int at = 0; at < side * side; at++) {
            const uint8_t *codes =
                image_at(picture, block % BLOCKS * side + at % side, block / BLOCKS * side + at / side);
            values[at] = channel < 3 ? codes[channel] : (codes[0] + codes[1] + codes[2]) / 3.0;
        }
        medians.values[block] = quantile(values, side * side, 0.5);
    }
    free(values);
    return medians;
}

static double sky_level(const image *picture, int channel) {
    const plane medians = block_medians(picture, channel);
    const double level = quantile(medians.values, BLOCKS * BLOCKS, 0.3);
    free(medians.values);
    return level;
}

/* Linear light over the sky's, fading out beyond the object's outline and toward the picture's edges. */
static es_rgb *isolate(const image *picture) {
    const int size = picture->width;
    const double sky[4] = {sky_level(picture, 0), sky_level(picture, 1), sky_level(picture, 2),
                           sky_level(picture, 3)};
    const plane blocks = block_medians(picture, 3), body = plane_resized(&blocks, size, size);
    es_rgb *light = bake_allocate((size_t)size * size, sizeof *light);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            const double u = (2.0 * x + 1) / size - 1, v = (2.0 * y + 1) / size - 1;
            const double edge = es_smoothstep(0.98, 0.78, pow(pow(u, 4) + pow(v, 4), 0.25));
            double linear[3];
            for (int channel = 0; channel < 3; channel++)
                linear[channel] = es_srgb_decode(fmax(image_at(picture, x, y)[channel] - sky[channel], 0) /
                                                 (255 - sky[channel]));
            light[y * size + x] = es_rgb_scale((es_rgb){linear[0], linear[1], linear[2]},
                                               edge * es_smoothstep(1, 12, *plane_at(&body, x, y) - sky[3]));
        }
    free(blocks.values);
    free(body.values);
    return light;
}

/* To cd/m2. Starlight is balanced to its usual colour too; a nebula keeps the picture's. */
static void calibrate(es_rgb *light, const es_deep_sky_object *object, const object_source *source) {
    const int count = (int)(object->size * object->size);
    es_rgb total = {0};
    for (int at = 0; at < count; at++) total = es_rgb_add(total, light[at]);
    const es_rgb tint = source->kind == NEBULA ? es_rgb_with_luminance(total, 1)
                                               : es_star_rgb(source->kind == GALAXY ? 0.75 : 0.7);
    const double pixel_sr = 4 * es_length(es_cross(object->right, object->up)) / count;
    const es_rgb gain = es_rgb_scale((es_rgb){tint.r / total.r, tint.g / total.g, tint.b / total.b},
                                     es_lux_of_vmag(source->vmag) / pixel_sr);
    for (int at = 0; at < count; at++) light[at] = es_rgb_mul(light[at], gain);
}

/* Into a square of `picture`. Returns the light that white stands for. */
static double encode(const es_rgb *light, int size, const image *picture, int left, int top) {
    double white = 0;
    for (int at = 0; at < size * size; at++)
        white = fmax(white, fmax(light[at].r, fmax(light[at].g, light[at].b)));
    for (int at = 0; at < size * size; at++) {
        uint8_t *codes = image_at(picture, left + at % size, top + at / size);
        codes[0] = code_of_linear(light[at].r / white);
        codes[1] = code_of_linear(light[at].g / white);
        codes[2] = code_of_linear(light[at].b / white);
    }
    return white;
}

static void add_thumbnail(const es_rgb *light, es_deep_sky_object *object, int index, const image *atlas,
                          const plane *sky) {
    enum { SIDE = ES_DEEP_SKY_THUMBNAIL, COLUMNS = ES_DEEP_SKY_ATLAS_WIDTH / SIDE };
    es_rgb small[SIDE * SIDE] = {0};
    const int size = (int)object->size, block = size / SIDE;
    for (int at = 0; at < size * size; at++) {
        es_rgb *texel = &small[at / size / block * SIDE + at % size / block];
        *texel = es_rgb_add(*texel, es_rgb_scale(light[at], 1.0 / (block * block)));
    }
    object->thumbnail_white_cd_m2 =
        encode(small, SIDE, atlas, index % COLUMNS * SIDE, index / COLUMNS * SIDE);
    const double texel_sr = 4 * es_length(es_cross(object->right, object->up)) / (SIDE * SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const es_vec3 across = es_add_scaled(object->centre, object->right, (2.0 * x + 1) / SIDE - 1);
            sky_add_light(sky, es_add_scaled(across, object->up, 1 - (2.0 * y + 1) / SIDE),
                          es_luminance(small[y * SIDE + x]) * texel_sr);
        }
}

/* Their licences ask for each picture's maker to be named. */
static void add_credit(FILE *credits, const char *list, const object_source *source) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s.png\"", source->file);
    const char *entry = strstr(list, quoted);
    while (entry > list && strncasecmp(entry, "\"short\"", 7) != 0) entry--;
    char maker[200] = "";
    sscanf(entry + 7, " : \"%199[^\"]", maker);
    fprintf(credits, "%-9s %s\n", source->designation, maker);
}

void bake_deep_sky(const star_list *stars, const plane *light) {
    static es_deep_sky_object objects[ES_COUNT(sources)];
    static char credit_text[1 << 15];
    FILE *credits = fmemopen(credit_text, sizeof credit_text, "w");
    char *list = bake_read_text(FOLDER "textures.json");
    const image atlas = image_new(ES_DEEP_SKY_ATLAS_WIDTH, ES_DEEP_SKY_ATLAS_HEIGHT, 3);
    for (int index = 0; index < ES_COUNT(sources); index++) {
        es_deep_sky_object *object = &objects[index];
        char name[ES_PACK_NAME_TEXT];
        snprintf(name, sizeof name, FOLDER "%s.png", sources[index].file);
        image picture = image_read(name, 3);
        const int size = 1 << (int)es_clamp(round(log2(picture.width)), 7, 10);
        if (picture.width != size || picture.height != size) image_resize(&picture, size, size);
        *object = (es_deep_sky_object){.vmag = sources[index].vmag, .size = size};
        snprintf(object->designation, sizeof object->designation, "%s", sources[index].designation);
        place(object, list, sources[index].file);
        erase_stars(&picture, object, stars);
        es_rgb *cd_m2 = isolate(&picture);
        calibrate(cd_m2, object, &sources[index]);
        object->white_cd_m2 = encode(cd_m2, size, &picture, 0, 0);
        add_thumbnail(cd_m2, object, index, &atlas, light);
        snprintf(name, sizeof name, ES_DEEP_SKY_NAME, index);
        image_write(name, BAKE_LATER, &picture, 93);
        add_credit(credits, list, &sources[index]);
        free(cd_m2);
        free(picture.codes);
    }
    fclose(credits);
    free(list);
    image_write(ES_DEEP_SKY_ATLAS, BAKE_LATER, &atlas, 0);
    bake_write(ES_DEEP_SKY_INDEX, BAKE_CORE, objects, sizeof objects);
    bake_write("deep-sky/credits.txt", BAKE_LATER, credit_text, strlen(credit_text));
}
