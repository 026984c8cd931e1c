/* A body's terrain, as a map of the relief that each pixel shows, which the globe's pass then lights. */
#ifndef ES_RENDER_PASSES_TERRAIN_PASS_H
#define ES_RENDER_PASSES_TERRAIN_PASS_H

#include "render/passes/drawing.h"
#include "terrain/patches/drawn_ground.h"

/* The relief is known this far to each side of a drawing's strip, for filters that read its distance. */
enum { ES_RELIEF_MARGIN_PX = 48 };

/* Sets what sighting.glsl and ground.glsl need of the body last drawn. */
void es_terrain_bind(const es_drawing *drawing);
/* The same for sighting.glsl alone. */
void es_terrain_bind_sighting(const es_drawing *drawing);

/* Whether that body showed any relief. */
bool es_terrain_was_drawn(const es_drawing *drawing);

/* If it did, that relief. */
void es_terrain_drawn_ground(const es_drawing *drawing, es_drawn_ground *ground);

/* Once the scene's home is drawn: writes its ground's coverage, and in alpha 1 / its distance in metres or 0.
 * `memory` is all the passes'. */
void es_terrain_draw_nearness(void *const *memory, es_gpu *gpu, const es_scene *scene, es_draw draw_into);

#endif
