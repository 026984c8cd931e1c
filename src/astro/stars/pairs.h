/* Visual binaries with a published orbit. Dates are as seen from the Sun, like every star's place. */
#ifndef ES_ASTRO_STARS_PAIRS_H
#define ES_ASTRO_STARS_PAIRS_H

#include "astro/catalogue/table.h"
#include "astro/stars/star.h"

#define ES_PAIRS_FILE "stars/pairs.bin"

typedef struct es_pair_member {
    es_system_id id;
    double absolute_vmag, b_v;
    double share; /* of the vector from the first star to the second, from the barycentre: negative for the
                     first */
    uint32_t has_colour;
    char spectrum[20];
} es_pair_member;

/* A row of the file. The first star is the brighter, and the system has its id. */
typedef struct es_pair {
    es_pair_member stars[2];
    es_state barycentre; /* at J2000 */
    es_orbit orbit;      /* of the second about the first */
    uint32_t grade;      /* the Sixth Catalog's, from 1 for definitive to 5 for indeterminate */
    char reference[12];  /* and its code for the paper */
} es_pair;

es_status es_pairs_read(const es_pack *pack, es_table *pairs, es_error *error);

/* The pair that a star is in, or NULL. */
const es_pair *es_pair_with(const es_table *pairs, es_system_id id);

/* 0 for the first star and 1 for the second. */
static inline int es_pair_side(const es_pair *pair, es_system_id id) {
    return id == pair->stars[1].id;
}

/* From the Solar System's barycentre. */
es_vec3 es_pair_position(const es_pair *pair, int side, es_instant at);

/* A star's own orbit about the barycentre, and the other's about it. */
es_orbit es_pair_orbit_of(const es_pair *pair, int side);
es_orbit es_pair_orbit_about(const es_pair *pair, int side);

/* The widest orbit about one of the stars that the other leaves stable (Holman and Wiegert 1999). */
double es_pair_stable_m(const es_pair *pair, int side);

/* As the Sun has them: radians apart, and the second's position angle from J2000 north through east. */
typedef struct es_pair_aspect {
    double separation, position_angle;
} es_pair_aspect;

es_pair_aspect es_pair_aspect_at(const es_pair *pair, es_instant at);

#endif
