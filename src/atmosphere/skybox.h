/* The other source of the environment: a user's pictures of the whole sphere, in place of the scene. */
#ifndef ES_ATMOSPHERE_SKYBOX_H
#define ES_ATMOSPHERE_SKYBOX_H

#include <stdbool.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/file_record.h"
#include "earthshine/files.h"

enum { ES_SKYBOX_SLOTS = 2, ES_LARGEST_SKYBOX_SIDE = 24576, ES_MOST_SKYBOX_PIXELS = 16384 * 8192 };

/* Equirectangular, top row first. Zero is an empty one. */
typedef struct es_skybox_image {
    int width, height, levels;
    uint32_t *texels; /* RGB9_E5. Each level follows the last, with its sides halved and rounded down */
    double scale;     /* cd/m2 for a texel of 1 */
    unsigned version; /* counts changes */
    char record[ES_RECORD_TEXT];
} es_skybox_image;

typedef enum es_source { ES_SOURCE_AUTO = -1, ES_SOURCE_ATMOSPHERE, ES_SOURCE_SKYBOX } es_source;

typedef struct es_skybox {
    es_source source;
    es_rgb tint;
    double stops, blend, heading_deg;
    const es_skybox_image *images; /* ES_SKYBOX_SLOTS of the host's, or NULL */
} es_skybox;

bool es_skybox_is_shown(const es_skybox *skybox);

/* A failure leaves the image as it was. */
es_status es_skybox_image_set(es_skybox_image *image, const es_skybox_pixels *pixels, es_error *error);

/* The same from the bytes of a Radiance .hdr file. `name` may be NULL. */
es_status es_skybox_image_read(es_skybox_image *image, const char *name, es_bytes file, es_error *error);

void es_skybox_image_clear(es_skybox_image *image);

static inline int es_level_side(int side, int level) {
    return side >> level ? side >> level : 1;
}

#endif
