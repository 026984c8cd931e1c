/* The rows of the field table that describe the environment. */
#ifndef ES_DAYLIGHT_FIELDS_H
#define ES_DAYLIGHT_FIELDS_H

#include "settings/fields.h"

bool es_environments_differ(const es_environment *a, const es_environment *b);

#endif
