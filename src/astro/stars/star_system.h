/* The system of any star but the Sun, and the ways to name what is in it. */
#ifndef ES_ASTRO_STARS_STAR_SYSTEM_H
#define ES_ASTRO_STARS_STAR_SYSTEM_H

#include "astro/stars/star_tables.h"

/* Unless they are `named`, its bodies have no names or paths, which cost more than all the rest. Under
 * generator 2 a pair's second star opens the system of the first. May be ES_PENDING for names. */
es_status es_star_system_open(const es_world *world, const es_star_tables *tables, const es_star *star,
                              bool named, es_system *system, es_error *error);

/* The planet of a star, or the moon of a planet, that is that many outward from 1. -1 if there is none. */
int es_nth_outward(const es_system *system, int parent, int number);

/* The discovered planet of a star that has that letter, or -1. */
int es_planet_lettered(const es_system *system, int star, char letter);

/* The body at a path such as "2.1", "e" or "companion.3", counted from the star `from`. A number is a
 * planet's place outward, whether or not it has a letter. -1 if there is none. */
int es_world_at_path(const es_system *system, es_system_id from, const char *path);

#endif
