/* What the parts of the deep-sky bake share. */
#ifndef BAKE_DEEP_SKY_H
#define BAKE_DEEP_SKY_H

#include "astro/catalogue/id.h"
#include "name_writer.h"
#include "readers.h"

/* To the rows of the deep-sky file: something to aim at, and every constellation and well-known asterism. */
void add_direction(table_writer *objects, es_system_id id, es_vec3 at, double vmag, double size,
                   const char *kind);
void add_star_patterns(table_writer *objects, table_writer *names);

#endif
