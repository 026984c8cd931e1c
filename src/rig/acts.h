/* What a hand does to the camera. Pixels are the picture's, to the right and down. */
#ifndef ES_RIG_ACTS_H
#define ES_RIG_ACTS_H

#include "rig/observatory.h"

#define ES_STANDING_HEIGHT_M 2.0

/* Turns the head so that the middle of the picture moves by those pixels. */
void es_act_look(es_observatory *observatory, double right_px, double down_px);

/* In orbit, circles so that the ground in the middle of the disc moves by those pixels. Where the disc is too
 * small to hold, the stars move by them instead. On the ground it turns the head. */
void es_act_drag(es_observatory *observatory, double right_px, double down_px);

/* Multiplies the distance in orbit or the height on the ground. It stops at the ends of that arm's range. */
void es_act_dolly(es_observatory *observatory, double factor);

/* The height at which the ground arm meets the orbit arm, over the present site. */
double es_ground_ceiling(const es_observatory *observatory);

/* Flies the ground arm for `seconds`. Each part of `keys` runs from -1 to 1 at the usual speed, which is 0.8
 * heights a second and at least 4 m/s: x to the right, y ahead and z up. */
void es_act_walk(es_observatory *observatory, es_vec3 keys, double seconds);

/* Leaves a given elevation where it is, so that the camera can move away from it. */
void es_ground_leave_pin(es_ground_arm *arm);

#endif
