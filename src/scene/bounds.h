/* The part of a frame that something can touch. */
#ifndef ES_SCENE_BOUNDS_H
#define ES_SCENE_BOUNDS_H

#include "camera/projection.h"

typedef struct es_pixel_box {
    int x, y, width, height;
} es_pixel_box;

/* Holds every pixel within one of the cone, which is in camera axes. Its width is 0 if there is none. */
es_pixel_box es_cone_bounds(const es_projection *projection, es_cone cone);

/* The least box that holds both. Either may be empty. */
es_pixel_box es_box_union(es_pixel_box a, es_pixel_box b);
/* What they have in common. */
es_pixel_box es_box_overlap(es_pixel_box a, es_pixel_box b);

#endif
