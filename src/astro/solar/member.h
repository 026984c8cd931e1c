/* One of a user's orbits, or a listed one, in a fifth of the room of a body. */
#ifndef ES_ASTRO_SOLAR_MEMBER_H
#define ES_ASTRO_SOLAR_MEMBER_H

#include "astro/body.h"
#include "earthshine/almanac.h"

typedef struct es_member {
    es_elements elements;
    uint64_t letters;                            /* es_letters_of its names */
    es_body *body;                               /* NULL until it is promoted */
    float magnitude, slope, diameter_km, albedo; /* as es_minor_body has them */
    int number;
    uint32_t name;  /* in its swarm's text */
    uint32_t fault; /* the same: why its row cannot be used; 0 for a good one */
    int same_as;    /* the built-in body that it is, or -1 */
    bool is_comet;
} es_member;

/* All but its name. ES_BAD_INPUT, saying which, for figures or a name that no body can have. */
es_status es_member_of(const es_minor_body *given, es_member *member, es_error *error);

/* With usual values for those that were not given. */
double es_member_magnitude(const es_member *member);
double es_member_slope(const es_member *member);
double es_member_radius_m(const es_member *member);

/* Only what es_body_brightness reads, and its size and colour. */
es_body es_member_point(const es_member *member);
/* Nameless. */
es_body es_member_body(const es_member *member);

/* Gives a built-in body the member's elements, for the dates that they suit. */
void es_member_update(const es_member *member, es_body *built_in);

#endif
