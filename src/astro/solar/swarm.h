/* The asteroids and comets that a user brings, of any number. They are kept in bulk and seen as points. One
 * becomes a full body when it is named, or when it is near or bright enough to need more than a point. */
#ifndef ES_ASTRO_SOLAR_SWARM_H
#define ES_ASTRO_SOLAR_SWARM_H

#include "astro/body_names.h"
#include "astro/solar/hash_index.h"
#include "astro/solar/member.h"

struct es_swarm {
    es_body *built_in;
    int first_body; /* the first member's index in its system, after the built-in bodies */

    es_member *members; /* only ever appended, so that an index keeps its meaning */
    int count, queued, capacity;
    int fetched;  /* how many of the first came from a service */
    int promoted; /* how many were made full bodies while it was small */
    /* Rows that answer to a name and are not members: those of a built-in body, and bad ones. */
    es_member *others;
    int other_count, other_capacity;

    char *text;
    int text_size, queued_text, text_capacity;
    es_hash_index index;            /* paths and names to a member, or to the complement of an other */
    es_hash_index built_in_index;   /* the same to a built-in minor body */
    struct es_member_bound *bounds; /* swarm_sight.c's cache, or NULL */
};

void es_swarm_close(es_swarm *swarm);

/* Every member of a small swarm is a full body from the start, with its trace and its place in lists: whoever
 * brings a short file means each orbit in it. */
static inline bool es_swarm_is_small(const es_swarm *swarm) {
    return swarm->count <= 400;
}

static inline es_member *es_swarm_member(const es_swarm *swarm, int body) {
    return &swarm->members[body - swarm->first_body];
}

/* Rows are queued, and then take effect together or not at all. For a bad row give `fault`, which says where
 * it is and what is wrong; only its name and number are then read. */
es_status es_swarm_queue(es_swarm *swarm, const es_minor_body *given, const char *fault, es_error *error);
void es_swarm_discard(es_swarm *swarm);
/* A row replaces an earlier one of the same designation. */
es_status es_swarm_commit(es_swarm *swarm, es_error *error);

/* Makes a member a full body, for good. Does nothing for any other body. */
es_status es_swarm_promote(es_swarm *swarm, int body, es_error *error);

/* Why a body's last row cannot be used, or NULL. */
const char *es_swarm_fault(const es_swarm *swarm, int body);

void es_swarm_names(const es_swarm *swarm, const es_member *row, es_body_names *names);

/* A row that was looked up. */
typedef struct es_swarm_row {
    const es_member *member; /* NULL for none */
    int body;                /* -1 for a bad row of a body that is not otherwise known */
} es_swarm_row;

es_swarm_row es_swarm_row_at_path(const es_swarm *swarm, const char *path);

/* Visits every row that has a name of the words in `key`, with some that do not and some twice. */
void es_swarm_rows_named(const es_swarm *swarm, const char *key, void (*visit)(void *user, es_swarm_row row),
                         void *user);

#endif
