/* The named features' files in the pack, in the layout of astro/catalogue/format.h. */
#ifndef ES_ASTRO_FEATURES_FORMAT_H
#define ES_ASTRO_FEATURES_FORMAT_H

#include <stdint.h>

/* The Earth's few are apart, so that a view of it does not wait for all the others. */
#define ES_EARTH_FEATURES_FILE "features/earth.bin"
#define ES_WORLD_FEATURES_FILE "features/worlds.bin"

/* The groups: each body's rows, the largest feature first. Rows after the last group's are other names. */
typedef struct es_feature_group {
    int32_t naif_id;
    uint32_t first, count, unused;
} es_feature_group;

#define ES_FEATURE_STEPS_A_DEGREE 1e5

typedef struct es_feature_row {
    uint64_t letters;   /* es_letters_of its key */
    uint32_t name, key; /* as shown, and folded */
    uint32_t own;       /* the feature's own row: this one, unless it is another name */
    uint32_t type, region;
    int32_t latitude, longitude; /* in those steps */
    float diameter_m, elevation_m, tall_m;
} es_feature_row;

/* For each row of the worlds' file, a text: who or what it is named after. */
#define ES_FEATURE_ORIGINS_FILE "features/origins.bin"

#endif
