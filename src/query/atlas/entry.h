/* How any list or record names an object. */
#ifndef ES_QUERY_ATLAS_ENTRY_H
#define ES_QUERY_ATLAS_ENTRY_H

#include "astro/features/features.h"

typedef struct es_entry {
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT];
    const char *kind; /* a body's, or "deep-sky", "feature" or "city" */
    bool projected;
    bool discovered; /* another star's planet that is real, though its looks are projected */
} es_entry;

es_entry es_entry_of_body(const es_system *system, int body);
es_entry es_entry_of_feature(const es_system *sol, const es_feature *feature);

/* Of a star or a deep-sky object, without opening its system. May be ES_PENDING. */
es_status es_entry_of_far(const es_world *world, es_system_id id, es_entry *entry, es_error *error);

#endif
