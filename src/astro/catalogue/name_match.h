/* Which star or deep-sky object a listed name means. */
#ifndef ES_ASTRO_CATALOGUE_NAME_MATCH_H
#define ES_ASTRO_CATALOGUE_NAME_MATCH_H

#include "astro/pack.h"
#include "astro/system.h"
#include "base/text/fold.h"

enum { ES_MOST_NAME_MATCHES = 4 };

/* The objects that have a name, the one that is meant first. */
typedef struct es_name_match {
    int count;
    struct es_name_bearer {
        es_system_id id;
        double score; /* the lowest is the best */
    } each[ES_MOST_NAME_MATCHES];
    bool same_case; /* the first has the name just as it was typed */
} es_name_match;

/* `key` is `text` folded, or that reworded. The words of a name may come in any order, but not those of a
 * designation, which is a name with a number or a lone letter. May be ES_PENDING. */
es_status es_names_match(const es_pack *pack, const char *text, const char *key, es_name_match *match,
                         es_error *error);

/* The same for a name without its last word: "Horsehead", "Sombrero". */
es_status es_names_match_short(const es_pack *pack, const char *key, es_name_match *match, es_error *error);

/* The key as the catalogues would have it, where its first word is another in common use: "Messier 31", "C
 * 14", "Sharpless 155", "the Pleiades". False if it has none. */
bool es_reworded(const char *key, es_key *other);

#endif
