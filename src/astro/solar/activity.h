/* A star's magnetic cycle, and spots that follow it. The Sun's cycles since 1755 are measured. The spots are
 * projected: they have the number, the sizes and the latitudes of the date, and are not those of the day. */
#ifndef ES_ASTRO_SOLAR_ACTIVITY_H
#define ES_ASTRO_SOLAR_ACTIVITY_H

#include "astro/body.h"

/* Stars hotter than the middle of class F have no convection at their surface, and so no spots. */
static inline bool es_star_shows_spots(const es_body *star, double diameter_px) {
    return diameter_px > 40 && star->temperature_k < 7000;
}

typedef struct es_star_cycle {
    double years;    /* since its minimum */
    double sunspots; /* the smoothed sunspot number */
} es_star_cycle;

es_star_cycle es_star_cycle_at(const es_body *star, es_instant at);

typedef struct es_starspot {
    es_vec3 place; /* unit, in the star's axes */
    double radius; /* of its penumbra, in the star's radii */
} es_starspot;

enum { ES_MOST_STARSPOTS = 64 };

/* Those on the side that faces a unit direction in the star's axes. Returns their count. */
int es_starspots(const es_body *star, es_instant at, es_vec3 facing, es_starspot spots[ES_MOST_STARSPOTS]);

#endif
