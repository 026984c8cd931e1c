/* A survey's question. ES_SURVEY_CLAUSES lists its keys. */
#ifndef ES_QUERY_ATLAS_CLAUSES_H
#define ES_QUERY_ATLAS_CLAUSES_H

#include "query/atlas/traits.h"

enum { ES_CLAUSE_TEXT = 256 };

typedef enum es_wish { ES_EITHER, ES_WITH, ES_WITHOUT } es_wish;

typedef struct es_clauses {
    double radius_ly;
    char from[ES_CLAUSE_TEXT];
    int seed;      /* -1 for the world's */
    int generator; /* 0 for the world's */
    /* Of every `parts` systems, only the one numbered `part`: for hosts that share a survey among workers. */
    int part, parts;
    unsigned stars, classes, kinds; /* a bit for each that passes; none lets all pass */
    int fewest_moons, most_moons;
    es_wish air, sea, rings, habitable, landable;
} es_clauses;

/* All pass, and there is no radius yet. */
es_clauses es_clauses_none(void);
/* From text as it is typed, shorter than ES_CLAUSE_TEXT. */
es_status es_clauses_set(es_clauses *clauses, const char *key, const char *text, es_error *error);
/* Whether they make a whole question. */
es_status es_clauses_check(const es_clauses *clauses, es_error *error);

bool es_star_passes(const es_clauses *clauses, const es_star_physics *star);
bool es_body_passes(const es_clauses *clauses, const es_system *system, int body,
                    const es_star_physics *star);

#endif
