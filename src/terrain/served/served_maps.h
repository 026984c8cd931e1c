/* Levels of a map past the pack's, from a service's tiles. Those are pictures for display, so only their
 * ratio to a coarser copy is taken, and the pack keeps the level and the colour. */
#ifndef ES_TERRAIN_SERVED_SERVED_MAPS_H
#define ES_TERRAIN_SERVED_SERVED_MAPS_H

#include "terrain/maps.h"

/* As es_map_find, with the levels that the host's services add. */
es_status es_served_map_find(const es_pack *pack, int naif_id, es_map_layer layer, es_map *map,
                             es_error *error);

/* Changes when the services of a body's maps do. */
unsigned es_served_layers(const es_pack *pack, int naif_id);

/* As es_map_tile, for such a map. Where a service fails the tile is the pack's, enlarged, and es_pack_check
 * has the failure. */
es_status es_served_map_tile(const es_pack *pack, const es_map *map, int level, int column, int row,
                             uint8_t *pixels, es_error *error);

#endif
