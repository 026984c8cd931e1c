/* Solving for a pose: the light on the subject, its size in the frame, and what the camera points at. */
#ifndef ES_RIG_COMPOSE_H
#define ES_RIG_COMPOSE_H

#include "rig/observatory.h"

#define ES_GIBBOUS_DEG 45.0

/* Degrees from a number or a name: full, gibbous, half, crescent or rim. */
bool es_phase_parse(const char *text, double *degrees);

/* Sets the orbit's azimuth for that phase angle. The elevation moves only if it must, and then the result is
 * false. An elevation of NAN is chosen to show the subject's north, or the lit side of its rings. */
bool es_compose_phase(es_observatory *observatory, double degrees);

/* The distance at which the subject's equator spans `fill` of the frame's height. */
double es_compose_distance(const es_observatory *observatory, double fill);

/* The share of the frame's height that it spans from `distance_m`. */
double es_compose_fill(const es_observatory *observatory, double distance_m);

/* The distance that shows all of it, rings too, with room to spare. Never under the floor. */
double es_compose_framed(const es_observatory *observatory);

/* Backs away and turns until the subject and the target are both in the frame. */
void es_compose_pair(es_observatory *observatory);

/* The focal length at which an object, with its rings, spans `fill` of the frame's height. NAN for one with
 * no size. */
double es_compose_focal(const es_observatory *observatory, es_object object, double distance_m, double fill);

/* Turns the head to an apparent, airless direction: through the air and keeping its roll on the ground, and
 * with north up in orbit. */
void es_compose_aim(es_observatory *observatory, es_vec3 apparent);

#endif
