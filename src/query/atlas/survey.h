/* earthshine/atlas.h's survey, for callers that already speak cJSON. */
#ifndef ES_QUERY_ATLAS_SURVEY_H
#define ES_QUERY_ATLAS_SURVEY_H

#include <cjson/cJSON.h>

#include "earthshine/atlas.h"

enum { ES_MOST_SURVEY_ROWS = 1000 };

es_status es_survey_begin(const es_world *world, const cJSON *clauses, es_survey **survey, es_error *error);

/* {radius_ly, total, systems, complete, matches, nearest}, with at most `most_rows` from `first_row` on. */
cJSON *es_survey_json(const es_survey *survey, int first_row, int most_rows);

/* A whole survey in one call. */
es_status es_survey_run(const es_world *world, const cJSON *clauses, int most_rows, cJSON **result,
                        es_error *error);

#endif
