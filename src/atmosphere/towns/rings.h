/* Towns' light, gathered into cells of distance and azimuth round one place. */
#ifndef ES_ATMOSPHERE_TOWNS_RINGS_H
#define ES_ATMOSPHERE_TOWNS_RINGS_H

#include "places/lights.h"

/* Sector 0 is centred on north, and they count eastward. Each ring lies a fixed ratio beyond the last. */
enum { ES_TOWN_RINGS = 28, ES_TOWN_SECTORS = 128 };
#define ES_FIRST_RING_M 150.0
#define ES_RING_RATIO 1.33

typedef struct es_town_rings {
    float lumens[ES_TOWN_RINGS][ES_TOWN_SECTORS];
} es_town_rings;

double es_ring_distance_m(double ring);

/* Of one of its cells. The first ring is a whole disc. */
double es_ring_cell_m2(int ring);

/* With each town widened by `blur_m`, which makes it the light that arrives at about that height. May be
 * ES_PENDING, with the towns at hand. */
es_status es_town_rings_gather(es_town_rings *rings, const es_pack *pack, double latitude, double longitude,
                               double blur_m, es_error *error);

#endif
