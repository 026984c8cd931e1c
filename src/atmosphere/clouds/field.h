/* A repeating field of clouds, as the volumes that cloud_field.glsl reads. Lengths are in voxels: x east,
 * y north and z up from the bottom of the layer. */
#ifndef ES_ATMOSPHERE_CLOUDS_FIELD_H
#define ES_ATMOSPHERE_CLOUDS_FIELD_H

#include <stdbool.h>

#include "atmosphere/clouds/noise.h"
#include "base/vector.h"

typedef struct es_cloud_voxel {
    uint8_t depth;     /* inside the smooth shape: from -ES_CLOUD_DEPTH to ES_CLOUD_DEPTH */
    uint8_t clearance; /* to that shape from outside, in 16ths of a voxel */
    uint8_t overhead;  /* these two are the square root of a path through cloud over ES_CLOUD_LONGEST */
    uint8_t to_light;
} es_cloud_voxel;

#define ES_CLOUD_BASE 1.0 /* the height of the flat bases */
#define ES_CLOUD_DEPTH 3.0
#define ES_CLOUD_LONGEST 64.0

/* Large: keep it off the stack. Zero is an empty one. */
typedef struct es_cloud_field {
    es_cloud_noise noise;
    es_cloud_voxel voxels[ES_CLOUD_LEVELS][ES_CLOUD_SIDE][ES_CLOUD_SIDE];
    int seed;
    double coverage;
    int top; /* no cloud reaches this level */
    es_vec3 light;
    unsigned noise_version, voxel_version; /* each counts changes */
} es_cloud_field;

/* Both do nothing if the field is already so, and are false when out of memory. `coverage` is above 0, and
 * `light` is a unit vector toward it. */
bool es_cloud_field_shape(es_cloud_field *field, int seed, double coverage);
bool es_cloud_field_light(es_cloud_field *field, es_vec3 light);

/* Means over the ground, of light that comes down through the layer. */
typedef struct es_cloud_shares {
    double open;      /* of the beam, unscattered */
    double scattered; /* of the beam, as diffuse light */
    double sky;       /* of the sky's diffuse light */
    double deck;      /* 0 for separate heaps, 1 for an overcast */
} es_cloud_shares;

/* The arguments are the optical depths of one voxel of cloud, toward the light and upward. */
es_cloud_shares es_cloud_field_shares(const es_cloud_field *field, double light_depth, double upward_depth);

#endif
