/* The Solar System's bodies, which a world holds. */
#ifndef ES_ASTRO_SOLAR_SOLAR_H
#define ES_ASTRO_SOLAR_SOLAR_H

#include "astro/motion/ephemeris.h"
#include "astro/motion/orbit.h"
#include "astro/satellites/fleet.h"
#include "astro/solar/listed.h"
#include "astro/solar/swarm.h"

typedef struct es_solar {
    es_ephemeris ephemeris;
    es_body *bodies; /* the built-in ones */
    int body_count, body_capacity;
    es_barycentre barycentres[ES_PLUTO + 1]; /* of each planet and its moons, by the planet's index */
    es_swarm swarm;
    es_listed listed;
    es_fleet fleet;
    int doubted[64]; /* the bodies whose elements' age the host was last warned of */
    unsigned doubt_count;
    uint64_t last_note; /* a hash of what the host was last told about a shared name */
} es_solar;

es_status es_solar_open(const es_world *world, es_solar **solar, es_error *error);
/* Accepts NULL. */
void es_solar_close(es_solar *solar);

es_solar *es_world_solar(const es_world *world);
void es_solar_system(es_solar *solar, es_seed seed, es_system *system);

/* Appends a built-in body. */
es_status es_solar_add(es_solar *solar, es_body body, es_error *error);

/* Append the built-in bodies, in this order: the Sun, planets, Pluto and the Moon; other moons; the rest. */
es_status es_solar_add_planets(es_solar *solar, es_error *error);
es_status es_solar_add_moons(es_solar *solar, es_error *error);
es_status es_solar_add_minor_bodies(es_solar *solar, es_error *error);

/* What a body's unmeasured detail grows from. */
uint64_t es_seed_of_path(const char *path);

/* A body's reflectance from its Johnson-Cousins colours. With no V-R (NAN) its spectrum is linear. */
es_rgb es_tint_of_colours(double b_v, double v_r);

#endif
