/* Every comet and asteroid that is to be listed, once, with all of its published sets of elements. */
#ifndef BAKE_MINOR_BODIES_GATHERED_H
#define BAKE_MINOR_BODIES_GATHERED_H

#include "astro/solar/solar.h"
#include "table_writer.h"

enum { MOST_SETS = 10 };

typedef struct gathered_body {
    char name[ES_NAME_TEXT], other_name[ES_NAME_TEXT];
    es_listed_row row; /* but for its names and sets */
    es_element_set sets[MOST_SETS];
    int set_count; /* leaves room for one more */
} gathered_body;

typedef struct gathered {
    gathered_body *bodies;
    int count, capacity;
} gathered;

/* The caller frees `all->bodies`. */
void gather_bodies(gathered *all, const es_solar *solar);

#endif
