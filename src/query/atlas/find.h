/* Forgiving search over every designation, body and city. */
#ifndef ES_QUERY_ATLAS_FIND_H
#define ES_QUERY_ATLAS_FIND_H

#include "earthshine/atlas.h"
#include "places/cities.h"
#include "query/atlas/entry.h"

typedef struct es_match {
    es_entry entry;
    char detail[ES_CITY_TEXT];  /* a body's parent, a star's second name, a type, or a city's region */
    char matched[ES_CITY_TEXT]; /* the name that fitted */
    bool marked[ES_CITY_TEXT];  /* which of its characters did; never the last */
    bool is_city;               /* it then has the Earth's address, and the next two */
    es_city city;
    char site[ES_CITY_TEXT]; /* a landmark on the Earth has one too */
    es_feature feature;      /* its `object.feature` is 0 for anything else */
} es_match;

typedef struct es_matches {
    int count;
    es_match each[ES_MOST_MATCHES];
} es_matches;

/* At most `most`, the best first. `here` names the world and the seed, and its own bodies are searched too.
 * May be ES_PENDING. */
es_status es_find(const es_system *here, const char *text, es_find_among among, int most, es_matches *matches,
                  es_error *error);

#endif
