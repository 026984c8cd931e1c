/* Which parts of the globe's shader a body needs. A software driver pays for every part that is compiled in,
 * so each is left out wherever it could not be seen. */
#ifndef ES_RENDER_PASSES_GLOBE_VARIANT_H
#define ES_RENDER_PASSES_GLOBE_VARIANT_H

#include "render/passes/body_plan.h"
#include "render/passes/globe/appearance.h"

/* A bit for each layer of its maps that could show. */
unsigned es_globe_layers(const es_body_plan *plan, const es_scene *scene);

enum { ES_GLOBE_DEFINES_TEXT = 240 };
void es_globe_defines(const es_body_plan *plan, const es_appearance *appearance, const es_scene *scene,
                      char defines[ES_GLOBE_DEFINES_TEXT]);

#endif
