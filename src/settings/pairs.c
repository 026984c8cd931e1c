#include "settings/pairs.h"

#include <stdlib.h>
#include <string.h>

#include "base/grow.h"

es_status es_pairs_add(es_pairs *pairs, const char *name, const char *value, es_error *error) {
    es_pair *items = es_grow(pairs->items, &pairs->capacity, pairs->count + 1, sizeof *items);
    if (!items) return es_out_of_memory(error);
    pairs->items = items;
    const size_t name_size = strlen(name) + 1, value_size = strlen(value) + 1;
    char *text = malloc(name_size + value_size);
    if (!text) return es_out_of_memory(error);
    memcpy(text, name, name_size);
    memcpy(text + name_size, value, value_size);
    pairs->items[pairs->count++] = (es_pair){text, text + name_size};
    return ES_OK;
}

void es_pairs_release(es_pairs *pairs) {
    for (int i = 0; i < pairs->count; i++) free(pairs->items[i].name);
    free(pairs->items);
    *pairs = (es_pairs){0};
}

es_status es_pairs_apply(const es_pairs *pairs, es_request *request, es_error *error) {
    for (int i = 0; i < pairs->count; i++)
        ES_TRY(es_request_set(request, pairs->items[i].name, pairs->items[i].value, error));
    return ES_OK;
}
