/* The query of a URL, to and from pairs of text. */
#ifndef ES_SETTINGS_LINK_H
#define ES_SETTINGS_LINK_H

#include "settings/pairs.h"

/* Adds to `pairs` from a whole URL, or its query with or without the "?". */
es_status es_link_read(const char *link, es_pairs *pairs, es_error *error);

/* "?key=value&...", which the caller frees. NULL when out of memory. */
char *es_link_write(const es_pairs *pairs);

#endif
