/* The Earth satellites that a world has been given. They are kept in bulk, and one becomes a full body when
 * it is named or is among the brightest in a frame. */
#ifndef ES_ASTRO_SATELLITES_FLEET_H
#define ES_ASTRO_SATELLITES_FLEET_H

#include "astro/satellites/sgp4.h"
#include "astro/solar/hash_index.h"
#include "astro/system.h"
#include "base/text/fold.h"
#include "earthshine/host.h"

/* The pack's standard magnitudes: a uint32_t for each, sorted, that is 256 times the catalogue number plus
 * ten times the magnitude's excess over ES_BRIGHTEST_STANDARD_VMAG. */
#define ES_SATELLITE_MAGNITUDES "satellites/magnitudes"
#define ES_BRIGHTEST_STANDARD_VMAG (-5.0)
/* A standard magnitude is from this far, at full phase. */
#define ES_STANDARD_RANGE_M 1e6

enum { ES_LAUNCH_TEXT = 16 };

/* An element set as a file gives it. */
typedef struct es_satellite_row {
    int number;                  /* in the NORAD catalogue; 0 if it could not be read */
    char name[ES_NAME_TEXT];     /* may be empty, */
    char launch[ES_LAUNCH_TEXT]; /* as may this: "1998-067A" */
    es_instant epoch;
    es_sgp4_elements elements;
    const char *fault; /* or why it cannot be used */
} es_satellite_row;

typedef struct es_satellite_set {
    es_instant epoch;
    int earlier; /* the one of the same satellite that was read before it, or -1 */
    es_sgp4 model;
} es_satellite_set;

typedef struct es_satellite {
    int number;
    int last_set; /* -1 if it has none, and then `fault` says why */
    float standard_vmag;
    bool is_measured; /* that magnitude is */
    uint64_t letters; /* es_letters_of its words */
    char *fault;
    es_body *body; /* NULL until it is promoted */
    char name[ES_NAME_TEXT], launch[ES_LAUNCH_TEXT];
    char words[ES_KEY_TEXT]; /* all its names, folded */
} es_satellite;

typedef struct es_fleet {
    es_satellite *satellites; /* only ever appended, so that an index keeps its meaning */
    int count, capacity;
    es_satellite_set *sets;
    int set_count, set_capacity;
    es_hash_index by_number;
    bool owes_warning; /* a user's own file has come since the host was told that a picture leaves some out */

    es_instant axes_at; /* a cache of es_teme_axes */
    es_mat3 axes;
} es_fleet;

es_fleet *es_world_fleet(const es_world *world);
void es_fleet_close(es_fleet *fleet);

/* All the rows or none. A satellite keeps every set, but one replaces another of the same epoch. */
es_status es_fleet_add(const es_world *world, const es_satellite_row *rows, int count, es_error *error);

/* es_world_read_satellites, which pictures do not record. `name` is for messages. */
es_status es_fleet_read(const es_world *world, const char *name, es_bytes file, es_error *error);

/* Its index in the Solar System, or -1. */
int es_fleet_numbered(const es_fleet *fleet, int number);

static inline es_satellite *es_satellite_of(const es_fleet *fleet, int body) {
    return &fleet->satellites[body - ES_FIRST_SATELLITE];
}

/* The set whose epoch is nearest, or NULL if it has none. */
es_satellite_set *es_satellite_set_at(const es_fleet *fleet, int body, es_instant at);

/* Makes it a full body, for good. ES_BAD_INPUT if its only row was bad. */
es_status es_fleet_promote(es_fleet *fleet, int body, es_error *error);

#endif
