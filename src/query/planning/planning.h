/* A planner's questions, asked and answered in JSON. docs/planning.md lists the keys of both.
 *
 * A question is an object of es_question_fields and of picture fields such as site, zone, height and time.
 * `from`, which may be NULL, supplies the picture fields that it leaves out. The caller deletes the answer.
 * Each may be ES_PENDING. */
#ifndef ES_QUERY_PLANNING_PLANNING_H
#define ES_QUERY_PLANNING_PLANNING_H

#include "base/json.h"
#include "rig/observatory.h"

enum { ES_MOST_ALMANAC_DAYS = 3660, ES_MOST_EVENT_YEARS = 1000, ES_MOST_ALIGNMENT_YEARS = 100 };

extern const es_field es_question_fields[];
extern const int es_question_field_count;

typedef es_status es_planner(const es_world *world, const es_observatory *from, const cJSON *question,
                             cJSON **answer, es_error *error);

/* Where `object` is at `time`. With no site it is seen from the centre of the picture's subject. */
es_planner es_plan_where;
/* One day as an object, or with `to` or `days` a list of them. */
es_planner es_plan_almanac;
/* A list, from `from` to `to`; by default the year from the picture's time. */
es_planner es_plan_events;
/* The night that begins on `date`, or that holds the picture's time, as what a chart needs. */
es_planner es_plan_night;

#endif
