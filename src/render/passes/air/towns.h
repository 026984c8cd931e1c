/* The towns' dome of light on the GPU, for air_towns.glsl. */
#ifndef ES_RENDER_PASSES_AIR_TOWNS_H
#define ES_RENDER_PASSES_AIR_TOWNS_H

#include "atmosphere/towns/skyglow.h"
#include "render/passes/air/view.h"
#include "render/passes/drawing.h"

typedef struct es_gpu_towns {
    es_skyglow glow;
    es_texture texture;
    unsigned version; /* of the dome that the texture holds */
} es_gpu_towns;

/* Brings it up to date with the drawing's scene, and returns its version. */
unsigned es_gpu_towns_hold(es_gpu_towns *towns, es_drawing *drawing);

void es_gpu_towns_bind(const es_gpu_towns *towns, es_gpu *gpu, const es_air_view *view);

#endif
