/* Writes a file in the layout of astro/catalogue/format.h. */
#ifndef BAKE_TABLE_WRITER_H
#define BAKE_TABLE_WRITER_H

#include "astro/catalogue/format.h"
#include "bake.h"

typedef struct growing {
    char *bytes;
    size_t size, room;
} growing;

/* Adds `size` zeroed bytes and returns them. Earlier pointers into it no longer hold. */
void *growing_add(growing *array, size_t size);

/* Start it as {.row_size = ...}, with a group size if it has groups. */
typedef struct table_writer {
    uint32_t group_size, row_size;
    growing groups, rows, text;
} table_writer;

/* The offset of a copy of `text`. */
uint32_t table_add_text(table_writer *table, const char *text);

/* Frees it too. */
void table_write(table_writer *table, const char *name, bake_when when);

/* A member's text; empty if it is missing or not text. */
const char *json_member_text(const cJSON *object, const char *key);

#endif
