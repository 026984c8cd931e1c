/* cJSON with exact numbers, whatever locale the host program has set. */
#ifndef ES_BASE_JSON_H
#define ES_BASE_JSON_H

#include <stdbool.h>

#include <cjson/cJSON.h>

#include "base/number.h"
#include "earthshine/status.h"

/* One value and nothing after it. The message gives the line and column of a fault. */
es_status es_json_parse(const char *text, cJSON **json, es_error *error);

/* A number that reads back exactly, or null where it is not finite. For printing only. */
cJSON *es_json_number(double value);
void es_json_add_number(cJSON *object, const char *key, double value);
/* The same with `digits` significant ones. */
void es_json_add_rounded(cJSON *object, const char *key, double value, int digits);

/* A string, a number or a truth value as a field takes it, or NULL for anything else. `buffer` holds a
 * number. */
const char *es_json_scalar_text(const cJSON *value, char buffer[ES_NUMBER_TEXT]);

/* Deletes `json`, which may be NULL. The caller frees the text, which is NULL when out of memory. */
char *es_json_finish(cJSON *json, bool indented);

#endif
