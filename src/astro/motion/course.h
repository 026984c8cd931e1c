/* A small body's course under the pull of the Sun, the planets and the Moon, from its elements' epoch. */
#ifndef ES_ASTRO_MOTION_COURSE_H
#define ES_ASTRO_MOTION_COURSE_H

#include "astro/motion/motion.h"
#include "earthshine/status.h"

/* The steps that have been taken so far. No result depends on what it holds. */
typedef struct es_courses es_courses;

/* Accepts NULL. */
void es_courses_close(es_courses *courses);

/* Geometric, from the Solar System's barycentre, with the pack's planets and the Sun's relativistic term but
 * no outgassing. Over five years it keeps within 0.1 arcsec of JPL's ephemeris of Juno.
 * `*found` is false where only a conic can serve: the epoch or the time is outside the pack's years, or the
 * orbit is too tight to follow. It is false too after a failure, such as ES_PENDING for an ephemeris. */
es_status es_course_state(es_ephemeris *ephemeris, const es_elements *elements, es_instant at,
                          es_state *state, bool *found, es_error *error);

#endif
