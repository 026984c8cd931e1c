/* From a question to the search that it asks for. */
#ifndef ES_QUERY_PLANNING_EVENT_SEARCH_H
#define ES_QUERY_PLANNING_EVENT_SEARCH_H

#include "query/events/kinds.h"
#include "query/planning/question.h"

es_status es_event_search_of(es_question *question, es_event_search *search, es_error *error);

#endif
