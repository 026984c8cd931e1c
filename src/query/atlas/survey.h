/* Inside earthshine/atlas.h's survey. */
#ifndef ES_QUERY_ATLAS_SURVEY_H
#define ES_QUERY_ATLAS_SURVEY_H

#include "earthshine/atlas.h"
#include "query/atlas/clauses.h"
#include "query/atlas/entry.h"
#include "query/atlas/neighbourhood.h"

enum { ES_SYSTEMS_A_ROUND = 16384 };

struct es_survey {
    es_clauses clauses;
    es_neighbourhood neighbourhood;
    int total, examined; /* of this part's systems */
    int64_t matches;
    int row_count;
    struct {
        int neighbour, body;
    } rows[ES_MOST_SURVEY_ROWS];
    int round;                           /* how many systems are being examined */
    uint16_t passed[ES_SYSTEMS_A_ROUND]; /* how many bodies of each passed */
    char *report;                        /* the last that es_survey_report gave */
};

/* May be ES_PENDING. */
es_status es_survey_of(const es_world *world, const es_clauses *clauses, es_survey **survey, es_error *error);

typedef struct es_survey_row {
    es_entry entry;
    const char *class;
    char spectral[ES_NAME_TEXT]; /* its star's type */
    double distance_ly, pressure_pa;
    double radius_m, temperature_k; /* NAN where unknown */
    int moons;
    bool air, sea, rings, habitable, landable;
} es_survey_row;

typedef void es_survey_visitor(void *user, const es_survey_row *row);

/* Visits up to `most` of the matches so far, the nearest first, from `first` on. */
void es_survey_rows(const es_survey *survey, int first, int most, es_survey_visitor *visit, void *user);

#endif
