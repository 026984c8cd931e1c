/* Where a question's object is, at its time. With no site it is seen from the centre of the picture's
 * subject. */
#ifndef ES_QUERY_PLANNING_WHERE_H
#define ES_QUERY_PLANNING_WHERE_H

#include "earthshine/almanac.h"
#include "query/planning/picture_plan.h"

typedef struct es_whereabouts {
    char address[ES_ADDRESS_TEXT];
    int day_number;   /* on the site's clock */
    es_location site; /* all NAN with none */
    es_position position;
    bool has_picture; /* only from a site on the Earth */
    es_picture_plan plan;
} es_whereabouts;

/* May be ES_PENDING. */
es_status es_whereabouts_find(const es_question *question, es_whereabouts *found, es_error *error);

#endif
