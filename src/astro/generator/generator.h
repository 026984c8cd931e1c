/* Every star but the Sun has a system that is a pure function of the seed and the star. */
#ifndef ES_ASTRO_GENERATOR_GENERATOR_H
#define ES_ASTRO_GENERATOR_GENERATOR_H

#include "astro/stars/star.h"

#define ES_COMPANION_PATH "companion"

/* Fills all of `system` but its bodies' names and paths, which cost more than all the rest. `companion` is
 * the other star of its pair, or NULL. */
void es_generate_system(const es_world *world, es_seed seed, const es_star *star, const es_star *companion,
                        es_system *system);

typedef struct es_star_names {
    char name[ES_NAME_TEXT];
    const char *as_host; /* the name that its discovered planets go by, or NULL */
} es_star_names;

/* From those of each of its stars. A planet takes its star's name and a Roman numeral that counts outward,
 * and a moon its planet's and a letter. A discovered planet has that as its designation. */
void es_name_generated_bodies(es_system *system, const es_star_names *stars);

#endif
