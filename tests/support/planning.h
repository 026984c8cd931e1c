/* Questions put through the public API. They are JSON with ' for its quotation marks. */
#ifndef TESTS_SUPPORT_PLANNING_H
#define TESTS_SUPPORT_PLANNING_H

#include <cjson/cJSON.h>

#include "earthshine/almanac.h"

typedef es_status test_asker(const es_world *world, const char *question, char **answer, es_error *error);

/* Expects success. The answer lasts until the next call. */
const cJSON *answer_to(test_asker *ask, const char *format, ...) __attribute__((format(printf, 2, 3)));
void expect_question_refused(test_asker *ask, const char *question, const char *word);

/* From an ISO 8601 stamp to the one under `key`. */
double seconds_from(const char *stamp, const cJSON *object, const char *key);
#define expect_time(object, key, stamp, tolerance_s)                                                         \
    expect_near(seconds_from(stamp, object, key), 0, tolerance_s)
#define expect_null(object, key) assert_true(cJSON_IsNull(cJSON_GetObjectItem(object, key)))

/* How far an object is from the middle of the picture that a link opens, as a share of half its height. */
double off_centre(const char *link, const char *name);

#endif
