#include "terrain/dem.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/cubic.h"
#include "base/units.h"
#include "base/vector.h"

enum { VOID_SAMPLE = -32768 };
static const double FEATHER_DEGREES = 0.02;

static bool place_of_name(const char *name, es_dem_tile *tile) {
    if (strlen(name) < 7 || strspn(name + 1, "0123456789") != 2 || strspn(name + 4, "0123456789") != 3)
        return false;
    const int northing = toupper((unsigned char)name[0]), easting = toupper((unsigned char)name[3]);
    tile->south = (int)strtol(name + 1, NULL, 10) * (northing == 'S' ? -1 : 1);
    tile->west = (int)strtol(name + 4, NULL, 10) * (easting == 'W' ? -1 : 1);
    return strchr("NS", northing) && strchr("EW", easting) && tile->south >= -90 && tile->south < 90 &&
           tile->west >= -180 && tile->west < 180;
}

static const es_dem_tile *tile_at(const es_dem *dem, int south, int west) {
    west = (west + 540) % 360 - 180;
    for (int index = 0; index < dem->count; index++)
        if (dem->tiles[index].south == south && dem->tiles[index].west == west) return &dem->tiles[index];
    return NULL;
}

es_status es_dem_add(es_dem *dem, const char *path, es_bytes bytes, es_error *error) {
    const char *slash = strrchr(path, '/');
    es_dem_tile tile = {.samples = bytes.data, .side = (int)sqrt((double)bytes.size / 2)};
    if (bytes.size >= 4 &&
        (memcmp(bytes.data, "PK\3\4", 4) == 0 || memcmp(bytes.data, "\x1f\x8b\x08", 3) == 0))
        return es_fail(error, ES_BAD_INPUT, "dem: %s is compressed: unpack it and give the .hgt file inside",
                       path);
    if (!place_of_name(slash ? slash + 1 : path, &tile))
        return es_fail(error, ES_BAD_INPUT,
                       "dem: %s is not named for its south-west corner, as N47E015.hgt is, and the name is "
                       "all that says where a tile lies",
                       path);
    if ((tile.side != 1201 && tile.side != 3601) || bytes.size != (size_t)2 * tile.side * tile.side)
        return es_fail(error, ES_BAD_INPUT,
                       "dem: %s has %zu bytes, so it is truncated or is no SRTM tile: one has 2884802 (3 "
                       "arcsec) or 25934402 (1 arcsec)",
                       path, bytes.size);
    const es_dem_tile *same = tile_at(dem, tile.south, tile.west);
    if (!same && dem->count == ES_MOST_DEM_TILES)
        return es_fail(error, ES_BAD_INPUT, "dem: %s is one too many: at most %d tiles", path,
                       ES_MOST_DEM_TILES);
    dem->tiles[same ? same - dem->tiles : dem->count++] = tile;
    return ES_OK;
}

double es_dem_spacing(const es_dem *dem) {
    double finest = INFINITY;
    for (int index = 0; index < dem->count; index++)
        finest = fmin(finest, ES_DEGREE / (dem->tiles[index].side - 1));
    return finest;
}

/* Big-endian metres, in rows from the north. */
static int sample_at(const es_dem_tile *tile, int column, int row) {
    const int last = tile->side - 1;
    const uint8_t *bytes =
        tile->samples + 2 * ((size_t)es_clamp(row, 0, last) * tile->side + (size_t)es_clamp(column, 0, last));
    return (int16_t)(bytes[0] << 8 | bytes[1]);
}

/* 0 on an edge that no other tile continues. `east` and `north` are shares of the tile. */
static double edge_weight(const es_dem *dem, const es_dem_tile *tile, double east, double north) {
    double weight = 1;
    const double across = fmin(east, 1 - east), along = fmin(north, 1 - north);
    if (across < FEATHER_DEGREES && !tile_at(dem, tile->south, tile->west + (east < 0.5 ? -1 : 1)))
        weight *= es_smoothstep(0, FEATHER_DEGREES, across);
    if (along < FEATHER_DEGREES && !tile_at(dem, tile->south + (north < 0.5 ? -1 : 1), tile->west))
        weight *= es_smoothstep(0, FEATHER_DEGREES, along);
    return weight;
}

double es_dem_height(const es_dem *dem, double latitude, double longitude, double *height_m) {
    const double north = latitude / ES_DEGREE, east = longitude / ES_DEGREE;
    const es_dem_tile *tile = tile_at(dem, (int)floor(north), (int)floor(east));
    if (!tile) return 0;
    const double x = (east - floor(east)) * (tile->side - 1),
                 y = (1 - (north - floor(north))) * (tile->side - 1);
    const es_cubic across = es_cubic_weights(x - floor(x)), down = es_cubic_weights(y - floor(y));
    double sum = 0, known = 0;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) {
            const int sample = sample_at(tile, (int)x + column - 1, (int)y + row - 1);
            const double weight = sample == VOID_SAMPLE ? 0 : across.of[column] * down.of[row];
            sum += weight * sample;
            known += weight;
        }
    if (known < 0.3) return 0;
    *height_m = sum / known;
    return edge_weight(dem, tile, east - floor(east), north - floor(north)) * es_smoothstep(0.3, 0.8, known);
}
