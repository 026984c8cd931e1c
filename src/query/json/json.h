/* The edge of src/query: questions are read from JSON here, and typed results are written to it. The user
 * docs list the keys. The caller deletes each answer. Any call with a status may be ES_PENDING. */
#ifndef ES_QUERY_JSON_JSON_H
#define ES_QUERY_JSON_JSON_H

#include "base/json.h"
#include "earthshine/atlas.h"
#include "query/atlas/navigator.h"
#include "query/planning/picture_plan.h"

/* A question is an object of es_question_fields and of picture fields such as site, zone, height and time.
 * `from`, which may be NULL, supplies the picture fields that it leaves out. */
typedef es_status es_planner(const es_world *world, const es_observatory *from, const cJSON *question,
                             cJSON **answer, es_error *error);

es_planner es_plan_where;
es_planner es_plan_site;
/* One day as an object, or with `to` or `days` a list of them. */
es_planner es_plan_almanac;
/* A list, from `from` to `to`; by default the year from the picture's time. */
es_planner es_plan_events;
/* A list of spots, or with `map` an object whose `text` is that file. */
es_planner es_plan_stand;
/* A list of what is worth seeing in one night, best first. */
es_planner es_plan_tonight;
/* A night from noon to noon, as a chart needs it. Places along it are shares of its length. */
es_planner es_plan_night;

/* Each of these is the typed call of the same name in query/atlas. */
es_status es_find_json(const es_system *here, const char *text, es_find_among among, int most, cJSON **list,
                       es_error *error);
es_status es_record_json(const es_world *world, es_seed seed, es_object object, es_instant at, cJSON **json,
                         es_error *error);
es_status es_tour_json(const es_system *system, es_instant at, cJSON **stops, es_error *error);
/* `toggled` is a list of addresses, or NULL. */
es_status es_navigator_rows_json(es_navigator navigator, const cJSON *toggled, cJSON **rows, es_error *error);
es_status es_navigator_rail_json(es_navigator navigator, cJSON **stars, es_error *error);

/* A clause's value is text, a number, a truth value or a list of text. A null is as if it were left out. */
es_status es_survey_begin(const es_world *world, const cJSON *json, es_survey **survey, es_error *error);
/* The counts so far, with at most `most_rows` from `first_row` on. */
cJSON *es_survey_json(const es_survey *survey, int first_row, int most_rows);
/* A whole survey in one call. */
es_status es_survey_run(const es_world *world, const cJSON *clauses, int most_rows, cJSON **result,
                        es_error *error);

/* A planner's question and answer as text, which the caller frees. */
es_status es_plan_text(es_planner *planner, const es_world *world, const es_observatory *from,
                       const char *question, char **answer, es_error *error);

/* The rest is for the files of this folder. */

/* Prints and deletes an answer. */
es_status es_answer_finish(cJSON *json, char **text, es_error *error);

typedef es_status es_answerer(es_question *question, cJSON **answer, es_error *error);

/* Reads the question and calls `answerer`, whose answer it deletes on failure. With `on_earth`, a site in the
 * question is on the Earth whatever `from` shows. */
es_status es_question_ask(es_answerer *answerer, bool on_earth, const es_world *world,
                          const es_observatory *from, const cJSON *asked, cJSON **answer, es_error *error);

/* A new object at the end of a list; NULL if there is no memory. The others accept that, and leave out a part
 * that cannot be allocated. */
cJSON *es_answer_row(cJSON *list);

/* Null for NAN. */
void es_answer_number(cJSON *object, const char *key, double value, int decimals);
void es_answer_degrees(cJSON *object, const char *key, double radians);
/* Null for NULL. */
void es_answer_text(cJSON *object, const char *key, const char *text);

void es_answer_utc(cJSON *object, const char *key, es_instant at);
/* On the zone's clock, with its offset; with no zone, in UTC. */
void es_answer_local(const es_question *question, cJSON *object, const char *key, es_instant at);

/* `zone`, and for a day before 1583 `calendar`, which gives its date on both calendars. */
void es_answer_clock(const es_question *question, cJSON *object, int day_number);

es_status es_answer_link(const es_question *question, cJSON *object, const char *key,
                         const es_picture_plan *plan, es_error *error);

#endif
