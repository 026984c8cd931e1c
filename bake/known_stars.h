/* The stars that the `stars` step has baked, for the steps after it. */
#ifndef BAKE_KNOWN_STARS_H
#define BAKE_KNOWN_STARS_H

#include "astro/stars/stars.h"

typedef struct known_stars {
    es_seen_star *stars;
    int count;
} known_stars;

/* All of the tiers, as seen from the Sun at J2000. */
known_stars read_known_stars(void);

#endif
