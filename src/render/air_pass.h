/* The tables that air.glsl reads, and the C side of that file. */
#ifndef ES_RENDER_AIR_PASS_H
#define ES_RENDER_AIR_PASS_H

#include "gpu/gpu.h"
#include "scene/scene.h"

typedef struct es_air_pass es_air_pass;

/* NULL when out of memory. */
es_air_pass *es_air_pass_create(void);
void es_air_pass_destroy(es_air_pass *pass);

/* Call it for the scene's home, and for any other body just before drawing it: only the last few are kept.
 * It does nothing for an airless one. May change the framebuffer, viewport and program; blending and the
 * scissor are left as they were. */
void es_air_pass_prepare(es_air_pass *pass, es_gpu *gpu, const es_scene *scene, const es_scene_body *body);

/* For a program that includes air.glsl. `subject` is the body being drawn, or NULL for the backdrop and
 * points. These cover shadow.glsl too. The text lasts until the next call. */
const char *es_air_pass_defines(es_air_pass *pass, const es_scene *scene, const es_scene_body *subject);
void es_air_pass_bind(es_air_pass *pass, es_gpu *gpu, const es_scene *scene, const es_scene_body *subject);

#endif
