/* A user's own heights for the Earth, from SRTM .hgt tiles. */
#ifndef ES_TERRAIN_DEM_H
#define ES_TERRAIN_DEM_H

#include <stdbool.h>

#include "base/file_record.h"
#include "earthshine/host.h"
#include "earthshine/status.h"

enum { ES_MOST_DEM_TILES = 256 };

typedef struct es_dem_tile {
    int south, west; /* degrees */
    int side;        /* samples, of which the last row and column are the next tile's first */
    const uint8_t *samples;
    es_digest digest; /* worked out when first needed, since a folder of tiles may hold gigabytes */
} es_dem_tile;

/* Zero is an empty one. */
typedef struct es_dem {
    int count;
    es_dem_tile tiles[ES_MOST_DEM_TILES];
} es_dem;

/* `path` places the tile, as in N47E015.hgt. The bytes must outlive `dem`. On failure it is unchanged. */
es_status es_dem_add(es_dem *dem, const char *path, es_bytes bytes, es_error *error);

/* The record of the tiles in sight of a place, nearest first, or with a latitude of NAN of any. */
void es_dem_record(es_dem *dem, double latitude_deg, double longitude_deg, char record[ES_RECORD_TEXT]);
/* That of the tiles whose places another record names. */
void es_dem_record_named(es_dem *dem, const char *named, char record[ES_RECORD_TEXT]);

/* The finest spacing of its samples, in radians of latitude. */
double es_dem_spacing(const es_dem *dem);

/* Returns the weight that `*height_m` deserves: 1 inside the tiles, falling to 0 at their outer edge and in
 * voids. */
double es_dem_height(const es_dem *dem, double latitude, double longitude, double *height_m);

#endif
