/* What a wheel or a pinch does from the ground: it zooms the lens, or rises into orbit. */
#ifndef ES_RIG_WHEEL_H
#define ES_RIG_WHEEL_H

#include "rig/observatory.h"

/* Multiplies the focal length, from the whole sky to a planet's disc. What is at the pixel `x`, `y` from the
 * lower left stays there, unless an object is followed. A field too wide for a rectilinear lens becomes
 * stereographic, and the widest looks straight up. */
void es_act_zoom(es_observatory *observatory, double factor, double x, double y);

/* es_act_dolly, but a rise turns to face the ground and goes on into orbit. */
void es_act_recede(es_observatory *observatory, double factor);

#endif
