/* The part of a frame that something can touch. */
#ifndef ES_SCENE_BOUNDS_H
#define ES_SCENE_BOUNDS_H

#include "base/box.h"
#include "camera/projection.h"

/* Holds every pixel within one of the cone, which is in camera axes. Its width is 0 if there is none. */
es_pixel_box es_cone_bounds(const es_projection *projection, es_cone cone);

#endif
