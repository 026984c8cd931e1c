#include "terrain/dem.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/random.h"
#include "base/units.h"

enum { MOST_RECORDED = 20, MOST_RINGS = 24 };
static const double IN_SIGHT_DEGREES = 5; /* of a tile's centre: two high summits see each other over 4 */
static const double COVERING_M = 250;     /* coarser tiles are those of a place far away, seen from it */
static const double FARTHEST_SKYLINE_M = 400e3, NEAREST_RING_M = 200;

es_status es_dem_open(es_dem *dem, const es_pack *pack, es_error *error) {
    dem->tiles = es_height_tiles_open(pack);
    if (!dem->tiles) return es_out_of_memory(error);
    es_dem_refresh(dem);
    return ES_OK;
}

void es_dem_close(es_dem *dem) {
    es_height_tiles_close(dem->tiles);
    es_rasters_release(&dem->rasters);
    free(dem->skyline);
    dem->tiles = NULL;
    dem->skyline = NULL;
    dem->has_tiles = false;
}

es_status es_dem_add(es_dem *dem, const char *path, es_bytes bytes, es_error *error) {
    ES_TRY(es_srtm_add(&dem->srtm, path, bytes, error));
    dem->edits++;
    return ES_OK;
}

es_status es_dem_add_raster(es_dem *dem, const es_height_raster *raster, es_error *error) {
    const es_status status = es_rasters_add(&dem->rasters, raster, error);
    ES_TRY(es_blame("dem", raster->name ? es_blame(raster->name, status, error) : status, error));
    dem->edits++;
    return ES_OK;
}

void es_dem_forget_files(es_dem *dem) {
    es_rasters_release(&dem->rasters);
    dem->srtm.count = 0;
    dem->edits++;
}

bool es_dem_refresh(es_dem *dem) {
    if (!dem || !dem->tiles) return false;
    const unsigned before = es_height_tiles_revision(dem->tiles);
    dem->has_tiles = es_height_tiles_refresh(dem->tiles);
    return es_height_tiles_revision(dem->tiles) != before;
}

bool es_dem_has_files(const es_dem *dem) {
    return dem && dem->srtm.count + dem->rasters.count > 0;
}

bool es_dem_any(const es_dem *dem) {
    return es_dem_has_files(dem) || (dem && dem->has_tiles);
}

bool es_dem_covers(const es_dem *dem, double latitude, double longitude) {
    if (!es_dem_any(dem)) return false;
    const es_dem_sample sample = es_dem_at(dem, latitude, longitude, 0);
    return sample.weight > 0 &&
           (sample.spacing_m < COVERING_M || es_rasters_at(&dem->rasters, latitude, longitude).weight > 0);
}

uint64_t es_dem_key(const es_dem *dem) {
    if (!es_dem_any(dem)) return 0;
    return es_hash(es_hash((uintptr_t)dem, dem->edits),
                   dem->tiles ? es_height_tiles_revision(dem->tiles) : 0);
}

double es_dem_spacing(const es_dem *dem) {
    if (!dem) return INFINITY;
    double finest = dem->has_tiles ? es_height_tiles_spacing() : INFINITY;
    for (int index = 0; index < dem->srtm.count; index++)
        finest = fmin(finest, ES_DEGREE / (dem->srtm.tiles[index].side - 1));
    return dem->rasters.count ? fmin(finest, dem->rasters.list[0]->spacing_m / ES_DEM_RADIAN_M) : finest;
}

es_dem_sample es_dem_at(const es_dem *dem, double latitude, double longitude, double resolution_m) {
    if (!dem) return (es_dem_sample){0};
    es_dem_sample sample = es_rasters_at(&dem->rasters, latitude, longitude);
    if (dem->srtm.count) {
        const es_dem_sample tile = es_srtm_at(&dem->srtm, latitude, longitude);
        sample = tile.spacing_m < sample.spacing_m ? es_dem_over(tile, sample) : es_dem_over(sample, tile);
    }
    if (sample.weight >= 1 || !dem->has_tiles) return sample;
    return es_dem_over(sample, es_height_tiles_at(dem->tiles, latitude, longitude, resolution_m));
}

unsigned es_dem_waits(const es_dem *dem) {
    return dem && dem->tiles ? es_height_tiles_waits(dem->tiles) : 0;
}

bool es_dem_ready(const es_dem *dem, const es_dem_area *areas, int count) {
    return !dem || !dem->has_tiles || es_height_tiles_ready(dem->tiles, areas, count);
}

bool es_dem_ready_round(const es_dem *dem, double latitude, double longitude, double share) {
    es_dem_area rings[MOST_RINGS];
    int count = 0;
    for (double reach_m = FARTHEST_SKYLINE_M; reach_m > NEAREST_RING_M && count < MOST_RINGS; reach_m /= 2)
        rings[count++] = (es_dem_area){latitude, longitude, reach_m, share * reach_m};
    return es_dem_ready(dem, rings, count);
}

/* From a place to a file's middle, less as much as it reaches further than an SRTM tile. */
static double degrees_away(const es_dem *dem, int file, es_vec3 place) {
    if (file < dem->srtm.count) {
        const es_srtm_tile *tile = &dem->srtm.tiles[file];
        return es_angle(place,
                        es_direction((tile->west + 0.5) * ES_DEGREE, (tile->south + 0.5) * ES_DEGREE)) /
               ES_DEGREE;
    }
    const es_raster *raster = dem->rasters.list[file - dem->srtm.count];
    const es_vec3 middle = es_direction(raster->west + raster->wide / 2, raster->south + raster->tall / 2);
    return (es_angle(place, middle) - fmax(0, fmax(raster->wide, raster->tall) - ES_DEGREE) / 2) / ES_DEGREE;
}

static void record_file(es_dem *dem, int file, char record[ES_RECORD_TEXT]) {
    if (file < dem->srtm.count) {
        es_srtm_record(&dem->srtm.tiles[file], record);
        return;
    }
    const char *own = dem->rasters.list[file - dem->srtm.count]->record;
    if (strlen(record) + strlen(own) + 1 < ES_RECORD_TEXT) es_append(record, ES_RECORD_TEXT, "/", "%s", own);
}

void es_dem_record(es_dem *dem, double latitude_deg, double longitude_deg, char record[ES_RECORD_TEXT]) {
    const es_vec3 place = es_direction(longitude_deg * ES_DEGREE, latitude_deg * ES_DEGREE);
    const int files = dem->srtm.count + dem->rasters.count;
    double away[ES_MOST_SRTM_TILES + ES_MOST_RASTERS];
    for (int file = 0; file < files; file++)
        away[file] = isnan(latitude_deg) ? 0 : degrees_away(dem, file, place);
    record[0] = '\0';
    for (int count = 0; count < MOST_RECORDED && count < files; count++) {
        int nearest = 0;
        for (int file = 1; file < files; file++)
            if (away[file] < away[nearest]) nearest = file;
        if (away[nearest] > IN_SIGHT_DEGREES) return;
        record_file(dem, nearest, record);
        away[nearest] = INFINITY;
    }
}

void es_dem_record_named(es_dem *dem, const char *named, char record[ES_RECORD_TEXT]) {
    char name[ES_SRTM_NAME];
    record[0] = '\0';
    for (int file = 0; file < dem->srtm.count + dem->rasters.count; file++) {
        const char *mark = file < dem->srtm.count
                               ? es_srtm_name(&dem->srtm.tiles[file], name)
                               : strrchr(dem->rasters.list[file - dem->srtm.count]->record, ':');
        if (strstr(named, mark)) record_file(dem, file, record);
    }
}
