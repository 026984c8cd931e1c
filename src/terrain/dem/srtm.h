/* A user's SRTM .hgt tiles. */
#ifndef ES_TERRAIN_DEM_SRTM_H
#define ES_TERRAIN_DEM_SRTM_H

#include "base/file_record.h"
#include "terrain/dem/sample.h"

enum { ES_MOST_SRTM_TILES = 256, ES_SRTM_NAME = sizeof "N47E015.hgt" };

typedef struct es_srtm_tile {
    int south, west; /* degrees */
    int side;        /* samples, of which the last row and column are the next tile's first */
    const uint8_t *samples;
    es_digest digest; /* worked out when first needed, since a folder of tiles may hold gigabytes */
} es_srtm_tile;

typedef struct es_srtm {
    int count;
    es_srtm_tile tiles[ES_MOST_SRTM_TILES];
} es_srtm;

es_status es_srtm_add(es_srtm *srtm, const char *path, es_bytes bytes, es_error *error);
es_dem_sample es_srtm_at(const es_srtm *srtm, double latitude, double longitude);

const char *es_srtm_name(const es_srtm_tile *tile, char name[ES_SRTM_NAME]);
void es_srtm_record(es_srtm_tile *tile, char record[ES_RECORD_TEXT]);

#endif
