/* One air's lasting tables on the GPU, and the C side of air_medium.glsl and air_march.glsl. */
#ifndef ES_RENDER_PASSES_AIR_MEDIUM_H
#define ES_RENDER_PASSES_AIR_MEDIUM_H

#include "atmosphere/tables.h"
#include "gpu/gpu.h"

/* Zero is an empty one. Its owner frees `tables`. */
typedef struct es_gpu_air {
    es_air_tables *tables;
    es_texture columns, beam, diffuse, level;
} es_gpu_air;

/* Makes it hold `air`, working out only what has changed. False when out of memory. */
bool es_gpu_air_hold(es_gpu_air *held, es_gpu *gpu, const es_air *air);

void es_gpu_air_bind(const es_gpu_air *held, es_gpu *gpu);
/* What air_march.glsl needs besides. */
void es_gpu_air_bind_march(const es_gpu_air *held, es_gpu *gpu);

static inline void es_set_spectra(es_gpu *gpu, const char *name, const es_spectrum *spectra, int count) {
    es_set_vec4s(gpu, name, (const float *)spectra, count * ES_BANDS / 4);
}

#endif
