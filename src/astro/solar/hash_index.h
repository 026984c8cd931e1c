/* From a hash to the values filed under it, of which there may be any number. The caller checks each, since
 * other keys may share a hash. */
#ifndef ES_ASTRO_SOLAR_HASH_INDEX_H
#define ES_ASTRO_SOLAR_HASH_INDEX_H

#include <stdbool.h>
#include <stdint.h>

/* Zero is an empty one. */
typedef struct es_hash_index {
    struct es_hash_entry {
        uint32_t hash;
        int value, next;
    } * entries;
    int count, capacity;
    int *heads; /* like `next`, these hold an entry's index plus one, or 0 */
    int head_count;
} es_hash_index;

/* Makes room for `more` additions. False when out of memory. */
bool es_hash_index_reserve(es_hash_index *index, int more);
void es_hash_index_add(es_hash_index *index, uint32_t hash, int value);
void es_hash_index_release(es_hash_index *index);

/* Gives each value in turn, the latest first, and then false. Start `*cursor` at 0. */
bool es_hash_index_next(const es_hash_index *index, uint32_t hash, int *cursor, int *value);

#endif
