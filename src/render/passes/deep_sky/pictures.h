/* The deep sky's pictures that the GPU holds. */
#ifndef ES_RENDER_PASSES_DEEP_SKY_PICTURES_H
#define ES_RENDER_PASSES_DEEP_SKY_PICTURES_H

#include "astro/catalogue/deep_sky_light.h"
#include "render/passes/drawing.h"

enum { ES_SKY_PICTURES_KEPT = 40 };

/* Zero is an empty one. */
typedef struct es_sky_pictures {
    es_texture atlases[ES_DEEP_SKY_ATLASES];
    struct {
        es_texture texture;
        int object;
        unsigned last_drawn;
    } kept[ES_SKY_PICTURES_KEPT];
} es_sky_pictures;

/* Sets deep_sky.frag.glsl's picture to a copy that suits that width. False while there is none at hand. */
bool es_sky_picture_bind(es_sky_pictures *pictures, es_drawing *drawing, const es_deep_sky *sky, int index,
                         double size_px);

#endif
