/* The Solar System's bodies, and the models behind system.h for them. */
#ifndef ES_ASTRO_SOLAR_SOLAR_H
#define ES_ASTRO_SOLAR_SOLAR_H

#include "astro/motion/ephemeris.h"
#include "astro/motion/theory.h"

#define ES_SUN_GM_M3_S2 1.32712440041e20

typedef struct es_solar {
    es_ephemeris ephemeris;
    es_theory_cache earth_theory, moon_theory;
    int body_count;
    es_body bodies[ES_MOST_BODIES];
} es_solar;

es_solar *es_world_solar(const es_world *world);

/* Appends a body, if there is room, and gives it a seed of its own from its path. */
void es_solar_add(es_solar *solar, es_body body);

/* Append the built-in bodies, in this order: the Sun, planets, Pluto and the Moon; other moons; the rest. */
void es_solar_add_planets(es_solar *solar);
void es_solar_add_moons(es_solar *solar);
void es_solar_add_minor_bodies(es_solar *solar);

/* A body's reflectance from its Johnson-Cousins colours. With no V-R (NAN) its spectrum is a straight line.
 */
es_rgb es_tint_of_colours(double b_v, double v_r);

/* As es_body_state and es_body_state_from_parent. */
es_state es_solar_state(es_solar *solar, int body, es_instant at);
es_state es_solar_state_from_parent(es_solar *solar, int body, es_instant at);

#endif
