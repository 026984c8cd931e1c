/* Names and values as text, in the order given: what a link or a picture's JSON is read into. */
#ifndef ES_SETTINGS_PAIRS_H
#define ES_SETTINGS_PAIRS_H

#include "settings/request.h"

typedef struct es_pair {
    char *name; /* owns the value's text too */
    const char *value;
} es_pair;

/* Zero is an empty one. */
typedef struct es_pairs {
    int count, capacity;
    es_pair *items;
} es_pairs;

/* Copies both texts. */
es_status es_pairs_add(es_pairs *pairs, const char *name, const char *value, es_error *error);
void es_pairs_release(es_pairs *pairs);

/* Sets the field that each names. */
es_status es_pairs_apply(const es_pairs *pairs, es_request *request, es_error *error);

#endif
