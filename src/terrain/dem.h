/* The Earth's heights beyond the pack's: a user's own files, and under them the tiles of a service. */
#ifndef ES_TERRAIN_DEM_H
#define ES_TERRAIN_DEM_H

#include "astro/pack.h"
#include "terrain/dem/raster.h"
#include "terrain/dem/srtm.h"
#include "terrain/dem/tiles.h"

/* Zero is an empty one. */
typedef struct es_dem {
    es_srtm srtm;
    es_rasters rasters;
    es_height_tiles *tiles; /* or NULL */
    bool has_tiles;         /* the host offered some at the last refresh */
    unsigned edits;
    struct es_kept_skyline *skyline; /* the last that was surveyed, or NULL */
} es_dem;

/* Gives it the tiles that the host offers, now or later. It asks for none. */
es_status es_dem_open(es_dem *dem, const es_pack *pack, es_error *error);
void es_dem_close(es_dem *dem);

/* An SRTM tile. `path` places it, as in N47E015.hgt. The bytes must outlive `dem`. */
es_status es_dem_add(es_dem *dem, const char *path, es_bytes bytes, es_error *error);
/* A raster in any projection, which it copies. A failure of either leaves it unchanged. */
es_status es_dem_add_raster(es_dem *dem, const es_height_raster *raster, es_error *error);

void es_dem_forget_files(es_dem *dem);

/* Call it before a frame or a question, while no other thread reads. Tiles that were pending or had failed
 * will be asked for again, and the least recently used are let go. True if heights that were given may now
 * differ. */
bool es_dem_refresh(es_dem *dem);

/* All of the rest accept NULL, and any number of threads may call them. */

bool es_dem_has_files(const es_dem *dem);
bool es_dem_any(const es_dem *dem);
/* Whether it has real ground at a place: the user's own, or tiles fine enough to show a skyline. */
bool es_dem_covers(const es_dem *dem, double latitude, double longitude);
/* Differs when its heights may. */
uint64_t es_dem_key(const es_dem *dem);
/* The finest spacing that its samples can have, in radians of latitude. */
double es_dem_spacing(const es_dem *dem);

/* The height above sea level at a geodetic place, with the sea's floor where the data has it. Tiles are those
 * with pixels of one to two times `resolution_m`, or the finest that exist; they are fetched as they are
 * needed. So it depends on the place and the resolution alone. About 0.1 us. */
es_dem_sample es_dem_at(const es_dem *dem, double latitude, double longitude, double resolution_m);

/* Grows whenever a sample is `pending`: compare it before and after any work that reads heights. */
unsigned es_dem_waits(const es_dem *dem);

/* Asks together for the tiles that es_dem_at would read in these areas. False while any is on its way. */
bool es_dem_ready(const es_dem *dem, const es_dem_area *areas, int count);
/* The same for a skyline round a place, at a resolution of `share` of the distance. */
bool es_dem_ready_round(const es_dem *dem, double latitude, double longitude, double share);

/* The record of the files in sight of a place, nearest first, or with a latitude of NAN of any. */
void es_dem_record(es_dem *dem, double latitude_deg, double longitude_deg, char record[ES_RECORD_TEXT]);
/* That of the files that another record names. */
void es_dem_record_named(es_dem *dem, const char *named, char record[ES_RECORD_TEXT]);

#endif
