/* Asteroids, dwarfs and comets, from the built-in table or from a user's file. */
#ifndef ES_ASTRO_SOLAR_MINOR_BODIES_H
#define ES_ASTRO_SOLAR_MINOR_BODIES_H

#include "astro/body.h"

#define ES_USUAL_ALBEDO 0.15
#define ES_USUAL_NUCLEUS_M 2000.0

/* A nameless body with what its orbit and magnitude imply, and usual values, marked as assumed, for the rest.
 * `number` is 0 for an asteroid that has none. */
es_body es_asteroid(int number, const es_elements *elements, double absolute_vmag, double slope);
es_body es_comet(const es_elements *elements, double coma_vmag, double coma_slope);

/* Gives it its name, designation and path. A comet's name starts with its designation: "1P/Halley",
 * "C/2020 F3 (NEOWISE)". */
void es_name_minor_body(es_body *body, int number, const char *name);

/* "433 Eros"; empty without a number or a name of its own. */
void es_minor_designation(int number, const char *name, char designation[ES_NAME_TEXT]);
/* The address's `b:` part, from the designation alone: MP433, 2010TK7, 1P, 73P-B, C2020F3. */
void es_minor_path(int number, const char *name, char path[ES_NAME_TEXT]);

#endif
