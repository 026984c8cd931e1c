/* The Earth's grids. Invented relief only cuts valleys into the measured ground, and none at the camera's
 * site, so it never raises a skyline or moves the eye. */
#ifndef ES_TERRAIN_EARTH_CARVING_H
#define ES_TERRAIN_EARTH_CARVING_H

#include "terrain/grid.h"

/* The samples come with the built-in heights or their parent's. `parent` may be NULL. */
void es_earth_fill(const es_terrain *earth, const es_terrain_grid *parent, es_terrain_grid *grid,
                   const es_vec3 *places);

/* Stones and tussocks may stand this far over the measured ground: well under an eye. */
#define ES_HIGHEST_INVENTED_M 0.3

#endif
