/* How a camera is turned within a frame whose rows are right (east), ahead (north) and up. */
#ifndef ES_RIG_ATTITUDE_H
#define ES_RIG_ATTITUDE_H

#include "base/vector.h"

/* Degrees: to the right, then up, then clockwise. */
typedef struct es_attitude {
    double heading, pitch, roll;
} es_attitude;

/* The camera's right, up and backward. */
es_mat3 es_attitude_axes(es_mat3 frame, es_attitude attitude);

/* The way back, with heading and roll in [-180, 180]. Straight up or down, the roll is 0. */
es_attitude es_attitude_of(es_mat3 frame, es_mat3 camera);

/* A phone's back camera, on east, north and up, from the angles of the W3C's DeviceOrientation and the angle
 * by which its screen's content is turned. Degrees. */
es_mat3 es_axes_of_device(double alpha, double beta, double gamma, double screen);

/* A camera that looks along the unit `forward` with `up` as near upright as it can be. */
es_mat3 es_axes_toward(es_vec3 forward, es_vec3 up);

/* `share` of the shortest turn from one set of axes to another, or from one unit vector to another. */
es_mat3 es_axes_between(es_mat3 from, es_mat3 to, double share);
es_vec3 es_direction_between(es_vec3 from, es_vec3 to, double share);

/* An angle in degrees, brought into [0, 360). */
double es_wrap_degrees(double angle);

#endif
