/* Every star but the Sun has a system that is a pure function of the seed and the star. */
#ifndef ES_ASTRO_GENERATOR_GENERATOR_H
#define ES_ASTRO_GENERATOR_GENERATOR_H

#include "astro/stars/star.h"

/* Fills all of `system` but its bodies' names and paths, which cost more than all the rest. */
void es_generate_system(const es_world *world, es_seed seed, const es_star *star, es_system *system);

/* Planets take their star's name and a Roman numeral, and moons their planet's and a letter. */
void es_name_generated_bodies(es_system *system, const char *star_name);

#endif
