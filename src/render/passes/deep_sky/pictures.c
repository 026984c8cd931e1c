#include "render/passes/deep_sky/pictures.h"

#include <stdlib.h>

/* A texture's value for its coding's white. Half floats then hold its faintest code too. */
static const float TEXTURE_WHITE = 4096;

static void write_square(es_drawing *drawing, const es_texture *texture, const uint8_t *pixels,
                         es_pixel_box square, es_light_coding coding) {
    enum { ROWS = ES_DEEP_SKY_THUMBNAIL };
    float shares[256], *rows = es_drawing_allocate(drawing, sizeof *rows * 4 * ROWS * square.width);
    if (!rows) return;
    es_light_coding_table(coding, shares);
    for (int top = square.y; top < square.y + square.height; top += ROWS) {
        float *value = rows;
        for (int y = top; y < top + ROWS; y++)
            for (int at = 0; at < 4 * square.width; at++)
                *value++ = TEXTURE_WHITE * shares[pixels[4 * (y * texture->width + square.x) + at]];
        es_texture_write_box(texture, (es_pixel_box){square.x, top, square.width, ROWS}, rows);
    }
    free(rows);
}

static es_pixel_box thumbnail_box(int index) {
    const int at = index % ES_ATLAS_OBJECTS, side = ES_DEEP_SKY_THUMBNAIL;
    return (es_pixel_box){at % ES_ATLAS_COLUMNS * side, at / ES_ATLAS_COLUMNS * side, side, side};
}

/* A `side` of 0 is for the atlas that holds the object. */
static bool load(es_texture *texture, es_drawing *drawing, const es_deep_sky *sky, int index, int side) {
    const int width = side ? side : ES_DEEP_SKY_ATLAS_SIDE, atlas = index / ES_ATLAS_OBJECTS;
    uint8_t *pixels = es_drawing_allocate(drawing, (size_t)4 * width * width);
    if (!pixels) return false;
    es_error error;
    const es_status status = side ? es_deep_sky_picture(drawing->pack, index, side, pixels, &error)
                                  : es_deep_sky_atlas(drawing->pack, atlas, pixels, &error);
    if (es_drawing_accept(drawing, status, &error)) {
        const int levels = es_full_levels(side ? side : ES_DEEP_SKY_THUMBNAIL / 4);
        es_texture_ensure(
            drawing->gpu, texture,
            (es_texture){.width = width, .height = width, .levels = levels, .format = ES_RGBA16F});
        if (side)
            write_square(drawing, texture, pixels, (es_pixel_box){0, 0, side, side},
                         sky->objects[index].coding);
        for (int one = atlas * ES_ATLAS_OBJECTS; !side && one < (atlas + 1) * ES_ATLAS_OBJECTS; one++)
            write_square(drawing, texture, pixels, thumbnail_box(one),
                         sky->objects[one < sky->count ? one : 0].thumbnail_coding);
        es_texture_make_levels(texture);
    }
    free(pixels);
    return status == ES_OK;
}

/* NULL while it is on its way. */
static const es_texture *own_picture(es_sky_pictures *pictures, es_drawing *drawing, const es_deep_sky *sky,
                                     int index, int side) {
    int slot = 0;
    for (int other = 0; other < ES_SKY_PICTURES_KEPT; other++) {
        if (pictures->kept[other].texture.width == side && pictures->kept[other].object == index) {
            pictures->kept[other].last_drawn = drawing->number;
            return &pictures->kept[other].texture;
        }
        if (pictures->kept[other].last_drawn < pictures->kept[slot].last_drawn) slot = other;
    }
    if (!load(&pictures->kept[slot].texture, drawing, sky, index, side)) return NULL;
    pictures->kept[slot].object = index;
    pictures->kept[slot].last_drawn = drawing->number;
    return &pictures->kept[slot].texture;
}

bool es_sky_picture_bind(es_sky_pictures *pictures, es_drawing *drawing, const es_deep_sky *sky, int index,
                         double size_px) {
    es_gpu *gpu = drawing->gpu;
    const es_deep_sky_object *object = &sky->objects[index];
    const int side =
        size_px > ES_DEEP_SKY_PREVIEW ? object->size : (int)fmin(object->size, ES_DEEP_SKY_PREVIEW);
    const es_texture *own =
        size_px > 1.5 * ES_DEEP_SKY_THUMBNAIL ? own_picture(pictures, drawing, sky, index, side) : NULL;
    es_texture *atlas = &pictures->atlases[index / ES_ATLAS_OBJECTS];
    if (!own && !atlas->id && !load(atlas, drawing, sky, index, 0)) return false;
    const es_texture *texture = own ? own : atlas;
    const es_pixel_box box = own ? (es_pixel_box){0, 0, side, side} : thumbnail_box(index);
    const double half = box.width / 2.0;
    es_set_texture(gpu, "picture", texture);
    es_set_vec4(gpu, "picture_place", (box.x + half) / texture->width, (box.y + half) / texture->width,
                half / texture->width, log2(box.width / size_px));
    es_set_float(gpu, "picture_scale",
                 (own ? object->coding : object->thumbnail_coding).white_cd_m2 / TEXTURE_WHITE);
    return true;
}
