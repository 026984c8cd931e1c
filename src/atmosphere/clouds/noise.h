/* The tiling Perlin and Worley noise that clouds are made from. */
#ifndef ES_ATMOSPHERE_CLOUDS_NOISE_H
#define ES_ATMOSPHERE_CLOUDS_NOISE_H

#include <stdint.h>

enum {
    ES_CLOUD_SIDE = 256, /* voxels along each level side of the pattern, which then repeats */
    ES_CLOUD_LEVELS = 24,
    ES_BILLOW_SIDE = 128,
    ES_DETAIL_SIDE = 64,
};

typedef struct es_cloud_noise {
    float heaps[ES_CLOUD_SIDE][ES_CLOUD_SIDE];                      /* where air rises; mean 0, deviation 1 */
    float billows[ES_CLOUD_LEVELS][ES_BILLOW_SIDE][ES_BILLOW_SIDE]; /* the same in three dimensions */
    /* Worley noise and then three of Perlin's, each about a mean of 128 with a deviation of 36. */
    uint8_t detail[ES_DETAIL_SIDE][ES_DETAIL_SIDE][ES_DETAIL_SIDE][4];
} es_cloud_noise;

/* Uses every core. The same seed gives the same bytes on every machine. */
void es_cloud_noise_make(es_cloud_noise *noise, uint64_t seed);

#endif
