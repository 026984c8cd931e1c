/* Draws a scene's light by running the table of passes. */
#ifndef ES_RENDER_PASSES_RADIANCE_H
#define ES_RENDER_PASSES_RADIANCE_H

#include "render/passes/drawing.h"

/* What the passes keep between drawings. Zero is a closed one. */
typedef struct es_radiance {
    void *memory[ES_PASSES];
    unsigned drawings;
} es_radiance;

/* False when out of memory; close it either way. */
bool es_radiance_open(es_radiance *radiance);
void es_radiance_close(es_radiance *radiance);

/* Fills the drawing's strip with light as its exposure exposes it. A failure is the GPU's frame's. */
void es_radiance_draw(es_radiance *radiance, es_drawing *drawing);

#endif
