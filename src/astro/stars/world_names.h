/* Names that are a star's with something after it: "TRAPPIST-1 e", "Castor B", "Tau Ceti III a". */
#ifndef ES_ASTRO_STARS_WORLD_NAMES_H
#define ES_ASTRO_STARS_WORLD_NAMES_H

#include "astro/system.h"

/* Both leave `*object` alone unless they set `*found`, and may be ES_PENDING. */

/* A discovered planet by its small letter. This comes before the catalogue's names, which ignore case: "GJ
 * 229 b" is a planet, and "GJ 229 B" is not. */
es_status es_planet_by_letter(const es_world *world, es_seed seed, const char *text, es_object *object,
                              bool *found, es_error *error);

/* Any other form, and a planet's proper name. */
es_status es_world_by_name(const es_world *world, es_seed seed, const char *text, es_object *object,
                           bool *found, es_error *error);

/* `seed`, or the same with the newest generator if only that has what the text names. So a view that shows a
 * stored picture can still be asked about a discovered planet. */
es_seed es_seed_that_has(const es_world *world, es_seed seed, const char *text);

/* 1 to 10 for a word of a folded name from "i" to "x"; else 0. */
int es_numeral_value(const char *word, int length);

#endif
