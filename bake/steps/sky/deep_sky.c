/* Galaxies, clusters and nebulae from Stellarium's pictures, and the list of those that have none. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "base/parallel.h"
#include "pictures.h"

enum { THUMBNAIL = ES_DEEP_SKY_THUMBNAIL };

/* The faintest light that a coding must tell from none. */
static const double FAINTEST_MAG_ARCSEC2 = 26;

typedef struct finished {
    picture_plan *plan;
    image copies[2]; /* whole, and the preview, which may be empty */
    es_rgb thumbnail[THUMBNAIL * THUMBNAIL];
} finished;

typedef struct batch {
    finished *each;
    const star_list *stars;
} batch;

static es_light_coding coding_for(const es_rgb *light, int size) {
    double white = 1e-12;
    for (int at = 0; at < size * size; at++)
        white = fmax(white, fmax(light[at].r, fmax(light[at].g, light[at].b)));
    const double faintest = es_lux_of_vmag(FAINTEST_MAG_ARCSEC2) / es_square(ES_ARCSEC);
    return (es_light_coding){(float)white, (float)es_clamp(log2(white / faintest), 4, 15)};
}

/* Into a square of `picture`. */
static void encode(const es_rgb *light, int size, es_light_coding coding, const image *picture, int left,
                   int top) {
    const double per_cd_m2 = (exp2((double)coding.stops) - 1) / coding.white_cd_m2;
    for (int at = 0; at < size * size; at++) {
        const float channels[3] = {light[at].r, light[at].g, light[at].b};
        for (int c = 0; c < 3; c++)
            image_at(picture, left + at % size, top + at / size)[c] =
                rounded_code(255 / coding.stops * log2(1 + channels[c] * per_cd_m2));
    }
}

/* `small` starts as zeros. */
static void shrink(const es_rgb *light, int size, es_rgb *small, int side) {
    const int block = size / side;
    for (int at = 0; at < size * size; at++) {
        es_rgb *texel = &small[at / size / block * side + at % size / block];
        *texel = es_rgb_add(*texel, es_rgb_scale(light[at], 1.0 / (block * block)));
    }
}

static void finish(void *context, int index) {
    const batch *all = context;
    finished *done = &all->each[index];
    es_deep_sky_object *object = &done->plan->object;
    const image source = read_picture(done->plan);
    es_rgb *cd_m2 = restore_light(&source, done->plan, erase_others(&source, done->plan, all->stars));
    free(source.codes);
    object->vmag = INFINITY;
    if (!cd_m2) return;
    done->copies[0] = image_new(object->size, object->size, 3);
    object->coding = coding_for(cd_m2, object->size);
    encode(cd_m2, object->size, object->coding, &done->copies[0], 0, 0);
    if (object->size > ES_DEEP_SKY_PREVIEW) {
        es_rgb *preview = bake_allocate((size_t)ES_DEEP_SKY_PREVIEW * ES_DEEP_SKY_PREVIEW, sizeof *preview);
        shrink(cd_m2, object->size, preview, ES_DEEP_SKY_PREVIEW);
        done->copies[1] = image_new(ES_DEEP_SKY_PREVIEW, ES_DEEP_SKY_PREVIEW, 3);
        encode(preview, ES_DEEP_SKY_PREVIEW, object->coding, &done->copies[1], 0, 0);
        free(preview);
    }
    shrink(cd_m2, object->size, done->thumbnail, THUMBNAIL);
    object->thumbnail_coding = coding_for(done->thumbnail, THUMBNAIL);
    double sum = 0;
    for (int at = 0; at < THUMBNAIL * THUMBNAIL; at++) sum += es_luminance(done->thumbnail[at]);
    object->vmag = (float)es_vmag_of_lux(sum * es_square(pixel_angle(object) * object->size / THUMBNAIL));
    free(cd_m2);
}

static int compare_finished(const void *first, const void *second) {
    const picture_plan *a = ((const finished *)first)->plan, *b = ((const finished *)second)->plan;
    return a->object.vmag != b->object.vmag ? (a->object.vmag > b->object.vmag ? 1 : -1) : (a > b) - (a < b);
}

static void write_picture(void *context, int index) {
    const finished *done = &((const batch *)context)->each[index];
    char name[ES_PACK_NAME_TEXT];
    for (const image *copy = done->copies; copy < done->copies + ES_COUNT(done->copies) && copy->codes;
         copy++) {
        es_format(name, sizeof name, ES_DEEP_SKY_NAME, index, copy->width);
        image_write(name, BAKE_LATER, copy, 90);
    }
}

static void add_to_sky(const finished *done, const plane *sky) {
    const es_deep_sky_object *object = &done->plan->object;
    const double block = (double)object->size / THUMBNAIL, texel_sr = es_square(pixel_angle(object) * block);
    const int fine = 1 + (int)(sqrt(texel_sr) * 2 * sky->height / ES_PI); /* no texel of the map is skipped */
    for (int y = 0; y < THUMBNAIL * fine; y++)
        for (int x = 0; x < THUMBNAIL * fine; x++)
            sky_add_light(sky, direction_of(object, (x + 0.5) * block / fine, (y + 0.5) * block / fine),
                          es_luminance(done->thumbnail[y / fine * THUMBNAIL + x / fine]) * texel_sr /
                              (fine * fine));
}

static void write_atlases(const finished *each, int count) {
    for (int first = 0; first < count; first += ES_ATLAS_OBJECTS) {
        const image atlas = image_new(ES_DEEP_SKY_ATLAS_SIDE, ES_DEEP_SKY_ATLAS_SIDE, 3);
        for (int at = 0; at < ES_ATLAS_OBJECTS && first + at < count; at++)
            encode(each[first + at].thumbnail, THUMBNAIL, each[first + at].plan->object.thumbnail_coding,
                   &atlas, at % ES_ATLAS_COLUMNS * THUMBNAIL, at / ES_ATLAS_COLUMNS * THUMBNAIL);
        char name[ES_PACK_NAME_TEXT];
        es_format(name, sizeof name, ES_DEEP_SKY_ATLAS, first / ES_ATLAS_OBJECTS);
        image_write(name, BAKE_LATER, &atlas, 0);
        free(atlas.codes);
    }
}

/* The pictures' licences ask for each maker to be named. */
static void write_lists(const finished *each, int count) {
    static char credits[1 << 16];
    es_deep_sky_object *objects = bake_allocate((size_t)count, sizeof *objects);
    FILE *text = fmemopen(credits, sizeof credits, "w");
    for (int index = 0; index < count; index++) {
        const picture_plan *plan = each[index].plan;
        objects[index] = plan->object;
        fprintf(text, "%3d %-22s %s\n", index, plan->tiles[0]->file, plan->tiles[0]->maker);
    }
    fclose(text);
    bake_write(ES_DEEP_SKY_INDEX, BAKE_CORE, objects, count * sizeof *objects);
    bake_write("deep-sky/credits.txt", BAKE_LATER, credits, strlen(credits));
    free(objects);
}

static int compare_rows(const void *first, const void *second) {
    const es_deep_sky_row *a = first, *b = second;
    return a->vmag != b->vmag ? (a->vmag > b->vmag ? 1 : -1) : (a->id > b->id) - (a->id < b->id);
}

static void write_unpictured(const es_table *catalogue, const bool *claimed) {
    const double faintest_vmag = 16;
    const es_deep_sky_row *rows = catalogue->rows;
    es_deep_sky_row *left = bake_allocate(catalogue->row_count, sizeof *left);
    size_t count = 0;
    for (uint32_t i = 0; i < catalogue->row_count; i++)
        if (!claimed[i] && rows[i].vmag < faintest_vmag &&
            es_light_profile_of(&rows[i], &(es_light_profile){0}))
            memcpy(&left[count++], &rows[i], sizeof *rows);
    qsort(left, count, sizeof *left, compare_rows);
    bake_write(ES_DEEP_SKY_UNPICTURED, BAKE_LATER, left, count * sizeof *left);
    free(left);
}

void bake_deep_sky(const es_world *world, const star_list *stars, const plane *light) {
    es_table catalogue;
    BAKE_TRY(es_deep_sky_read(es_world_pack(world), &catalogue, &error));
    bool *claimed = bake_allocate(catalogue.row_count, sizeof *claimed);
    int count = 0;
    picture_plan *plans = plan_pictures(world, &catalogue, claimed, &count);
    batch all = {bake_allocate((size_t)count, sizeof *all.each), stars};
    for (int index = 0; index < count; index++) all.each[index].plan = &plans[index];
    es_parallel_for(count, finish, &all);
    qsort(all.each, (size_t)count, sizeof *all.each, compare_finished);
    while (isinf(all.each[count - 1].plan->object.vmag)) count--;
    if (count > ES_DEEP_SKY_ATLASES * ES_ATLAS_OBJECTS)
        bake_fail("the atlases have no room for %d pictures", count);
    es_parallel_for(count, write_picture, &all);
    for (int index = 0; index < count; index++) add_to_sky(&all.each[index], light);
    write_atlases(all.each, count);
    write_lists(all.each, count);
    write_unpictured(&catalogue, claimed);
}
