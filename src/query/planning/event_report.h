/* An event in words, with the picture that shows it. */
#ifndef ES_QUERY_PLANNING_EVENT_REPORT_H
#define ES_QUERY_PLANNING_EVENT_REPORT_H

#include "query/events/kinds.h"
#include "query/planning/picture_plan.h"

/* Its plan points into it, and into the event. */
typedef struct es_event_report {
    es_event_words words;
    int day_number; /* of the peak, on the site's clock */
    double refracted_altitude;
    es_picture_plan plan;
} es_event_report;

es_status es_event_describe(const es_question *question, const es_event *event, es_event_report *report,
                            es_error *error);

#endif
