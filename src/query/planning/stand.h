/* "Where do I stand?": from the question to its search, and from each answer to its words and its picture. */
#ifndef ES_QUERY_PLANNING_STAND_H
#define ES_QUERY_PLANNING_STAND_H

#include "query/planning/picture_plan.h"
#include "query/standing/standing.h"

enum { ES_MOST_STANDING_YEARS = 2 };

/* The search points into it, so it stays where it was begun. */
typedef struct es_standing_question {
    const es_question *question;
    es_standing_search search;
    es_terrain earth;
    es_place near;
    bool has_real_heights; /* and not only the coarse built-in ones */
} es_standing_question;

/* It moves the question's site to the landmark, whose clock the dates are on. May be ES_PENDING. */
es_status es_standing_begin(es_question *question, es_standing_question *asked, es_error *error);

const char *es_standing_landmark(const es_standing_question *asked);

typedef struct es_standing_words {
    char title[ES_LABEL_TEXT]; /* "The Moon rises on Eiffel Tower" */
    char name[ES_LABEL_TEXT];  /* "Moonrise 2026-05-01 21:14", for a map */
    char summary[ES_LABEL_TEXT];
} es_standing_words;

es_standing_words es_standing_describe(const es_standing_question *asked, const es_standing *standing);

/* It frames the disc and as much of the landmark as shows. It points into `standing`, and keeps `label`. */
es_picture_plan es_standing_plan(const es_standing_question *asked, const es_standing *standing,
                                 const char *label);

#endif
