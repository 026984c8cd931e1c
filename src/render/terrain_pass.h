/* Draws a body's terrain into a map of the relief that each pixel shows, which the body's shader then lights.
 */
#ifndef ES_RENDER_TERRAIN_PASS_H
#define ES_RENDER_TERRAIN_PASS_H

#include "render/patch_atlas.h"
#include "render/stage.h"
#include "scene/relief_view.h"

/* Large. Zero is an unused one. */
typedef struct es_terrain_pass {
    es_patch_cache cache;
    es_selection selection;
    es_patch_atlas atlas;
    GLuint depth;
    es_target notes, relief;
    double shadow_share; /* shadows that have fallen far behind their light are faded out */
    uint64_t drawn;      /* a hash of what `relief` holds */
    es_pixel_box box;    /* the part of it that holds any */
} es_terrain_pass;

/* Fills `relief` and `box`. Changes the framebuffer, the program and blending. */
void es_terrain_pass_draw(es_terrain_pass *pass, es_stage *stage, const es_relief_view *view,
                          const es_projection *frame);

/* Sets what sighting.glsl and ground.glsl need of the last drawing, for a target with `step` pixels across
 * for each of its own. */
void es_terrain_pass_bind(const es_terrain_pass *pass, es_gpu *gpu, const es_relief_view *view, int step);

/* Sizes the cache for a quality. A change empties it. */
void es_terrain_pass_shape(es_terrain_pass *pass, const es_gpu *gpu, es_quality quality);

void es_terrain_pass_release(es_terrain_pass *pass);

#endif
