/* Draws a resolved body: its surface, clouds, rings and air, by tracing each pixel's ray to its ellipsoid. */
#ifndef ES_RENDER_BODY_PASS_H
#define ES_RENDER_BODY_PASS_H

#include "render/appearance.h"

/* Zero is an unused one. */
typedef struct es_body_pass {
    es_appearances appearances;
    es_target sketch; /* the body from afar, a few pixels wide, to measure its total light by */
    es_texture blank;
} es_body_pass;

void es_body_pass_draw(es_body_pass *pass, es_stage *stage, const es_scene_body *body, es_pixel_box box);
/* Writes 1 / distance of the home's ground. */
void es_body_pass_draw_nearness(es_body_pass *pass, es_gpu *gpu, const es_scene *scene);
void es_body_pass_release(es_body_pass *pass);

#endif
