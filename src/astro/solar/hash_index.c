#include "astro/solar/hash_index.h"

#include "base/grow.h"

static int *head_of(const es_hash_index *index, uint32_t hash) {
    return &index->heads[hash & (uint32_t)(index->head_count - 1)];
}

bool es_hash_index_reserve(es_hash_index *index, int more) {
    const int count = index->count, wanted = count + more;
    struct es_hash_entry *entries = es_grow(index->entries, &index->capacity, wanted, sizeof *entries);
    if (!entries) return false;
    index->entries = entries;
    if (index->heads && wanted <= index->head_count) return true;

    int head_count = 256;
    while (head_count < wanted) head_count *= 2;
    int *heads = calloc((size_t)head_count, sizeof *heads);
    if (!heads) return false;
    free(index->heads);
    index->heads = heads, index->head_count = head_count, index->count = 0;
    for (int i = 0; i < count; i++) es_hash_index_add(index, entries[i].hash, entries[i].value);
    return true;
}

void es_hash_index_add(es_hash_index *index, uint32_t hash, int value) {
    int *head = head_of(index, hash);
    index->entries[index->count++] = (struct es_hash_entry){hash, value, *head};
    *head = index->count;
}

void es_hash_index_release(es_hash_index *index) {
    free(index->entries);
    free(index->heads);
    *index = (es_hash_index){0};
}

bool es_hash_index_next(const es_hash_index *index, uint32_t hash, int *cursor, int *value) {
    if (!index->count) return false;
    int at = *cursor ? index->entries[*cursor - 1].next : *head_of(index, hash);
    while (at && index->entries[at - 1].hash != hash) at = index->entries[at - 1].next;
    if (at) *cursor = at, *value = index->entries[at - 1].value;
    return at != 0;
}
