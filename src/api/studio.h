/* Everything in a GL context that taking pictures needs. */
#ifndef ES_API_STUDIO_H
#define ES_API_STUDIO_H

#include "api/lighting.h"
#include "render/overlay_pass.h"
#include "render/renderer.h"
#include "rig/observatory.h"

/* Zero is a closed one. It must stay where it is while open. */
typedef struct es_studio {
    es_gpu gpu;
    es_renderer *renderer;
    es_lighting_cache *lighting; /* or NULL */
    es_target screen;            /* for es_view_draw_timed */
    bool half_float;
    const es_observatory *observatory; /* of the last shot */

    es_overlay overlay; /* of the last shot too, if it has been built */
    es_overlay_pass overlay_pass;
    bool overlay_built, overlay_pending;
    double overlay_opacity;
    bool live; /* the overlay may reuse what it found for the last frame */
} es_studio;

/* Needs a current context. Does nothing if it is open that way already. */
es_status es_studio_open(es_studio *studio, bool half_float, es_error *error);
void es_studio_close(es_studio *studio);

/* The shot that an observatory describes, which points into both. */
es_shot es_studio_shot(es_studio *studio, const es_observatory *observatory);

/* The renderer's status for that shot, or ES_PENDING if only its overlay waits for data. */
es_status es_studio_outcome(const es_studio *studio, es_status drawn, es_error *error);

#endif
