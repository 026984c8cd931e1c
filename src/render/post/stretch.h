/* The level of a picture's empty sky, which a stretch takes out. */
#ifndef ES_RENDER_POST_STRETCH_H
#define ES_RENDER_POST_STRETCH_H

#include "gpu/gpu.h"

/* Waits for the GPU. `smaller` is for its own use. */
es_rgb es_background_of(es_gpu *gpu, const es_texture *light, es_target *smaller);

#endif
