/* Draws a resolved body: its surface, clouds, rings and air, by tracing each pixel's ray to its ellipsoid or
 * its relief. */
#ifndef ES_RENDER_BODY_PASS_H
#define ES_RENDER_BODY_PASS_H

#include "render/appearance.h"
#include "render/terrain_pass.h"

/* Zero is an unused one. */
typedef struct es_body_pass {
    es_appearances appearances;
    es_target sketch; /* the body from afar, a few pixels wide, to measure its total light by */
    es_texture blank;
    es_terrain_pass terrain;
    es_relief_view relief; /* of the body last drawn */
    int step;              /* of the body last drawn: see es_body_plan_step */
    es_target narrow;
    bool budget_bound; /* for any body since it was cleared */
} es_body_pass;

void es_body_pass_draw(es_body_pass *pass, es_stage *stage, const es_scene_body *body, es_pixel_box box);

/* Lets the scene ask whether the home's relief hides a light. */
void es_body_pass_lend_ground(es_body_pass *pass, const es_gpu *gpu, es_scene *scene);

/* After the home is drawn: writes 1 / the distance of its ground in metres, or 0, over the viewport. */
void es_body_pass_draw_nearness(es_body_pass *pass, es_gpu *gpu, const es_scene *scene);
void es_body_pass_release(es_body_pass *pass);

#endif
