/* The smooth sky at a low resolution. Enlarging it into the frame is a pass over every pixel, so where it can
 * it is kept apart, and the display reads it in one texture with the glare. The frame's alpha then says what
 * covers it. */
#ifndef ES_RENDER_PASSES_SKY_LAYER_H
#define ES_RENDER_PASSES_SKY_LAYER_H

#include "gpu/gpu.h"
#include "scene/bounds.h"

typedef struct es_sky_layer {
    const es_texture *texture; /* with a texel to spare all round; NULL where the sky is in the frame */
    const es_target *target;   /* which holds it */
    int step;                  /* pixels a texel */
    es_pixel_box glaring;      /* the part with more to scatter than the sky and the stars' wings */
} es_sky_layer;

static inline es_projection es_sky_layer_grid(const es_projection *frame, int step) {
    const es_projection coarse = es_projection_shrunk(*frame, step);
    return es_projection_tile(coarse, -1, -1, coarse.width + 2, coarse.height + 2);
}

/* The frame over its sky at a quarter of the size, as es_reduce would give it. */
void es_sky_layer_reduce(const es_sky_layer *sky, es_gpu *gpu, const es_texture *light, es_target *quarter);

/* On the layer's grid: the `kept` share of the sky plus the quarter-size `glare`, whose luminance is in
 * alpha. */
void es_sky_layer_merge(const es_sky_layer *sky, es_gpu *gpu, const es_texture *glare, double kept,
                        es_target *merged);

#endif
