/* Seeded maps for worlds that nobody has photographed: the bands of a giant, and the clouds over a sea. */
#ifndef ES_TERRAIN_PAINTED_MAPS_H
#define ES_TERRAIN_PAINTED_MAPS_H

#include "astro/body.h"
#include "terrain/maps.h"

/* Of no levels where a projected body has no such layer. Its `naif_id` is 0. */
es_map es_painted_map(const es_body *body, es_map_layer layer);

/* As es_map_tile, on all cores. */
void es_painted_tile(const es_body *body, const es_map *map, int level, int column, int row, uint8_t *pixels);

#endif
