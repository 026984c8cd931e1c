/* The volumetric clouds: their volumes, the march, and the C side of cloud_shadow.glsl. */
#ifndef ES_RENDER_PASSES_CLOUDS_PASS_H
#define ES_RENDER_PASSES_CLOUDS_PASS_H

#include "render/passes/drawing.h"

/* For ES_INPUT_CLOUDS, in a program that draws `subject`. */
const char *es_cloud_defines(const es_drawing *drawing, const es_scene_body *subject);
void es_cloud_bind(const es_drawing *drawing, const es_scene_body *subject);

#endif
