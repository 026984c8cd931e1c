/* A tour of a system that needs no model: its words are put together from the records. */
#ifndef ES_QUERY_ATLAS_TOUR_H
#define ES_QUERY_ATLAS_TOUR_H

#include "query/atlas/entry.h"

enum { ES_STOP_TEXT = 768, ES_MOST_TOUR_STOPS = 32 };

typedef struct es_tour_stop {
    es_entry entry;
    char words[ES_STOP_TEXT];
    int linger_s;
} es_tour_stop;

typedef struct es_tour {
    int count;
    es_tour_stop stops[ES_MOST_TOUR_STOPS];
} es_tour;

/* The star, then each planet outward, each followed by its most notable moon. May be ES_PENDING. */
es_status es_tour_of(const es_system *system, es_instant at, es_tour *tour, es_error *error);

#endif
