/* Stars and unresolved bodies, each as a spot that holds exactly its light. */
#ifndef ES_RENDER_PASSES_POINTS_PASS_H
#define ES_RENDER_PASSES_POINTS_PASS_H

#include "render/passes/drawing.h"
#include "scene/points.h"

/* Those of the drawing under way, or of the last that was of a scene. `memory` is all the passes'. */
const es_points *es_drawn_points(void *const *memory);

/* For another pass that draws with point.vert.glsl. */
extern const es_item_layout es_point_layout;
void es_points_bind(const es_drawing *drawing);

#endif
