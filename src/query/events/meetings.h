/* The kinds that one walk through the days finds together: eclipses, transits, occultations, conjunctions,
 * oppositions and the Moon's phases. */
#ifndef ES_QUERY_EVENTS_MEETINGS_H
#define ES_QUERY_EVENTS_MEETINGS_H

#include "query/events/kinds.h"

es_status es_meetings_find(const es_event_search *search, es_events *events, es_error *error);

#endif
