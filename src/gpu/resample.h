/* Copies of a picture, and smaller ones for whatever is wide enough to be worked at low resolution. */
#ifndef ES_GPU_RESAMPLE_H
#define ES_GPU_RESAMPLE_H

#include "gpu/gpu.h"

/* Pixel for pixel. */
void es_copy(es_gpu *gpu, const es_texture *source, es_draw draw);

typedef enum es_edge { ES_EDGE_BLACK, ES_EDGE_REPEATED } es_edge;

/* Shrinks `source` by a `factor` of 2 or 4, rounding its size up. Every pixel's light counts once, and moves
 * smoothly from one texel to the next. `clip` is in the smaller one, or NULL. */
void es_reduce(es_gpu *gpu, const es_texture *source, int factor, es_edge edge, es_target *smaller,
               const es_pixel_box *clip);

/* Makes current a program that draws `source` `factor` times as large, leaving out `border` texels at its
 * edge. */
void es_enlarge_use(es_gpu *gpu, const es_texture *source, double factor, int border);

/* Sets that program's `placing` in another one. */
void es_enlarge_place(es_gpu *gpu, const es_texture *source, double factor, int border);

#endif
