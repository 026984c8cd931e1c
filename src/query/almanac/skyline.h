/* The skyline that a user's own heights make for an eye on the Earth. */
#ifndef ES_QUERY_ALMANAC_SKYLINE_H
#define ES_QUERY_ALMANAC_SKYLINE_H

#include "astro/sight.h"
#include "terrain/dem.h"

/* Its altitudes as seen, at `count` even steps from north through east. It looks out to 400 km, and past the
 * last tile takes the ground to stay level. The eye's height is above sea level. */
void es_skyline_survey(const es_dem *dem, es_place eye, float *altitudes, int count);

#endif
