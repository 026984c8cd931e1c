/* While the view only turns, one relief map serves many drafts. It is drawn a little wider than the frame and
 * ahead of the turn. */
#ifndef ES_RENDER_PASSES_TERRAIN_KEPT_RELIEF_H
#define ES_RENDER_PASSES_TERRAIN_KEPT_RELIEF_H

#include "render/passes/body_plan.h"
#include "scene/relief_view.h"

/* Zero is an empty one. */
typedef struct es_kept_relief {
    uint64_t subject; /* a hash of all that the last draft's map depends on, but for the turn */
    es_mat3 last_camera;
    int uses_left;  /* 0 where the map may not serve again */
    es_mat3 camera; /* the map's, from the body's axes */
    es_projection wide;
    es_body_plan found; /* what drawing it told */
} es_kept_relief;

/* Sets the plan's grid. True if the map that is there already shows it. */
bool es_kept_relief_plan(es_kept_relief *kept, const es_scene *scene, const es_relief_view *view,
                         uint64_t ground_key, es_body_plan *plan);

#endif
