/* What has been measured of bodies' surfaces. Every map is equirectangular in the body's own frame: its west
 * edge is at 180 W, longitude grows to the right, north is on top, and values belong to texel centres. */
#ifndef ES_TERRAIN_MAPS_H
#define ES_TERRAIN_MAPS_H

#include "astro/pack.h"
#include "earthshine/types.h"

typedef enum es_map_layer {
    /* RGB, sRGB-coded. The Earth's is its land's true reflectance, which goes on under the water. Any other
     * body's is relative: divide by `mean`. */
    ES_MAP_COLOUR,
    ES_MAP_CLOUDS, /* grey, linear: the share of the sky that is covered */
    ES_MAP_LIGHTS, /* grey, sRGB-coded: times `scale`, the luminance of cities at night in cd/m2 */
    /* R, linear: the share of the texel that is water. G and B: the green and red that shallows and silt add
     * to its reflectance, as the square root of their share of ES_BRIGHTEST_WATER. */
    ES_MAP_SEA,
    ES_MAP_NORMALS, /* RGB: `scale` x (code - 128) / 127 is the rise per run, east (R) and north (G) */
    ES_MAP_LAYERS
} es_map_layer;

#define ES_BRIGHTEST_WATER 0.25

enum { ES_MAP_TILE = 512 };

/* A mip pyramid, as the pack's index stores it. Level 0 is one tile of 512x256 and each level doubles it. */
typedef struct es_map {
    int32_t naif_id, layer;
    int32_t levels;   /* 0 where the body has no such layer */
    int32_t channels; /* of a decoded tile: 1, or 4 with an opaque alpha */
    es_rgb mean;      /* over the body's area, linear, before `scale` */
    double scale;
} es_map;

static inline int es_map_width(int level) {
    return ES_MAP_TILE << level;
}
static inline int es_map_height(int level) {
    return es_map_width(level) / 2;
}
static inline int es_map_columns(int level) {
    return 1 << level;
}
static inline int es_map_rows(int level) {
    return level ? 1 << (level - 1) : 1;
}
/* Every tile is ES_MAP_TILE wide. */
static inline int es_map_tile_height(int level) {
    return level ? ES_MAP_TILE : ES_MAP_TILE / 2;
}

/* Never ES_PENDING. */
es_status es_map_find(const es_pack *pack, int naif_id, es_map_layer layer, es_map *map, es_error *error);

/* Fills `pixels`, top row first. Columns count from the west and rows from the north. May be ES_PENDING. */
es_status es_map_tile(const es_pack *pack, const es_map *map, int level, int column, int row, uint8_t *pixels,
                      es_error *error);

/* Metres above the body's ellipsoid; the Earth's are its surface's, above sea level, and 0 only at sea. */
typedef struct es_heights {
    int width, height; /* 0 where none were measured */
    const int16_t *metres;
} es_heights;

/* Of a small body's. */
enum { ES_SHAPE_WIDTH = 256 };

/* The Earth, the Moon and some small bodies have them. May be ES_PENDING. */
es_status es_heights_open(const es_pack *pack, int naif_id, es_heights *heights, es_error *error);

typedef struct es_ring_sample {
    float albedo[3];     /* the particles' single-scattering albedo, linear RGB */
    float optical_depth; /* normal to the ring plane */
} es_ring_sample;

/* Sample `i` is the mean over the `i`th of ES_RING_SAMPLES equal steps from the inner to the outer radius. */
enum { ES_RING_SAMPLES = 2048 };
typedef struct es_ring_profile {
    double inner_m, outer_m;
    es_ring_sample samples[ES_RING_SAMPLES];
} es_ring_profile;

/* Saturn (699) and Uranus (799) have one; `*profile` is NULL for any other body. May be ES_PENDING. */
es_status es_ring_profile_open(const es_pack *pack, int naif_id, const es_ring_profile **profile,
                               es_error *error);

/* The pack's names for them, which the baker shares. */
#define ES_MAP_INDEX "maps/index.bin"
#define ES_HEIGHTS_NAME "heights/%d.bin"
#define ES_RINGS_NAME "rings/%d.bin"
void es_map_tile_name(const es_map *map, int level, int column, int row, char name[ES_PACK_NAME_TEXT]);

#endif
