/* A picture of what an answer names, and its link. */
#ifndef ES_QUERY_PLANNING_PICTURE_PLAN_H
#define ES_QUERY_PLANNING_PICTURE_PLAN_H

#include "query/planning/question.h"

typedef struct es_picture_plan {
    const char *label;
    es_instant at;
    const es_place *elsewhere; /* NULL for the question's site */
    es_object object, other;   /* the camera points between them; they may be the same */
    /* With this, `elsewhere` is exact and has the ground's elevation, and the camera points `toward`. */
    bool is_surveyed;
    es_horizontal toward;
    double fov_deg;    /* vertical; the question's own lens wins */
    bool with_horizon; /* keep it a fifth of the way up, for as long as the object fits */
    bool follows;      /* the object stays in the middle as time runs */
    es_mode mode;      /* unless the question gives one */
} es_picture_plan;

/* The lens that its link has. */
double es_plan_focal_mm(const es_question *question, const es_picture_plan *plan);

/* The caller frees `*link`. May be ES_PENDING. */
es_status es_plan_link(const es_question *question, const es_picture_plan *plan, char **link,
                       es_error *error);

#endif
