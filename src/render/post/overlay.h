/* Draws an overlay over the displayed picture. */
#ifndef ES_RENDER_POST_OVERLAY_H
#define ES_RENDER_POST_OVERLAY_H

#include "gpu/gpu.h"
#include "overlay/overlay.h"

/* Zero is a new one. */
typedef struct es_overlay_pass {
    es_mesh mesh;
    es_texture atlas;
    struct es_overlay_corner *corners;
    int count, capacity;
} es_overlay_pass;

/* `output` shows the `tile` part of the overlay's frame. Lines in the sky
 * are hidden where `ground`, which may be NULL, has alpha above 0. */
void es_overlay_pass_draw(es_overlay_pass *pass, es_gpu *gpu, const es_target *output,
                          const es_overlay *overlay, const es_projection *tile, const es_texture *ground,
                          double opacity);
void es_overlay_pass_release(es_overlay_pass *pass);

#endif
