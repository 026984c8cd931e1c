/* A survey's question. clauses.def lists its keys. */
#ifndef ES_QUERY_ATLAS_CLAUSES_H
#define ES_QUERY_ATLAS_CLAUSES_H

#include "query/atlas/traits.h"

typedef enum es_wish { ES_EITHER, ES_WITH, ES_WITHOUT } es_wish;

typedef struct es_clauses {
    double radius_ly;
    const char *from; /* in the JSON that was read; NULL for the Sun */
    int seed;         /* -1 for the world's */
    /* Of every `parts` systems, only the one numbered `part`: for hosts that share a survey among workers. */
    int part, parts;
    unsigned stars, classes, kinds; /* a bit for each that passes; none lets all pass */
    int fewest_moons, most_moons;
    es_wish air, sea, rings, habitable, landable;
} es_clauses;

/* Values are text, numbers, booleans or lists of text. A null is as if it were left out. */
es_status es_clauses_read(const cJSON *json, es_clauses *clauses, es_error *error);

bool es_star_passes(const es_clauses *clauses, const es_star_physics *star);
bool es_body_passes(const es_clauses *clauses, const es_system *system, int body,
                    const es_star_physics *star);

#endif
