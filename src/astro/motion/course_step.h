/* One step of a course, by collocation at eight Gauss-Legendre nodes, which is of order 16 at the step's end.
 * Lengths are in au from the Solar System's barycentre, and times in days since J2000. */
#ifndef ES_ASTRO_MOTION_COURSE_STEP_H
#define ES_ASTRO_MOTION_COURSE_STEP_H

#include "astro/motion/ephemeris.h"

enum { ES_COURSE_NODES = 8 };

typedef struct es_course_point {
    double day;
    es_vec3 position, velocity;
} es_course_point;

typedef struct es_course_step {
    es_course_point start;
    double days; /* negative for a step back */
    es_vec3 accelerations[ES_COURSE_NODES];
} es_course_step;

/* How much each node's acceleration adds to the velocity and to the position, some way into a step. */
typedef struct es_node_weights {
    double velocity[ES_COURSE_NODES], position[ES_COURSE_NODES];
} es_node_weights;

typedef struct es_collocation {
    double shares[ES_COURSE_NODES];                    /* of the step, at each node */
    double legendre[ES_COURSE_NODES][ES_COURSE_NODES]; /* the series of each node's Lagrange polynomial */
    es_node_weights at_nodes[ES_COURSE_NODES];
} es_collocation;

void es_collocation_prepare(es_collocation *rule);

/* `way` is 1 for forward and -1 for backward. Both need a time inside the pack's years, and may be
 * ES_PENDING. */
es_status es_course_start(es_ephemeris *ephemeris, const es_elements *elements, double way,
                          es_course_point *start, es_error *error);
es_status es_course_take_step(es_ephemeris *ephemeris, const es_collocation *rule,
                              const es_course_point *start, double way, es_course_step *step,
                              es_error *error);

/* `share` runs from 0 at the step's start to 1 at its end. */
es_course_point es_course_step_at(const es_collocation *rule, const es_course_step *step, double share);

#endif
