/* The measured stars as the pack has them. */
#ifndef ES_ASTRO_CATALOGUE_TIERS_H
#define ES_ASTRO_CATALOGUE_TIERS_H

#include "astro/catalogue/id.h"
#include "astro/catalogue/table.h"
#include "astro/stars/star.h"

/* Its groups are es_star_cell, all within its rows, which are es_star_row. */
es_status es_tier_read(const es_pack *pack, int tier, es_table *table, es_error *error);

static inline es_system_id es_row_id(const es_star_row *row) {
    return es_id_of(row->hipparcos ? ES_ID_HIPPARCOS : ES_ID_POSITION,
                    (uint64_t)row->key_high << 32 | row->key_low);
}
static inline double es_row_distance_m(const es_star_cell *cell, const es_star_row *row) {
    return ES_AU_M * UINT16_MAX / ((double)cell->most_parallax * row->parallax);
}

/* All of it but its details. */
es_star es_star_of_row(const es_star_cell *cell, const es_star_row *row);

/* A star with an ES_ID_HIPPARCOS or ES_ID_POSITION id. ES_BAD_INPUT if there is none. */
es_status es_measured_star(const es_pack *pack, es_system_id id, es_star *star, es_error *error);

/* Calls `visit` for each star within `radius_m` of `centre_m` at J2000. */
es_status es_measured_stars_near(const es_pack *pack, es_vec3 centre_m, double radius_m,
                                 es_star_visitor visit, void *user, es_error *error);

/* The star that has a number in the catalogue "hd", "hr" or "sao". `*id` is ES_SOL if none has. */
es_status es_star_numbered(const es_pack *pack, const char *catalogue, uint32_t number, es_system_id *id,
                           es_error *error);

#endif
