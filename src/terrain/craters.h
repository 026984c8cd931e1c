/* Craters and rocks, scattered over the terrain. */
#ifndef ES_TERRAIN_CRATERS_H
#define ES_TERRAIN_CRATERS_H

#include "terrain/grid.h"

/* Adds those of the size that `level` resolves, which may be coarser than the grid's own. */
void es_terrain_add_craters(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places,
                            int level);

#endif
