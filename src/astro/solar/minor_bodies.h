/* Asteroids, dwarfs and comets, from the built-in table or from a user's file. */
#ifndef ES_ASTRO_SOLAR_MINOR_BODIES_H
#define ES_ASTRO_SOLAR_MINOR_BODIES_H

#include "astro/solar/solar.h"
#include "earthshine/almanac.h"

/* About the Sun, on the ecliptic of J2000, as the Minor Planet Center gives them: TT, au and degrees. */
typedef struct es_elements {
    double perihelion_jd, perihelion_au, eccentricity, inclination, node, perihelion_argument;
} es_elements;

es_orbit es_orbit_of_elements(const es_elements *elements);

/* A body with what its name, orbit and magnitude imply, and usual values, marked as assumed, for the rest.
 * `number` is 0 for an asteroid that has none. A comet's name starts with its designation: "1P/Halley",
 * "C/2020 F3 (NEOWISE)". */
es_body es_asteroid(int number, const char *name, const es_elements *elements, double absolute_vmag,
                    double slope);
es_body es_comet(const char *name, const es_elements *elements, double coma_vmag, double coma_slope);

/* The two steps of es_world_add_minor_body. */
es_status es_body_of_minor(const es_minor_body *given, es_body *body, es_error *error);
es_status es_solar_adopt(es_solar *solar, const es_body *body, es_error *error);

/* Halley's Comet has elements for each of its returns from 1835 to 2061. These are the nearest. */
enum { ES_NAIF_HALLEY = 1000036 };
es_orbit es_halley_orbit(es_instant at);

#endif
