/* The measured motions of the Solar System: a user's SPK file if there is one, and then the pack's. */
#ifndef ES_ASTRO_MOTION_EPHEMERIS_H
#define ES_ASTRO_MOTION_EPHEMERIS_H

#include "astro/motion/spk.h"
#include "astro/motion/theory.h"

/* The pack's files follow one another from the start of 1800 into 2405. */
#define ES_EPHEMERIS_FIRST_JD 2378495.5
enum { ES_EPHEMERIS_FILES = 27, ES_EPHEMERIS_FILE_DAYS = 8192, ES_EPHEMERIS_NAME_TEXT = 32 };

/* They hold the Sun, the Earth, the Moon, the planets' barycentres and the first few numbered asteroids. */
enum { ES_EPHEMERIS_ASTEROIDS = 4 };

/* Returns `name`. */
char *es_ephemeris_file_name(int file, char name[ES_EPHEMERIS_NAME_TEXT]);

/* Opens the pack's files as they are first needed. */
struct es_ephemeris {
    const es_world *world;
    es_spk *kernels; /* the user's: the last that has a body at a time gives it */
    int kernel_count, kernel_capacity;
    es_spk files[ES_EPHEMERIS_FILES];
    bool unreadable[ES_EPHEMERIS_FILES];
    unsigned revision; /* see es_world_revision */
    bool warned_of_pack, warned_of_user;
    unsigned warned_of_moons; /* a bit for each planet */
    es_theory_cache earth_theory, moon_theory;
    struct es_courses *courses; /* or NULL */
};

void es_ephemeris_close(es_ephemeris *ephemeris);

/* As es_world_use_ephemeris. */
es_status es_ephemeris_add_kernel(es_ephemeris *ephemeris, es_bytes file, es_error *error);

/* As es_world_prepare. */
es_status es_ephemeris_prepare(es_ephemeris *ephemeris, es_instant at, es_error *error);

/* Whether the pack's years hold a time. */
bool es_ephemeris_covers(es_instant at);

/* One of the pack's files, opened. May be ES_PENDING. */
es_status es_ephemeris_pack_file(es_ephemeris *ephemeris, int file, const es_spk **spk, es_error *error);

/* Geometric, from the Solar System's barycentre. False if no file at hand has that body at that time. */
bool es_ephemeris_state(es_ephemeris *ephemeris, int naif_id, es_instant at, es_state *state);

#endif
