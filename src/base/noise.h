/* Gradient noise (Perlin 2002): smooth, seeded, with a mean of 0 and a standard deviation near 0.3. */
#ifndef ES_BASE_NOISE_H
#define ES_BASE_NOISE_H

#include <stdint.h>

#include "base/vector.h"

/* One octave. Each is turned its own way, so that no direction stands out. */
typedef struct es_noise {
    uint32_t seed;
    es_mat3 lattice;
} es_noise;

/* `frequency` is in bumps for each unit of length; times a place's length, it must stay under 2^30. */
es_noise es_noise_of(uint64_t seed, double frequency);

void es_noise_fill(const es_noise *noise, const es_vec3 *places, int count, float *values);

#endif
