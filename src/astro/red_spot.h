/* Where Jupiter's Great Red Spot is. It drifts unevenly through the clouds, so only measurements can say. */
#ifndef ES_ASTRO_RED_SPOT_H
#define ES_ASTRO_RED_SPOT_H

#include <stdbool.h>

#include "time/instant.h"

/* Its west longitude in System II, in degrees from 0 to 360, as observers quote it. */
double es_red_spot_system_ii_deg(es_instant at);

/* Whether that is good to a few degrees: within the measurements, or up to a year after them. */
bool es_red_spot_is_known(es_instant at);

/* Its east longitude on Jupiter's own axes, which are System III's. `system_ii_deg` is the user's, or NAN. */
double es_red_spot_longitude(es_instant at, double system_ii_deg);

#endif
