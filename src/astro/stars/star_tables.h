/* What is known of some stars beyond their row in the catalogue: a companion, changing light, and planets. */
#ifndef ES_ASTRO_STARS_STAR_TABLES_H
#define ES_ASTRO_STARS_STAR_TABLES_H

#include "astro/stars/exoplanets.h"
#include "astro/stars/pairs.h"
#include "astro/stars/variables.h"

/* Generator 2 brought discovered planets, and made a pair one system. */
static inline bool es_uses_discoveries(es_seed seed) {
    return seed.generator >= 2;
}

typedef struct es_star_tables {
    es_seed seed;
    es_table pairs, variables, hosts;
} es_star_tables;

/* May be ES_PENDING. */
es_status es_star_tables_read(const es_pack *pack, es_seed seed, es_star_tables *tables, es_error *error);

/* Adds it to a star as the catalogue has it. Generator 1 makes its worlds from the catalogue's figures, so
 * under it those stay. */
void es_star_complete(const es_star_tables *tables, es_star *star);

/* A star that only these tables have: a companion with no row of its own, or a faint host. False for any
 * other id. */
bool es_star_of_tables(const es_star_tables *tables, es_system_id id, es_star *star);

/* One star of a pair, from the tables alone. */
es_star es_star_of_pair(const es_star_tables *tables, const es_pair *pair, int side);

/* The object that a star's id stands for. Under generator 2 a pair's second star is a body in the system of
 * the first. May be ES_PENDING. */
es_status es_object_of_star(const es_pack *pack, es_seed seed, es_object *object, es_error *error);

#endif
