/* How high the hills' shadows stand in the air before the camera: a table by azimuth and by the logarithm of
 * the range along the ground, of heights above the ellipsoid. */
#ifndef ES_RENDER_PASSES_CLOUDS_HILL_SHADE_H
#define ES_RENDER_PASSES_CLOUDS_HILL_SHADE_H

#include "render/passes/drawing.h"

/* Zero is an empty one. */
typedef struct es_hill_shade {
    es_texture table;
    es_mat3 camera_to_level; /* to the right, ahead and up */
    double azimuths;         /* that it spans */
    bool shades;
} es_hill_shade;

/* Once the home's terrain is drawn. It finds none but at high quality, under a low star. */
void es_hill_shade_find(es_hill_shade *shade, es_drawing *drawing);

/* The uniforms of shafts.glsl. */
void es_hill_shade_bind(const es_hill_shade *shade, es_gpu *gpu);

#endif
