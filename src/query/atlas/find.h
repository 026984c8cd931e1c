/* Forgiving search over every designation, body and city. */
#ifndef ES_QUERY_ATLAS_FIND_H
#define ES_QUERY_ATLAS_FIND_H

#include <cjson/cJSON.h>

#include "astro/ranking.h"

typedef enum es_find_among { ES_FIND_OBJECTS = 1, ES_FIND_CITIES = 2, ES_FIND_ALL = 3 } es_find_among;

/* A list of at most `most` (1 to ES_MOST_RANKED), the best first: {name, address, kind, projected, detail,
 * matched, marks}, where `marks` are the [start, end) ranges of the characters of `matched` that fitted. A
 * city has the Earth's address, and `site`, `zone`, `latitude_deg` and `longitude_deg` besides. `here` names
 * the world and the seed, and its own bodies are searched too. May be ES_PENDING. */
es_status es_find(const es_system *here, const char *text, es_find_among among, int most, cJSON **matches,
                  es_error *error);

#endif
