/* What surrounds a star's disc: its corona and chromosphere, and the dust that becomes the zodiacal light. */
#ifndef ES_RENDER_PASSES_CORONA_PASS_H
#define ES_RENDER_PASSES_CORONA_PASS_H

#include "render/passes/drawing.h"

/* Whether the zodiacal light can be seen, and the uniforms of zodiacal.glsl. */
bool es_zodiacal_shows(const es_drawing *drawing);
void es_zodiacal_bind(es_drawing *drawing);

/* Whether eclipser.glsl needs LIMB_PROFILE, and then its uniforms. Only the scene's own star has an eclipser.
 */
bool es_eclipser_prepare(es_drawing *drawing, const es_scene_body *star);
void es_eclipser_bind(const es_drawing *drawing, const es_scene_body *star);

#endif
