/* Where a minor body is, whether it is always there, listed or a user's: which of its sets of elements serves
 * a time, and how far that can be trusted. None of it needs the body to be promoted. */
#ifndef ES_ASTRO_SOLAR_MINOR_MOTION_H
#define ES_ASTRO_SOLAR_MINOR_MOTION_H

#include "astro/solar/listed.h"

/* The listed set that was published nearest to the time; but a user's own, unless the listed one is nearer by
 * two years. After a failure, such as ES_PENDING, `*set` is the best at hand. */
es_status es_minor_set(const es_system *system, int body, es_instant at, es_element_set *set,
                       es_error *error);

/* Geometric, from the barycentre. After a failure, such as ES_PENDING, `*state` is that of a conic. */
es_status es_minor_state(const es_system *system, int body, es_instant at, es_state *state, es_error *error);

/* The same on the conic of a set, which is many times quicker than the first steps of a course. */
es_state es_conic_state(const es_system *system, const es_elements *elements, es_instant at);

/* A generous bound on how far the planets have pulled a body from that conic, as days of its own motion. */
double es_conic_drift_days(const es_elements *elements, bool is_comet, double jd);

/* As es_age_of, and so for a body that has been promoted. */
es_elements_age es_minor_age(const es_system *system, int body, es_instant at);

#endif
