/* Gullies and spurs that run down a slope, as water and wind cut them. Each level's bend round the last's, so
 * they branch. */
#ifndef ES_TERRAIN_GULLIES_H
#define ES_TERRAIN_GULLIES_H

#include "terrain/grid.h"

/* `parent` gives the slopes. */
void es_terrain_add_gullies(const es_terrain *terrain, const es_terrain_grid *parent, es_terrain_grid *grid,
                            const es_vec3 *places);

#endif
