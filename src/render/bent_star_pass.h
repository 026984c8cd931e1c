/* The red ring round a planet that hides the star: the light that makes its eclipsed moon copper. */
#ifndef ES_RENDER_BENT_STAR_PASS_H
#define ES_RENDER_BENT_STAR_PASS_H

#include "render/stage.h"

/* Adds to the stage's target, just after the body. It does nothing unless that has air and hides the star. */
void es_bent_star_pass_draw(es_stage *stage, const es_scene_body *body, es_pixel_box box);

#endif
