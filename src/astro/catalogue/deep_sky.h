/* The catalogue of what is only a direction on the sky: galaxies, clusters, nebulae, patterns and radiants.
 */
#ifndef ES_ASTRO_CATALOGUE_DEEP_SKY_H
#define ES_ASTRO_CATALOGUE_DEEP_SKY_H

#include "astro/catalogue/table.h"
#include "astro/system.h"

typedef enum es_deep_sky_kind {
#define KIND(id, words) ES_##id,
#include "astro/catalogue/deep_sky_kinds.def"
#undef KIND
    ES_DEEP_SKY_KINDS
} es_deep_sky_kind;

static inline bool es_is_galaxy(es_deep_sky_kind kind) {
    return kind <= ES_DWARF_GALAXY;
}

/* Sorted by id. A measure is NAN where it is unknown. */
#define ES_DEEP_SKY_FILE "deep-sky/objects.bin"
typedef struct es_deep_sky_row {
    uint64_t id;
    float direction[3];
    float vmag;
    float size, minor;    /* the long and short axes, in radians */
    float position_angle; /* of the long one, from north through east */
    float distance_ly;
    uint32_t morphology; /* a text: a Hubble type, or a cluster's class after Trumpler or Shapley */
    uint8_t kind;
    int8_t stage;  /* a galaxy's, as de Vaucouleurs's T: -5 for an elliptical to 10 for an irregular */
    uint8_t grade; /* a dark nebula's opacity from 1 to 6, or a bright one's brightness from 1 to 3; else 0 */
} es_deep_sky_row;

/* May be ES_PENDING. */
es_status es_deep_sky_read(const es_pack *pack, es_table *objects, es_error *error);

typedef struct es_deep_sky_entry {
    es_vec3 direction; /* ICRS; a meteor shower's is its radiant at the peak */
    double vmag, size, minor, position_angle, distance_ly; /* as in the row */
    es_deep_sky_kind type;
    const char *kind; /* in words, such as "spiral galaxy" */
    const char *morphology;
} es_deep_sky_entry;

/* ES_BAD_INPUT if there is none. A typed direction needs no data. */
es_status es_deep_sky_entry_get(const es_pack *pack, es_system_id id, es_deep_sky_entry *entry,
                                es_error *error);

#endif
