/* The query of a URL, to and from a flat JSON object of text. */
#ifndef ES_SETTINGS_LINK_H
#define ES_SETTINGS_LINK_H

#include "base/json.h"

/* Takes a whole URL, or its query with or without the "?". The caller deletes `*pairs`. */
es_status es_link_read(const char *link, cJSON **pairs, es_error *error);

/* "?key=value&...", which the caller frees. NULL when out of memory. */
char *es_link_write(const cJSON *pairs);

#endif
