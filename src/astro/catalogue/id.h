/* What an es_system_id means. Its top byte is a kind, and the rest is its designation in that kind's
 * catalogue. Ids seed the projected worlds, so none of this may ever change. */
#ifndef ES_ASTRO_CATALOGUE_ID_H
#define ES_ASTRO_CATALOGUE_ID_H

#include <stddef.h>

#include "astro/system.h"

typedef enum es_id_kind {
    ES_ID_SUN,
    ES_ID_HIPPARCOS,
    ES_ID_POSITION,
    ES_ID_PROJECTED,
    ES_ID_DEEP_SKY,
    ES_ID_TYCHO,
    ES_ID_FIELD_STAR, /* drawn, but with no key and no name */
    ES_ID_COMPANION   /* a pair's second star that has no row of its own, by the first's Hipparcos number */
} es_id_kind;

static inline es_system_id es_id_of(es_id_kind kind, uint64_t key) {
    return (uint64_t)kind << 56 | key;
}
static inline es_id_kind es_id_kind_of(es_system_id id) {
    return (es_id_kind)(id >> 56);
}
static inline uint64_t es_id_key(es_system_id id) {
    return id << 8 >> 8;
}

/* A J2000 direction cut to 0.1 s of right ascension and 1 arcsec of declination, and that box's middle. */
es_system_id es_id_of_position(es_vec3 direction);
es_vec3 es_id_position(es_system_id id);

/* The three parts of a Tycho number, and the key of its id. */
typedef struct es_tycho_parts {
    unsigned zone, star, component;
} es_tycho_parts;

static inline uint32_t es_tycho_number(es_tycho_parts parts) {
    return parts.zone << 16 | parts.star << 2 | parts.component;
}
static inline es_tycho_parts es_tycho_parts_of(uint32_t number) {
    return (es_tycho_parts){number >> 16, number >> 2 & 0x3fff, number & 3};
}

/* From up to ten letters, digits, points and dashes; spaces are dropped. Zero for anything else. */
es_system_id es_id_of_deep_sky(const char *designation);

/* A deep-sky id for any ICRS direction, which it keeps to 0.01 arcsec. Its code reads
 * "J053517.300S052328.00". */
es_system_id es_id_of_direction(es_vec3 direction);
bool es_id_is_direction(es_system_id id);
es_vec3 es_id_direction(es_system_id id);

/* As in an address: "HIP32349", "J105628.9N070053". Returns `text`. */
enum { ES_DESIGNATION_TEXT = 24 };
char *es_id_code(es_system_id id, char text[ES_DESIGNATION_TEXT]);

/* As people write it: "HIP 32349", "J105628.9+070053", "TYC 1-13-1". Returns `text`. */
char *es_id_designation(es_system_id id, char text[ES_DESIGNATION_TEXT]);

/* Reads either form of a star's, in any case. It does not say whether there is such a star. */
bool es_id_parse(const char *text, size_t length, es_system_id *id);

#endif
