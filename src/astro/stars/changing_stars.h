/* The stars that a sweep of the sky cannot take from the catalogue's rows: pairs, variables, and the faint
 * hosts of planets. */
#ifndef ES_ASTRO_STARS_CHANGING_STARS_H
#define ES_ASTRO_STARS_CHANGING_STARS_H

#include "astro/catalogue/tiers.h"
#include "astro/stars/pairs.h"
#include "astro/stars/star_batch.h"

enum { ES_MARK_BITS = 17 }; /* enough for any Hipparcos number */

/* Zero is one with no stars. */
typedef struct es_changing_stars {
    es_table pairs, variables;
    uint8_t marks[2 << ES_MARK_BITS >>
                  3]; /* a bit for each Hipparcos number, then for the end of any other key */
} es_changing_stars;

/* May be ES_PENDING, and then it has no stars. */
es_status es_changing_stars_read(const es_pack *pack, es_changing_stars *stars, es_error *error);

static inline uint32_t es_mark_of(bool hipparcos, uint32_t key) {
    return (uint32_t)!hipparcos << ES_MARK_BITS | (key & ((1U << ES_MARK_BITS) - 1));
}

/* Whether es_changing_stars_offer gives that row's star instead. */
static inline bool es_row_changes(const es_changing_stars *stars, const es_star_row *row) {
    const uint32_t mark = es_mark_of(row->hipparcos, row->key_low);
    return stars->marks[mark >> 3] >> (mark & 7) & 1 &&
           (row->hipparcos || es_pair_with(&stars->pairs, es_row_id(row)));
}

/* `eye_m` is from the Solar System's barycentre. */
void es_changing_stars_offer(const es_changing_stars *stars, es_vec3 eye_m, es_star_batch *batch);

/* The hosts that are too faint for the catalogue. A brighter one that it lacks is part of some star in it.
 * May be ES_PENDING. */
es_status es_faint_hosts_offer(const es_pack *pack, es_vec3 eye_m, es_star_batch *batch, es_error *error);

#endif
