/* What the parts of the generator share. docs/worlds.md gives the rules and their sources. */
#ifndef ES_ASTRO_GENERATOR_RECIPE_H
#define ES_ASTRO_GENERATOR_RECIPE_H

#include <stddef.h>

#include "astro/body_class.h"
#include "astro/stars/star_physics.h"
#include "base/random.h"

enum { ES_MOST_PLANETS = 10 };

/* One star's worlds as they are being made. */
typedef struct es_nursery {
    es_system *system;
    int host;         /* that star, in the system */
    double widest_au; /* of the orbits that a companion leaves stable */
    es_star_physics star;
    es_habitable_zone zone;
} es_nursery;

/* What a body is made of and how it is lit, from which its size, air and looks follow. */
typedef struct es_recipe {
    es_body_class class;
    double earth_masses;
    double radius_m; /* where it was measured; else 0 */
    double sunlight; /* over the Earth's */
    bool volcanic;   /* kneaded by a giant's tides */
} es_recipe;

static inline bool es_chance(es_random *random, double probability) {
    return es_random_between(random, 0, 1) < probability;
}

/* As likely in each decade. */
static inline double es_random_scale(es_random *random, double low, double high) {
    return low * exp(es_random_between(random, 0, log(high / low)));
}

static inline double es_sunlight_at(const es_nursery *nursery, double axis_au) {
    return nursery->star.luminosity / es_square(axis_au);
}

/* Append the star's planets, from the innermost out. */
void es_add_projected_planets(const es_nursery *nursery, es_random *random);
void es_add_discovered_planets(const es_nursery *nursery, const es_star *star);

/* Locks it to its star or leaves it free, by its orbit. */
void es_spin_planet(const es_nursery *nursery, es_body *planet, es_random *random);

/* Appends a round body with its mass, air, sea and looks. It has neither orbit nor spin yet. */
es_body *es_add_world(const es_nursery *nursery, es_recipe recipe, es_random *random);

/* Sets the air, sea, temperature and surface of a solid body that has its size and mass. */
void es_settle_climate(const es_nursery *nursery, es_recipe recipe, es_body *body, es_random *random);

/* Sets the albedo and the tint of a body that has its climate. */
void es_paint(es_recipe recipe, es_body *body, es_random *random);

/* Puts `body` anywhere on an orbit about `parent`, tilted from the plane that `pole` stands on. */
void es_set_in_orbit(const es_nursery *nursery, es_body *body, int parent, es_vec3 pole, double axis_m,
                     double eccentricity, double inclination, es_random *random);

/* Turns its prime meridian to its parent for good. */
void es_lock_spin(es_body *body);

/* Tilts it from its orbit's pole, and flattens it as that day's length does. */
void es_free_spin(es_body *body, double day_s, double obliquity, es_random *random);

/* Rings, and as many moons as there is room for. */
void es_add_satellites(const es_nursery *nursery, int planet, double sunlight);

#endif
