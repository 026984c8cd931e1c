/* The rows of the field table that describe the environment. */
#ifndef ES_DAY_FIELDS_H
#define ES_DAY_FIELDS_H

#include "observatory/fields.h"

bool es_field_is_environment(const es_field *field);
bool es_environments_differ(const es_environment *a, const es_environment *b);

#endif
