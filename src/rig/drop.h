/* Aiming a drop from orbit: something held under the pointer is tossed up and inward, and falls to ground. */
#ifndef ES_RIG_DROP_H
#define ES_RIG_DROP_H

#include "rig/observatory.h"

enum { ES_DROP_POINTS = 33 };

typedef struct es_drop {
    es_place landing;
    es_vec3 rays[ES_DROP_POINTS]; /* the fall as directions in camera axes, from the pointer to the landing */
} es_drop;

/* `pointer` is a unit direction in camera axes. The landing is always on the side that the eye sees.
 * False on the ground, at a star, and where the pointer faces away from the world. */
bool es_drop_aim(const es_observatory *observatory, es_vec3 pointer, es_drop *drop);

#endif
