/* What surrounds a star's disc: its corona and chromosphere, and the dust that becomes the zodiacal light. */
#ifndef ES_RENDER_CORONA_PASS_H
#define ES_RENDER_CORONA_PASS_H

#include "render/stage.h"

/* Adds to the stage's target. Draw it after the backdrop and before any body. */
void es_corona_pass_draw(es_stage *stage);

/* Whether the zodiacal light can be seen, and the uniforms of zodiacal.glsl. */
bool es_zodiacal_shows(const es_stage *stage);
void es_zodiacal_bind(es_stage *stage);

/* The uniform of eclipser.glsl. */
void es_eclipser_bind(es_gpu *gpu, const es_scene *scene);

#endif
