/* The tables that air.glsl reads, and the C side of that file. */
#ifndef ES_RENDER_PASSES_AIR_PASS_H
#define ES_RENDER_PASSES_AIR_PASS_H

#include "render/passes/drawing.h"

/* The pass itself prepares the home's air. Call this for any other body just before drawing it, since only
 * the last few are kept. It does nothing for an airless one, and may change the current program. */
void es_air_prepare(es_drawing *drawing, const es_scene_body *body);

/* For ES_INPUT_AIR. `subject` is the body being drawn, or NULL for the sky. The text lasts until the next
 * call. */
const char *es_air_defines(const es_drawing *drawing, const es_scene_body *subject);
void es_air_bind(const es_drawing *drawing, const es_scene_body *subject);

/* The lux on the ground under the eye from the home's lights and its sky, without clouds. Black where the
 * home's air was not prepared. `memory` is all the passes'. */
es_rgb es_air_level_lux(void *const *memory, const es_scene *scene);

/* After es_air_bind, for a program whose rays are those of a camera turned from the scene's. */
void es_air_turn_camera(const es_drawing *drawing, es_mat3 turn);

#endif
