/* Asteroids, dwarfs and comets, from the built-in table or from a user's file. */
#ifndef ES_ASTRO_SOLAR_MINOR_BODIES_H
#define ES_ASTRO_SOLAR_MINOR_BODIES_H

#include "astro/body.h"

enum { ES_PLUTO_NUMBER = 134340 };

#define ES_USUAL_ALBEDO 0.15
#define ES_USUAL_NUCLEUS_M 2000.0

/* A nameless body with no orbit yet, with what its magnitude implies, and usual values, marked as assumed,
 * for the rest. `number` is 0 for an asteroid that has none. */
es_body es_asteroid(int number, double absolute_vmag, double slope);
es_body es_comet(double coma_vmag, double coma_slope);
/* It is taken to turn about the orbit's pole. */
void es_set_minor_orbit(es_body *body, const es_elements *elements);

/* Gives it its name, designation and path. A comet's name starts with its designation: "1P/Halley",
 * "C/2020 F3 (NEOWISE)". */
void es_name_minor_body(es_body *body, int number, const char *name);

/* "433 Eros"; empty without a number or a name of its own. */
void es_minor_designation(int number, const char *name, char designation[ES_NAME_TEXT]);
/* The address's `b:` part, from the designation alone: MP433, 2010TK7, 1P, 73P-B, C2020F3. */
void es_minor_path(int number, const char *name, char path[ES_NAME_TEXT]);

/* The same for texts that es_same_path takes as equal. */
uint32_t es_path_hash(const char *path);
/* That of a numbered asteroid's path. */
uint32_t es_number_hash(int number);

#endif
