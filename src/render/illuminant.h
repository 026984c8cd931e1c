/* The light that an automatic white balance takes for white. */
#ifndef ES_RENDER_ILLUMINANT_H
#define ES_RENDER_ILLUMINANT_H

#include "scene/scene.h"

/* Of any luminance. The scene must have been drawn with `memory`, which is all the passes'. */
es_rgb es_illuminant_of(const es_scene *scene, void *const *memory);

#endif
