/* The C side of shadow.glsl. Whoever draws a ringed body binds its ring profile. */
#ifndef ES_RENDER_PASSES_AIR_SHADOW_H
#define ES_RENDER_PASSES_AIR_SHADOW_H

#include "gpu/gpu.h"
#include "scene/scene.h"

const char *es_shadow_defines(const es_scene *scene, const es_scene_body *body);
void es_shadow_bind(es_gpu *gpu, const es_scene *scene, const es_scene_body *body);

#endif
