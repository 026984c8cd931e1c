/* Daylight as JSON. */
#ifndef ES_DAYLIGHT_REPORT_H
#define ES_DAYLIGHT_REPORT_H

#include "base/json.h"
#include "earthshine/sky.h"
#include "rig/observatory.h"

/* NULL when out of memory. */
cJSON *es_daylight_json(const es_daylight *daylight, const es_observatory *observatory);

void es_json_add_triple(cJSON *object, const char *key, double first, double second, double third);

#endif
