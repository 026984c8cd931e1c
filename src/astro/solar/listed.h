/* The comets and asteroids that the pack lists: some thousands, read in place, each with the sets of elements
 * that have been published for it. Like a swarm's members they are points until one is named or near. */
#ifndef ES_ASTRO_SOLAR_LISTED_H
#define ES_ASTRO_SOLAR_LISTED_H

#include "astro/body_names.h"
#include "astro/catalogue/table.h"
#include "astro/solar/member.h"

/* The first list has the comets, the bodies that are always there, and every asteroid that can reach
 * ES_BRIGHT_LIST_VMAG from within ES_BRIGHT_LIST_AU of the Sun. The second has the rest. */
enum { ES_BRIGHT_LIST, ES_FAINT_LIST, ES_LISTS };
#define ES_BRIGHT_LIST_VMAG 12.5
#define ES_BRIGHT_LIST_AU 1.03

static inline const char *es_list_file(int list) {
    return list == ES_BRIGHT_LIST ? "minor-bodies/bright.bin" : "minor-bodies/faint.bin";
}

/* A file's groups. The baker carries each body's last elements forward to a recent epoch, so that a picture
 * of today needs few steps and one file of the ephemeris. */
typedef struct es_element_set {
    es_elements elements;
    double published_jd; /* the epoch that they were published for */
} es_element_set;

enum { ES_LISTED_KEYS = 5 };

/* A file's rows, in the order of their keys. */
typedef struct es_listed_row {
    uint64_t key;                       /* es_seed_of_path */
    uint64_t letters;                   /* es_letters_of its names */
    uint32_t name_keys[ES_LISTED_KEYS]; /* es_word_set_hash of its names and their parts */
    uint32_t path_key;                  /* es_path_hash */
    uint32_t name;                      /* in the file's text */
    uint32_t words;                     /* the same: its fullest name, folded */
    uint32_t other_name;                /* the same: JPL's for a comet, such as "Tempel 1"; may be empty */
    int32_t number;                     /* an asteroid's, or 0 */
    float magnitude, slope, diameter_km, albedo;
    uint32_t first_set;
    uint16_t set_count;
    uint8_t is_comet;
    uint8_t is_always_there; /* the row only lends its elements to one of the system's own bodies */
} es_listed_row;

typedef struct es_list {
    es_table table;
    es_body **bodies; /* for each row, NULL until it is promoted; all NULL until the list is read */
    struct es_member_bound *bounds; /* swarm_sight.c's cache, or NULL */
} es_list;

typedef struct es_listed {
    const es_world *world;
    es_list lists[ES_LISTS];
} es_listed;

void es_listed_close(es_listed *listed);

/* May be ES_PENDING. All that follows is for a list that has been read. */
es_status es_listed_read(es_listed *listed, int list, es_error *error);

/* A row's index in its system. */
enum { ES_LIST_ROOM = 1 << 20 };
static inline int es_listed_body(int list, int row) {
    return ES_FIRST_LISTED + list * ES_LIST_ROOM + row;
}

const es_listed_row *es_listed_row_of(const es_listed *listed, int body);
const char *es_listed_name(const es_listed *listed, int body);
void es_listed_names(const es_listed *listed, int body, es_body_names *names);

/* The set whose published epoch is nearest to a time. */
const es_element_set *es_listed_set(const es_listed *listed, int body, double jd);
/* The body with that set. */
es_member es_listed_member(const es_listed *listed, int body, double jd);

/* The row that has a key, or -1. */
int es_listed_find(const es_listed *listed, int list, uint64_t key);

/* The same for a path as it may be typed, and not for a body that is always there. */
int es_listed_at_path(const es_listed *listed, int list, const char *path);

/* Visits every row that has a name of the words in the folded `key` or
 * that has it as its path or number, with some that do not. */
void es_listed_rows_named(const es_listed *listed, int list, const char *key,
                          void (*visit)(void *user, int body), void *user);

/* Whether a user has given an orbit for it, and so a member of the swarm stands in its place. */
bool es_listed_is_replaced(const es_listed *listed, int body);

/* Makes a row a full body, for good. */
es_status es_listed_promote(es_listed *listed, int body, es_error *error);
const es_body *es_listed_promoted(const es_listed *listed, int body);

#endif
