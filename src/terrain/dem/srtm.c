#include "terrain/dem/srtm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/units.h"

enum { VOID_SAMPLE = -32768 };
static const double FEATHER_DEGREES = 0.02;

static bool place_of_name(const char *name, es_srtm_tile *tile) {
    if (strlen(name) < 7 || strspn(name + 1, "0123456789") != 2 || strspn(name + 4, "0123456789") != 3)
        return false;
    const int northing = toupper((unsigned char)name[0]), easting = toupper((unsigned char)name[3]);
    tile->south = (int)strtol(name + 1, NULL, 10) * (northing == 'S' ? -1 : 1);
    tile->west = (int)strtol(name + 4, NULL, 10) * (easting == 'W' ? -1 : 1);
    return strchr("NS", northing) && strchr("EW", easting) && tile->south >= -90 && tile->south < 90 &&
           tile->west >= -180 && tile->west < 180;
}

static const es_srtm_tile *tile_at(const es_srtm *srtm, int south, int west) {
    west = (west + 540) % 360 - 180;
    for (int index = 0; index < srtm->count; index++)
        if (srtm->tiles[index].south == south && srtm->tiles[index].west == west) return &srtm->tiles[index];
    return NULL;
}

es_status es_srtm_add(es_srtm *srtm, const char *path, es_bytes bytes, es_error *error) {
    const char *slash = strrchr(path, '/');
    es_srtm_tile tile = {.samples = bytes.data, .side = (int)sqrt((double)bytes.size / 2)};
    if (!place_of_name(slash ? slash + 1 : path, &tile))
        return es_fail(
            error, ES_BAD_INPUT,
            "dem: %s is no GeoTIFF, and is not named for its south-west corner, as N47E015.hgt is, "
            "which is all that says where an SRTM tile lies; give a pipe as N47E015=PATH",
            path);
    if ((tile.side != 1201 && tile.side != 3601) || bytes.size != (size_t)2 * tile.side * tile.side)
        return es_fail(error, ES_BAD_INPUT,
                       "dem: %s has %zu bytes, so it is truncated or is no SRTM tile: one has 2884802 (3 "
                       "arcsec) or 25934402 (1 arcsec)",
                       path, bytes.size);
    const es_srtm_tile *same = tile_at(srtm, tile.south, tile.west);
    if (!same && srtm->count == ES_MOST_SRTM_TILES)
        return es_fail(error, ES_BAD_INPUT, "dem: %s is one too many: at most %d tiles", path,
                       ES_MOST_SRTM_TILES);
    srtm->tiles[same ? same - srtm->tiles : srtm->count++] = tile;
    return ES_OK;
}

const char *es_srtm_name(const es_srtm_tile *tile, char name[ES_SRTM_NAME]) {
    es_format(name, ES_SRTM_NAME, "%c%02d%c%03d.hgt", tile->south < 0 ? 'S' : 'N', abs(tile->south),
              tile->west < 0 ? 'W' : 'E', abs(tile->west));
    return name;
}

/* The digest covers the place too, since the same bytes elsewhere are other ground. */
void es_srtm_record(es_srtm_tile *tile, char record[ES_RECORD_TEXT]) {
    char name[ES_SRTM_NAME];
    es_srtm_name(tile, name);
    if (tile->digest.size == 0) {
        tile->digest = es_digest_of((es_bytes){tile->samples, (size_t)2 * tile->side * tile->side});
        es_digest_add(&tile->digest, (es_bytes){(const uint8_t *)name, strlen(name)});
    }
    es_record_add(record, name, tile->digest);
}

/* Big-endian metres, in rows from the north. */
static int sample_at(const es_srtm_tile *tile, int column, int row) {
    const int last = tile->side - 1;
    const uint8_t *bytes =
        tile->samples + 2 * ((size_t)es_clamp(row, 0, last) * tile->side + (size_t)es_clamp(column, 0, last));
    return (int16_t)(bytes[0] << 8 | bytes[1]);
}

/* 0 on an edge that no other tile continues. `east` and `north` are shares of the tile. */
static double edge_weight(const es_srtm *srtm, const es_srtm_tile *tile, double east, double north) {
    double weight = 1;
    const double across = fmin(east, 1 - east), along = fmin(north, 1 - north);
    if (across < FEATHER_DEGREES && !tile_at(srtm, tile->south, tile->west + (east < 0.5 ? -1 : 1)))
        weight *= es_smoothstep(0, FEATHER_DEGREES, across);
    if (along < FEATHER_DEGREES && !tile_at(srtm, tile->south + (north < 0.5 ? -1 : 1), tile->west))
        weight *= es_smoothstep(0, FEATHER_DEGREES, along);
    return weight;
}

es_dem_sample es_srtm_at(const es_srtm *srtm, double latitude, double longitude) {
    const double north = latitude / ES_DEGREE, east = longitude / ES_DEGREE;
    const es_srtm_tile *tile = tile_at(srtm, (int)floor(north), (int)floor(east));
    if (!tile) return (es_dem_sample){0};
    const double x = (east - floor(east)) * (tile->side - 1),
                 y = (1 - (north - floor(north))) * (tile->side - 1);
    float heights[16];
    for (int tap = 0; tap < 16; tap++) {
        const int height_m = sample_at(tile, (int)x + tap % 4 - 1, (int)y + tap / 4 - 1);
        heights[tap] = height_m == VOID_SAMPLE ? NAN : (float)height_m;
    }
    es_dem_sample sample = es_dem_between(heights, x - floor(x), y - floor(y));
    sample.weight *= edge_weight(srtm, tile, east - floor(east), north - floor(north));
    sample.spacing_m = ES_DEM_RADIAN_M * ES_DEGREE / (tile->side - 1);
    return sample;
}
