/* Tycho-2 as it is published, for the steps that bake the stars beyond the tiers. */
#ifndef BAKE_TYCHO_LIST_H
#define BAKE_TYCHO_LIST_H

#include "astro/catalogue/id.h"
#include "astro/faint_stars/format.h"
#include "table_writer.h"

typedef struct tycho_star {
    uint32_t number;           /* 0 for a line that was left out */
    es_system_id twin;         /* its id in the tiers; 0 if they lack it */
    es_vec3 direction, motion; /* at J2000, and in radians a year */
    double vmag, b_v;
    bool has_colour;
} tycho_star;

typedef struct tycho_list {
    tycho_star *stars;
    size_t count;
} tycho_list;

/* Those to V 12, and any that the tiers have. */
tycho_list read_tycho(void);

#endif
