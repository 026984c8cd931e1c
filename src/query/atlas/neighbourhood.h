/* The systems round a star, measured and projected, the nearest first. */
#ifndef ES_QUERY_ATLAS_NEIGHBOURHOOD_H
#define ES_QUERY_ATLAS_NEIGHBOURHOOD_H

#include "astro/stars/star.h"
#include "astro/stars/star_tables.h"

#define ES_WIDEST_NEIGHBOURHOOD_LY 500

typedef struct es_neighbour {
    es_system_id id;
    float distance_ly; /* from the centre, at J2000 */
    int measured;      /* its index among the measured stars, or -1 */
} es_neighbour;

/* Over a million projected stars lie within the widest radius, so those are worked out again when wanted. */
typedef struct es_neighbourhood {
    const es_world *world;
    es_seed seed;
    es_star_tables tables;
    int count;
    es_neighbour *neighbours; /* the centre is among them */
    es_star *measured;
} es_neighbourhood;

/* The stars' names are at hand too once it has succeeded. May be ES_PENDING. */
es_status es_neighbourhood_open(es_neighbourhood *neighbourhood, const es_world *world, es_seed seed,
                                es_system_id centre, double radius_ly, es_error *error);
void es_neighbourhood_close(es_neighbourhood *neighbourhood);

/* Any number of threads may call these. */
es_star es_neighbour_star(const es_neighbourhood *neighbourhood, int index);
void es_neighbour_system(const es_neighbourhood *neighbourhood, const es_star *star, bool named,
                         es_system *system);

#endif
