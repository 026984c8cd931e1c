/* What is worth seeing in one night from a question's site, under its own sky. */
#ifndef ES_QUERY_PLANNING_TONIGHT_TONIGHT_H
#define ES_QUERY_PLANNING_TONIGHT_TONIGHT_H

#include "query/planning/picture_plan.h"
#include "query/planning/tonight/eyesight.h"

typedef struct es_showpiece {
    char name[ES_LABEL_TEXT];
    const char *kind; /* "moon", "planet", "comet", "meteor_shower", "deep_sky", or a kind of event */
    char summary[ES_LABEL_TEXT];
    es_aid aid;             /* the least that shows it at its best */
    es_instant from, until; /* the stretch round its best in which it can be seen */
    es_horizontal toward;   /* at its best, without air */
    double vmag;            /* NAN where it means nothing */
    double worth;           /* a matter of taste, on which a total eclipse has 100 */
    es_picture_plan plan;   /* which has its object and its best time, and no label */
} es_showpiece;

typedef struct es_tonight {
    int day_number; /* on which the night begins */
    int count, capacity;
    es_showpiece *each; /* the caller frees it, whatever the status */
} es_tonight;

/* Best first. Of each kind there are only the best few, unless the question has `all`. May be ES_PENDING. */
es_status es_tonight_find(es_question *question, es_tonight *tonight, es_error *error);

#endif
