/* The link to a picture of what an answer names. */
#ifndef ES_QUERY_PLANNING_SHOT_H
#define ES_QUERY_PLANNING_SHOT_H

#include "query/planning/question.h"

typedef enum es_shot_light {
    ES_SHOT_METERED, /* Automatic */
    ES_SHOT_STARRY,  /* Enhanced */
} es_shot_light;

typedef struct es_shot {
    const char *label;
    es_instant at;
    const es_place *elsewhere; /* NULL for the question's site */
    es_object object, other;   /* the camera points between them; they may be the same */
    double fov_deg;            /* vertical; the question's own lens wins */
    bool with_horizon;         /* keep it a fifth of the way up, for as long as the object fits */
    es_shot_light light;
} es_shot;

/* Adds it to `object` under `key`. May be ES_PENDING. */
es_status es_shot_add_link(const es_question *question, const es_shot *shot, cJSON *object, const char *key,
                           es_error *error);

#endif
