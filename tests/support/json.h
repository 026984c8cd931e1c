/* Writing JSON in a test's source, and finding things in an answer. */
#ifndef TESTS_SUPPORT_JSON_H
#define TESTS_SUPPORT_JSON_H

#include <cjson/cJSON.h>

/* Single quotes stand for double ones. It lasts until the next call. */
const char *quoted(const char *text);

/* Must be JSON. It lasts until the next call. */
const cJSON *parsed(const char *text);

/* By a path such as "days/0/sunset"; NULL if there is none. */
const cJSON *json_at(const cJSON *json, const char *path);

/* The first object of a list whose `key` is `text`, or NULL. */
const cJSON *listed(const cJSON *list, const char *key, const char *text);

#endif
