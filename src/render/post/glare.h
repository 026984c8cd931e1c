/* The light that the optics scatter: a pyramid of blurs with no threshold, and the highlights' own veils. */
#ifndef ES_RENDER_POST_GLARE_H
#define ES_RENDER_POST_GLARE_H

#include "gpu/gpu.h"
#include "render/passes/sky_layer.h"
#include "render/post/highlight.h"

/* A level's texels are 2^level pixels of the picture wide. A tile makes the levels below ES_GLARE_WIDE_LEVEL
 * itself, for which it needs ES_GLARE_MARGIN_PX round it, and shares the rest. */
enum { ES_GLARE_FINEST_LEVEL = 2, ES_GLARE_WIDE_LEVEL = 4, ES_GLARE_LEVELS = 16, ES_GLARE_MARGIN_PX = 32 };

/* Zero is an empty one. */
typedef struct es_glare {
    es_target reduced[ES_GLARE_LEVELS], spread[ES_GLARE_LEVELS];
} es_glare;

typedef struct es_glare_setup {
    double share; /* of the light that is scattered */
    const es_projection *whole;
    const es_highlights *highlights;
    const es_sky_layer *sky; /* NULL unless it is kept apart */
    bool quick;              /* for a draft: the finest level is blurred only by being enlarged */
} es_glare_setup;

/* The wide levels, from a copy of the whole picture at `level`, which is below ES_GLARE_WIDE_LEVEL. */
void es_glare_draw_wide(es_glare *wide, es_gpu *gpu, const es_glare_setup *setup, const es_texture *light,
                        int level);

/* The scattered light of the whole picture at the finest level. With `wide`, that of the tile at `x`, `y`,
 * which are multiples of 8. */
const es_texture *es_glare_draw(es_glare *glare, es_gpu *gpu, const es_glare_setup *setup,
                                const es_texture *light, const es_glare *wide, int x, int y);

#endif
