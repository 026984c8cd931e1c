/* Everything in a GL context that taking pictures needs. */
#ifndef ES_API_GRAPHICS_H
#define ES_API_GRAPHICS_H

#include "api/lighting.h"
#include "render/post/overlay.h"
#include "render/renderer.h"
#include "rig/observatory.h"

/* Zero is a closed one. It must stay where it is while open. */
typedef struct es_graphics {
    es_gpu gpu;
    es_scene_cache cache;
    es_renderer *renderer;
    es_lighting_cache *lighting; /* or NULL */
    es_target screen;            /* for es_view_draw_timed */
    bool half_float;
    const es_observatory *observatory; /* of the last shot */
    es_observatory at_rest; /* as the live view stopped: its clock may run on while the still is taken */

    es_overlay overlay; /* as it was last drawn, if it has been built */
    es_overlay_pass overlay_pass;
    bool overlay_built, overlay_stale, overlay_pending;
    double overlay_opacity;
} es_graphics;

/* Needs a current context. Does nothing if it is open that way already. */
es_status es_graphics_open(es_graphics *graphics, bool half_float, es_error *error);
void es_graphics_close(es_graphics *graphics);

/* The shot that an observatory describes, which points into both. */
es_shot es_graphics_shot(es_graphics *graphics, const es_observatory *observatory);

/* The renderer's status for that shot, or ES_PENDING if only its overlay waits for data. */
es_status es_graphics_outcome(const es_graphics *graphics, es_status drawn, es_error *error);

#endif
