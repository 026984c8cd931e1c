/* The objects whose names best fit some typed terms. */
#ifndef ES_ASTRO_RANKING_H
#define ES_ASTRO_RANKING_H

#include "astro/system.h"
#include "base/text/match.h"

enum { ES_MOST_RANKED = 50 };

typedef struct es_ranked {
    es_object object;
    int city;                   /* its index, in place of an object; else -1 */
    double score;               /* the lowest is the best */
    char matched[ES_NAME_TEXT]; /* the name that fitted */
} es_ranked;

/* Start it as {.most = N}. The best come first, and nothing comes twice. */
typedef struct es_ranking {
    int most, count;
    es_ranked best[ES_MOST_RANKED];
} es_ranking;

/* `rank` says how obscure the thing is, about as a magnitude does. */
static inline double es_ranking_score(int cost, double rank) {
    return cost + rank / 2 - (cost ? 0 : 20); /* no fame beats the very name */
}
static inline bool es_ranking_admits(const es_ranking *ranking, int cost, double rank) {
    return cost < ES_NO_MATCH && (ranking->count < ranking->most ||
                                  es_ranking_score(cost, rank) < ranking->best[ranking->count - 1].score);
}
/* What is not the very name must cost less than this to be admitted. */
static inline double es_ranking_cost_limit(const es_ranking *ranking, double rank) {
    return ranking->count < ranking->most ? ES_NO_MATCH / 2.0
                                          : ranking->best[ranking->count - 1].score - rank / 2;
}

/* `cost` is es_match_cost's. */
void es_ranking_offer(es_ranking *ranking, es_object object, int city, const char *matched, int cost,
                      double rank);

/* With its swarm, of which those that are ranked become full bodies. */
es_status es_rank_bodies(es_ranking *ranking, const es_system *system, const es_terms *terms,
                         es_error *error);

/* Stars and deep-sky objects. May be ES_PENDING. */
es_status es_rank_catalogue(es_ranking *ranking, const es_world *world, const es_terms *terms,
                            es_error *error);

#endif
