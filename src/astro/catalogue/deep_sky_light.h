/* Galaxies, clusters and nebulae, as pictures in real units. Their light adds to the Milky Way's. */
#ifndef ES_ASTRO_CATALOGUE_DEEP_SKY_LIGHT_H
#define ES_ASTRO_CATALOGUE_DEEP_SKY_LIGHT_H

#include "astro/catalogue/deep_sky.h"

/* Code c of each channel stands for white_cd_m2 (2^(stops c / 255) - 1) / (2^stops - 1). */
typedef struct es_light_coding {
    float white_cd_m2, stops;
} es_light_coding;

/* Each code's share of the white. */
void es_light_coding_table(es_light_coding coding, float shares[256]);

/* A square gnomonic picture that fades to black at its edges. The point (u, v), each from -1 to 1 and v
 * growing upward, shows the ICRS direction of centre + u right + v up. The axes may have any roll and a
 * slight skew. */
typedef struct es_deep_sky_object {
    es_system_id id; /* of its subject in the catalogue, or 0 */
    es_vec3 centre, right, up;
    es_light_coding coding, thumbnail_coding;
    float vmag;   /* of all the picture's light */
    int32_t size; /* of the picture in pixels: a power of two, up to ES_DEEP_SKY_WIDEST */
} es_deep_sky_object;

typedef struct es_deep_sky {
    int count;
    const es_deep_sky_object *objects; /* the brightest first */
} es_deep_sky;

/* Never ES_PENDING. */
es_status es_deep_sky_open(const es_pack *pack, es_deep_sky *sky, es_error *error);

/* A picture that is wider than the preview has a copy of that size too. */
enum { ES_DEEP_SKY_PREVIEW = 256, ES_DEEP_SKY_WIDEST = 2048 };

/* RGBA codes, top row first. `side` is the picture's size or the preview's. May be ES_PENDING. */
es_status es_deep_sky_picture(const es_pack *pack, int index, int side, uint8_t *pixels, es_error *error);

/* For wide views, each atlas has so many objects as thumbnails, in reading order. */
enum { ES_DEEP_SKY_THUMBNAIL = 32, ES_DEEP_SKY_ATLAS_SIDE = 256, ES_DEEP_SKY_ATLASES = 8 };
enum {
    ES_ATLAS_COLUMNS = ES_DEEP_SKY_ATLAS_SIDE / ES_DEEP_SKY_THUMBNAIL,
    ES_ATLAS_OBJECTS = ES_ATLAS_COLUMNS * ES_ATLAS_COLUMNS
};

/* RGBA codes. May be ES_PENDING. */
es_status es_deep_sky_atlas(const es_pack *pack, int atlas, uint8_t *pixels, es_error *error);

/* The catalogue's rows of the objects that no picture shows and that have a light profile, the brightest
 * first. May be ES_PENDING. */
es_status es_deep_sky_unpictured(const es_pack *pack, const es_deep_sky_row **rows, int *count,
                                 es_error *error);

/* The pack's names for them, which the baker shares. */
#define ES_DEEP_SKY_INDEX "deep-sky/index.bin"
#define ES_DEEP_SKY_ATLAS "deep-sky/atlas-%d.png"
#define ES_DEEP_SKY_NAME "deep-sky/%d-%d.jpg"
#define ES_DEEP_SKY_UNPICTURED "deep-sky/unpictured.bin"

#endif
