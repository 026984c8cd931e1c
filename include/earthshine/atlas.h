/* Finding things, reading their records, and surveying the neighbourhood. Answers are the JSON that `find`,
 * `info` and `survey` print; docs/worlds.md describes it. Any call with a status may be ES_PENDING. */
#ifndef EARTHSHINE_ATLAS_H
#define EARTHSHINE_ATLAS_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list of the objects and cities that best fit some typed text. `most` is from 1 to 50. */
ES_API es_status es_view_find(es_view *view, const char *text, int most, const char **matches,
                              es_error *error);

/* The record of a name or an address, or with NULL of the view's subject, at the view's time. */
ES_API es_status es_view_record(es_view *view, const char *name, const char **record, es_error *error);

/* Generates and tests the systems in a radius, the nearest first. To stop one, stop stepping it. */
typedef struct es_survey es_survey;

/* `clauses` is a JSON object: {"radius": 50, "star": "G,K", "sea": true}. The world must outlive the survey.
 */
ES_API es_status es_survey_open(const es_world *world, const char *clauses, es_survey **survey,
                                es_error *error);
/* Accepts NULL. */
ES_API void es_survey_close(es_survey *survey);

/* Examines up to `systems` more, on all cores. False once none is left. */
ES_API bool es_survey_step(es_survey *survey, int systems);

/* JSON: the counts so far, and the nearest matches from `first_row` on. Later steps only append rows. The
 * text lasts until the next call on the survey, and is NULL when out of memory. */
ES_API const char *es_survey_report(es_survey *survey, int first_row);

#ifdef __cplusplus
}
#endif

#endif
