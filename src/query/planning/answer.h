/* The parts that answers are made of. A part that cannot be allocated is left out. */
#ifndef ES_QUERY_PLANNING_ANSWER_H
#define ES_QUERY_PLANNING_ANSWER_H

#include "query/planning/question.h"

/* A new object at the end of a list; NULL, which the others accept, if there is no memory. */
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

#endif
