/* A resolved body's surface, mapped clouds, rings and air. */
#ifndef ES_RENDER_PASSES_GLOBE_PASS_H
#define ES_RENDER_PASSES_GLOBE_PASS_H

#include "render/passes/body_plan.h"
#include "render/passes/globe/appearance.h"

/* The maps that the body will be drawn with. It may leave the drawing unfinished. */
const es_appearance *es_globe_appearance(es_drawing *drawing, const es_body_plan *plan);

#endif
