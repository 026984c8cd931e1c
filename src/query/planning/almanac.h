/* The days that a question asks about, found one at a time. */
#ifndef ES_QUERY_PLANNING_ALMANAC_H
#define ES_QUERY_PLANNING_ALMANAC_H

#include "query/almanac/lunation.h"
#include "query/planning/day_pictures.h"

/* Large: keep it off the stack, and start it zeroed. It serves for one day after another. */
typedef struct es_almanac_day {
    int day_number;
    es_day day;
    es_moments moments;
    es_moon_phase moon_phase;
    double moon_lit; /* at the day's middle */
    es_day_pictures pictures;
} es_almanac_day;

typedef struct es_almanac {
    const es_question *question;
    bool by_date; /* local days from `first_day`, or else 24 hours at a time from `start` */
    int first_day;
    es_instant start;
    int count;
    bool is_list; /* several days were asked for, even if they come to one */
} es_almanac;

es_status es_almanac_begin(es_question *question, es_almanac *almanac, es_error *error);

/* `index` runs up to the count. `*exists` is false for a date that the zone left out when it crossed the date
 * line. May be ES_PENDING. */
es_status es_almanac_get(const es_almanac *almanac, int index, es_almanac_day *found, bool *exists,
                         es_error *error);

enum { ES_NIGHT_STEPS = 288, ES_NIGHT_STEP_S = 300 };

/* The 24 hours from noon, for a chart. Large, as above. */
typedef struct es_night {
    es_almanac_day hours;
    double altitudes[ES_DAY_ROLES][ES_NIGHT_STEPS + 1]; /* as seen through the air */
} es_night;

/* The noon before a day's night. */
es_status es_night_noon(const es_question *q, int day_number, es_instant *noon, es_error *error);

/* Of the night that begins on the question's date, or else the one that holds its time. */
es_status es_night_begins(const es_question *q, int *day_number, es_instant *noon, es_error *error);

/* That night. May be ES_PENDING. */
es_status es_night_find(es_question *question, es_night *night, es_error *error);

#endif
