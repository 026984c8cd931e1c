/* Which rows of the field table describe the environment. */
#ifndef ES_DAY_FIELDS_H
#define ES_DAY_FIELDS_H

#include "observatory/fields.h"

static inline bool es_field_is_environment(const es_field *field) {
    const size_t first = offsetof(es_settings, environment);
    return field->offset >= first && field->offset < first + sizeof(es_environment);
}

#endif
