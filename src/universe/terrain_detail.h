/* The seeded part of the terrain: continents, ridges, craters and rocks. */
#ifndef ES_UNIVERSE_TERRAIN_DETAIL_H
#define ES_UNIVERSE_TERRAIN_DETAIL_H

#include "universe/terrain_grid.h"

/* What a colour map of that width shows, such as large craters, is not invented. 0 is no map. */
es_geology es_geology_of(const es_body *body, int map_width);

/* Adds the octave of the grid's level, and at level 0 all the longer ones. */
void es_terrain_add_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places);

#endif
