/* The wind's waves on the sea near the eye: the C side of sea.glsl. */
#ifndef ES_RENDER_PASSES_GLOBE_WAVES_H
#define ES_RENDER_PASSES_GLOBE_WAVES_H

#include "gpu/gpu.h"
#include "scene/scene.h"

void es_waves_bind(es_gpu *gpu, const es_scene *scene);

#endif
