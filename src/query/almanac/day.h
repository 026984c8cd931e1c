/* A day and a night at one place: what is up when, the twilights, and the dark. Times are seconds from the
 * watch's instant. */
#ifndef ES_QUERY_ALMANAC_DAY_H
#define ES_QUERY_ALMANAC_DAY_H

#include "query/almanac/passage.h"

/* The Sun's airless altitudes that bound the twilights and the photographer's hours. The blue hour runs from
 * the civil level to the blue one, and the golden hour from there to the golden one. */
typedef enum es_sun_level {
    ES_LEVEL_ASTRONOMICAL, /* -18 degrees */
    ES_LEVEL_NAUTICAL,     /* -12 */
    ES_LEVEL_CIVIL,        /* -6 */
    ES_LEVEL_BLUE,         /* -4 */
    ES_LEVEL_GOLDEN,       /* +6 */
    ES_SUN_LEVELS
} es_sun_level;

typedef enum es_day_role { ES_DAY_SUN, ES_DAY_MOON, ES_DAY_CENTRE, ES_DAY_OBJECT, ES_DAY_ROLES } es_day_role;

typedef struct es_course {
    es_passage passage;
    es_spans up;
    es_spans window; /* of the night: up, high enough, and in moonless darkness */
} es_course;

typedef struct es_day {
    /* Given. */
    es_watch watch;
    es_horizon horizon;
    es_span day, night;
    double least_altitude; /* for the windows */
    int course_count;
    es_object objects[ES_DAY_ROLES];

    /* Found. */
    es_course courses[ES_DAY_ROLES];
    es_spans sun_above[ES_SUN_LEVELS];
    es_spans darkness, moonless; /* of the night: the Sun under -18 degrees, and the Moon down too */
} es_day;

/* May be ES_PENDING while a star is on its way. */
es_status es_day_find(es_day *day, es_error *error);

#endif
