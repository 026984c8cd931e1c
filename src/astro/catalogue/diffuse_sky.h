/* The light between the stars, above the air. The Milky Way, the catalogue's stars and the deep-sky pictures
 * add up to the whole sky, and no light is in two of them.
 *
 * The maps are equirectangular in ICRS and laid out as a body's are: texel (x, y) is centred on right
 * ascension 360 (x + 0.5) / width - 180 degrees and declination 90 - 180 (y + 0.5) / height. */
#ifndef ES_ASTRO_CATALOGUE_DIFFUSE_SKY_H
#define ES_ASTRO_CATALOGUE_DIFFUSE_SKY_H

#include "astro/pack.h"
#include "earthshine/types.h"

enum { ES_MILKY_WAY_LEVELS = 3 };

/* Level 0 is 512x256 and is never ES_PENDING. Each level doubles it. */
typedef struct es_milky_way {
    int width, height;
    const uint8_t *codes;
} es_milky_way;

es_status es_milky_way_open(const es_pack *pack, int level, es_milky_way *map, es_error *error);

/* `count` rows from `first` as RGBA floats: cd/m2 times `scale`, and an alpha of 1. */
void es_milky_way_rows(const es_milky_way *map, int first, int count, float scale, float *rgba);

/* What the finest level lacks, as a map of factors on it: one code a texel, from ES_DETAIL_EVEN_CODE for
 * none. May be ES_PENDING. */
enum { ES_MILKY_WAY_DETAIL_WIDTH = 4096, ES_DETAIL_EVEN_CODE = 128, ES_DETAIL_CODES_PER_STOP = 85 };
es_status es_milky_way_detail(const es_pack *pack, uint8_t *codes, es_error *error);

/* The catalogue's faint stars as a smooth glow, to stand in for those that a frame leaves out. Band `i` holds
 * the stars from V = ES_STAR_GLOW_FIRST_VMAG + i to one magnitude fainter; the last holds all the rest. */
enum { ES_STAR_GLOW_WIDTH = 128, ES_STAR_GLOW_HEIGHT = 64, ES_STAR_GLOW_BANDS = 4 };
#define ES_STAR_GLOW_FIRST_VMAG 6.5

typedef struct es_star_glow {
    es_rgb tint; /* luminance 1 */
    float cd_m2[ES_STAR_GLOW_HEIGHT][ES_STAR_GLOW_WIDTH][ES_STAR_GLOW_BANDS];
} es_star_glow;

/* Never ES_PENDING. */
es_status es_star_glow_open(const es_pack *pack, const es_star_glow **glow, es_error *error);

/* The stored form of the Milky Way, which the baker shares: a plane of luminance on a logarithmic scale, then
 * at half the width and height a pair of codes for red and blue over luminance. */
#define ES_MILKY_WAY_NAME "sky/milky-way-%d.bin"
#define ES_MILKY_WAY_DETAIL_NAME "sky/milky-way-detail.jpg"
#define ES_STAR_GLOW_NAME "sky/star-glow.bin"
#define ES_MILKY_WAY_DIMMEST_CD_M2 6e-6
#define ES_MILKY_WAY_CODES_PER_STOP 26.0
#define ES_MILKY_WAY_CODES_PER_TINT 100.0

#endif
