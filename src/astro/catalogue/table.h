/* Reads a file of the layout in format.h. */
#ifndef ES_ASTRO_CATALOGUE_TABLE_H
#define ES_ASTRO_CATALOGUE_TABLE_H

#include "astro/catalogue/format.h"
#include "astro/pack.h"

typedef struct es_table {
    const void *groups, *rows;
    const char *text;
    uint32_t group_count, row_count, text_size;
} es_table;

/* The sizes are those that the caller expects; `group_size` is 0 for a file without groups. */
es_status es_table_read(const es_pack *pack, const char *file, size_t group_size, size_t row_size,
                        es_table *table, es_error *error);

static inline const char *es_table_text(const es_table *table, uint32_t offset) {
    return table->text + (offset < table->text_size ? offset : 0);
}

/* For rows that begin with a uint64_t and are sorted by it: the first that has `id`, or NULL. */
const void *es_table_find(const es_table *table, size_t row_size, uint64_t id);

#endif
