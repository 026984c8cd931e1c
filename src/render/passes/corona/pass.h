/* What surrounds a star's disc: its corona and chromosphere, and the dust that becomes the zodiacal light. */
#ifndef ES_RENDER_PASSES_CORONA_PASS_H
#define ES_RENDER_PASSES_CORONA_PASS_H

#include "render/passes/drawing.h"

/* Whether the zodiacal light can be seen, and the uniforms of zodiacal.glsl. */
bool es_zodiacal_shows(const es_drawing *drawing);
void es_zodiacal_bind(es_drawing *drawing);

/* The uniforms of eclipser.glsl. Only the scene's own star has an eclipser. */
void es_eclipser_bind(es_gpu *gpu, const es_scene *scene, const es_scene_body *star);

#endif
