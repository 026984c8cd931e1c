/* A user's own heights for the Earth, from SRTM .hgt tiles. */
#ifndef ES_TERRAIN_DEM_H
#define ES_TERRAIN_DEM_H

#include <stdbool.h>

#include "earthshine/host.h"
#include "earthshine/status.h"

enum { ES_MOST_DEM_TILES = 256 };

typedef struct es_dem_tile {
    int south, west; /* degrees */
    int side;        /* samples, of which the last row and column are the next tile's first */
    const uint8_t *samples;
} es_dem_tile;

/* Zero is an empty one. */
typedef struct es_dem {
    int count;
    es_dem_tile tiles[ES_MOST_DEM_TILES];
} es_dem;

/* `path` gives the tile's place, as in N47E015.hgt. The bytes must outlive `dem`. On failure it is as it was.
 */
es_status es_dem_add(es_dem *dem, const char *path, es_bytes bytes, es_error *error);

/* The finest spacing of its samples, in radians of latitude. */
double es_dem_spacing(const es_dem *dem);

/* Returns the weight that `*height_m` deserves: 1 inside the tiles, falling to 0 at their outer edge and in
 * voids. */
double es_dem_height(const es_dem *dem, double latitude, double longitude, double *height_m);

#endif
