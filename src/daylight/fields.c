#include "daylight/fields.h"

#include <string.h>

bool es_environments_differ(const es_environment *a, const es_environment *b) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        const size_t at = field->offset - offsetof(es_settings, environment);
        if (ES_FIELD_WITHIN(field, environment) &&
            memcmp((const char *)a + at, (const char *)b + at, field->size) != 0)
            return true;
    }
    return false;
}
