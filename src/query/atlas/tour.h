/* A tour of a system that needs no model: its words are put together from the records. */
#ifndef ES_QUERY_ATLAS_TOUR_H
#define ES_QUERY_ATLAS_TOUR_H

#include <cjson/cJSON.h>

#include "astro/system.h"

/* A list of {name, address, words, linger_s}: the star, then each planet outward, each followed by its most
 * notable moon. May be ES_PENDING. */
es_status es_plain_tour(const es_system *system, es_instant at, cJSON **stops, es_error *error);

#endif
