/* The brightest galaxies and nebulae, as pictures in real units. Their light adds to the Milky Way's. */
#ifndef ES_ASTRO_CATALOGUE_DEEP_SKY_LIGHT_H
#define ES_ASTRO_CATALOGUE_DEEP_SKY_LIGHT_H

#include "astro/pack.h"
#include "earthshine/types.h"

/* A square gnomonic picture that fades to black at its edges. The point (u, v), each from -1 to 1 and v
 * growing upward, shows the ICRS direction of centre + u right + v up. The axes may have any roll and a
 * slight skew. */
typedef struct es_deep_sky_object {
    char designation[16]; /* "M 31", "NGC 253" */
    double vmag;          /* of all the picture's light */
    es_vec3 centre, right, up;
    double white_cd_m2;           /* the picture is sRGB-coded, and this is its white */
    double thumbnail_white_cd_m2; /* the same for its thumbnail */
    int64_t size;                 /* of the picture in pixels: 128 to 1024, a power of two */
} es_deep_sky_object;

typedef struct es_deep_sky {
    int count;
    const es_deep_sky_object *objects; /* the brightest first */
} es_deep_sky;

/* Never ES_PENDING. */
es_status es_deep_sky_open(const es_pack *pack, es_deep_sky *sky, es_error *error);

/* RGBA, top row first. May be ES_PENDING. */
es_status es_deep_sky_picture(const es_pack *pack, const es_deep_sky *sky, int index, uint8_t *pixels,
                              es_error *error);

/* Every object in one RGBA picture, for wide views: as thumbnails in reading order. May be ES_PENDING. */
enum { ES_DEEP_SKY_THUMBNAIL = 32, ES_DEEP_SKY_ATLAS_WIDTH = 512, ES_DEEP_SKY_ATLAS_HEIGHT = 256 };
es_status es_deep_sky_atlas(const es_pack *pack, uint8_t *pixels, es_error *error);

/* The pack's names for them, which the baker shares. */
#define ES_DEEP_SKY_INDEX "deep-sky/index.bin"
#define ES_DEEP_SKY_ATLAS "deep-sky/atlas.png"
#define ES_DEEP_SKY_NAME "deep-sky/%d.jpg"

#endif
