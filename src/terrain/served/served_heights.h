/* The laser altimeters' maps of Mars and the Moon, from NASA's Planetary Data System. */
#ifndef ES_TERRAIN_SERVED_SERVED_HEIGHTS_H
#define ES_TERRAIN_SERVED_SERVED_HEIGHTS_H

#include "terrain/maps.h"

/* As es_heights_open, but the service's if the host offers it. Where that fails they are the pack's, and
 * es_pack_check has the failure. */
es_status es_served_heights_open(const es_pack *pack, int naif_id, es_heights *heights, es_error *error);

#endif
