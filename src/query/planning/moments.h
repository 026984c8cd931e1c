/* A day of the almanac, and the moments of it that are worth a picture. */
#ifndef ES_QUERY_PLANNING_MOMENTS_H
#define ES_QUERY_PLANNING_MOMENTS_H

#include "query/almanac/day.h"
#include "query/planning/shot.h"

/* Finds `day`, whose two spans are given as seconds from `start`. May be ES_PENDING. */
es_status es_question_find_day(const es_question *question, es_instant start, es_span day_span,
                               es_span night_span, es_day *day, es_error *error);

typedef struct es_moment {
    const char *key;
    double seconds;
    es_shot shot;
} es_moment;

enum { ES_MOST_MOMENTS = 16 };

/* Those that happen, in order. `object_name` must outlive them. Returns how many there are. */
int es_day_moments(const es_day *day, const char *object_name, es_moment moments[ES_MOST_MOMENTS]);

#endif
