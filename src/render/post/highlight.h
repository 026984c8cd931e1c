/* Bodies so bright that the picture may not hold their light, which is then carried by number. */
#ifndef ES_RENDER_POST_HIGHLIGHT_H
#define ES_RENDER_POST_HIGHLIGHT_H

#include "camera/look/look.h"
#include "scene/bounds.h"
#include "scene/scene.h"

typedef struct es_highlight {
    int body;
    es_vec3 ray;      /* in camera axes */
    double radius_px; /* on the axis */
    double reach_px;  /* of its light in the picture, with any blur */
    es_rgb flux;      /* exposed, and summed over pixels of the axis's size */
    double share;     /* of its glare that comes from `flux` and not from the picture's pixels */
} es_highlight;

/* The star, and the brightest other body: the Moon in a night exposure. */
typedef struct es_highlights {
    int count;
    es_highlight items[2];
} es_highlights;

/* `ceiling` is the most that a pixel can hold, and `blur_px` how far any blur carries light. */
es_highlights es_highlights_of(const es_scene *scene, const es_exposure *exposure, int most, double ceiling,
                               double blur_px);

/* A body so far over white that its edges would clip to stairs, but for the light that the lens's wings
 * spread. */
typedef struct es_burnt_body {
    es_pixel_box box;
    double share; /* of its light that is spread; 0 if there is no such body */
} es_burnt_body;

es_burnt_body es_burnt_body_of(const es_scene *scene, const es_exposure *exposure);

#endif
