/* The light that towns throw on the undersides of the clouds, as a map round the eye. */
#ifndef ES_RENDER_PASSES_CLOUDS_UNDERLIGHT_H
#define ES_RENDER_PASSES_CLOUDS_UNDERLIGHT_H

#include "atmosphere/towns/skyglow.h"
#include "render/passes/drawing.h"

typedef struct es_underlight {
    double share; /* es_scene_towns's; the rest holds only while it is above 0 */
    bool complete;
    es_town_eye place; /* at the clouds' base */
    es_texture map;
    double overhead_lux;
} es_underlight;

void es_underlight_prepare(es_underlight *light, es_drawing *drawing, double over_eye_m);

/* For cloud_march.frag.glsl, with TOWNS. */
void es_underlight_bind(const es_underlight *light, es_gpu *gpu, const es_scene *scene);

#endif
