/* What several commands put in their JSON. */
#ifndef ES_CLI_JSON_H
#define ES_CLI_JSON_H

#include <cjson/cJSON.h>

#include "earthshine/sky.h"

void json_add_triple(cJSON *object, const char *key, double first, double second, double third);

/* Indented text for the caller to free, or NULL when out of memory. Numbers are the shortest that read back
 * exactly, and null where not finite. It deletes `json`, which may be NULL. */
char *json_finish(cJSON *json);

/* What `sky` prints, and an HDRI's JSON begins with. */
cJSON *json_of_daylight(const es_daylight *daylight, const char *utc);

#endif
