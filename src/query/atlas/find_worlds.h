/* The part of a search that looks among other stars' planets and companions. */
#ifndef ES_QUERY_ATLAS_FIND_WORLDS_H
#define ES_QUERY_ATLAS_FIND_WORLDS_H

#include "astro/ranking.h"

/* Call it once the catalogue has been ranked. It adds the worlds that the terms name through their star or by
 * a proper name, and the discovered planets of the best star. May be ES_PENDING. */
es_status es_rank_worlds(es_ranking *ranking, const es_system *here, const es_terms *terms, es_error *error);

#endif
