#include "terrain/dem.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/cubic.h"
#include "base/number.h"
#include "base/units.h"
#include "base/vector.h"

enum { VOID_SAMPLE = -32768, TILE_NAME = sizeof "N47E015.hgt", MOST_RECORDED = 20 };
static const double IN_SIGHT_DEGREES = 5; /* of a tile's centre: two high summits see each other over 4 */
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
                       "all that says where a tile lies; give a pipe as N47E015=PATH",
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

static const char *name_of(const es_dem_tile *tile, char name[TILE_NAME]) {
    es_format(name, TILE_NAME, "%c%02d%c%03d.hgt", tile->south < 0 ? 'S' : 'N', abs(tile->south),
              tile->west < 0 ? 'W' : 'E', abs(tile->west));
    return name;
}

/* The digest covers the place too, since the same bytes elsewhere are other ground. */
static void record_tile(es_dem_tile *tile, char record[ES_RECORD_TEXT]) {
    char name[TILE_NAME];
    name_of(tile, name);
    if (tile->digest.size == 0) {
        tile->digest = es_digest_of((es_bytes){tile->samples, (size_t)2 * tile->side * tile->side});
        es_digest_add(&tile->digest, (es_bytes){(const uint8_t *)name, strlen(name)});
    }
    es_record_add(record, name, tile->digest);
}

void es_dem_record(es_dem *dem, double latitude_deg, double longitude_deg, char record[ES_RECORD_TEXT]) {
    const es_vec3 place = es_direction(longitude_deg * ES_DEGREE, latitude_deg * ES_DEGREE);
    double nearness[ES_MOST_DEM_TILES] = {0};
    for (int index = 0; index < dem->count; index++) {
        const es_dem_tile *tile = &dem->tiles[index];
        const es_vec3 centre = es_direction((tile->west + 0.5) * ES_DEGREE, (tile->south + 0.5) * ES_DEGREE);
        nearness[index] = isnan(latitude_deg) ? 1 : es_dot(place, centre);
    }
    record[0] = '\0';
    for (int count = 0; count < MOST_RECORDED; count++) {
        int nearest = 0;
        for (int index = 1; index < dem->count; index++)
            if (nearness[index] > nearness[nearest]) nearest = index;
        if (nearness[nearest] < cos(IN_SIGHT_DEGREES * ES_DEGREE)) return;
        record_tile(&dem->tiles[nearest], record);
        nearness[nearest] = 0;
    }
}

void es_dem_record_named(es_dem *dem, const char *named, char record[ES_RECORD_TEXT]) {
    char name[TILE_NAME];
    record[0] = '\0';
    for (es_dem_tile *tile = dem->tiles; tile < dem->tiles + dem->count; tile++)
        if (strstr(named, name_of(tile, name))) record_tile(tile, record);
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
