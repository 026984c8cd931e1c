/* Terrarium tiles from the host's service, decoded as they are needed. dem.h describes these calls. */
#ifndef ES_TERRAIN_DEM_TILES_H
#define ES_TERRAIN_DEM_TILES_H

#include "astro/pack.h"
#include "terrain/dem/sample.h"

typedef struct es_height_tiles es_height_tiles;

/* All that lies within `reach_m` of a geodetic place. */
typedef struct es_dem_area {
    double latitude, longitude, reach_m, resolution_m;
} es_dem_area;

/* NULL when out of memory. */
es_height_tiles *es_height_tiles_open(const es_pack *pack);
/* Accepts NULL. */
void es_height_tiles_close(es_height_tiles *tiles);

/* True if the host offers any. */
bool es_height_tiles_refresh(es_height_tiles *tiles);
/* Grows when what was made of them must be made again. */
unsigned es_height_tiles_revision(const es_height_tiles *tiles);
unsigned es_height_tiles_waits(const es_height_tiles *tiles);
/* The finest that any service has, in radians at the equator. */
double es_height_tiles_spacing(void);

es_dem_sample es_height_tiles_at(es_height_tiles *tiles, double latitude, double longitude,
                                 double resolution_m);
bool es_height_tiles_ready(es_height_tiles *tiles, const es_dem_area *areas, int count);

#endif
