/* Heights and slopes of the Earth and the Moon. */
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "base/vector.h"
#include "maps.h"

static const double earth_radius_m = 6371000, moon_radius_m = 1737400;

static void write_heights(int naif_id, const plane *metres) {
    const size_t count = (size_t)metres->width * metres->height;
    int16_t *grid = bake_allocate(count, sizeof *grid);
    for (size_t at = 0; at < count; at++) grid[at] = (int16_t)lrintf(metres->values[at]);
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_HEIGHTS_NAME, naif_id);
    bake_write(name, BAKE_LATER, grid, count * sizeof *grid);
    free(grid);
}

static void write_slopes(int naif_id, const plane *metres, double radius_m, double steepest) {
    const image map = image_new(metres->width, metres->height, 3);
    const double codes_per_metre = 127 / steepest / (2 * ES_PI * radius_m / metres->height);
    for (int y = 0; y < map.height; y++) {
        /* Toward the poles the run spans more texels, so that it keeps its length on the ground. */
        const double run = 1 / cos(row_latitude(y, map.height)), reach = fmin(run, map.width / 4.0);
        for (int x = 0; x < map.width; x++) {
            const double east = plane_sample(metres, x + reach, y) - plane_sample(metres, x - reach, y);
            const double north = *plane_at(metres, x, y - 1) - *plane_at(metres, x, y + 1);
            uint8_t *codes = image_at(&map, x, y);
            codes[0] = rounded_code(128 + east * run / reach * codes_per_metre);
            codes[1] = rounded_code(128 + north * codes_per_metre);
            codes[2] = 128;
        }
    }
    write_pyramid(naif_id, ES_MAP_NORMALS, steepest, map);
}

enum { ETOPO_WIDTH = 4320, ETOPO_HEIGHT = 2160 };

/* The NetCDF file ends with its one grid: big-endian floats at nodes that run east from 0 and north from 90
 * S. */
static plane read_etopo(void) {
    const es_bytes file = bake_read("ferret-datasets/data/etopo5.cdf");
    const size_t size = sizeof(float) * ETOPO_WIDTH * (ETOPO_HEIGHT + 1);
    if (file.size < size) bake_fail("etopo5.cdf is too short");
    const uint8_t *nodes = file.data + file.size - size;
    const plane cells = plane_new(ETOPO_WIDTH, ETOPO_HEIGHT);
    for (int y = 0; y < ETOPO_HEIGHT; y++)
        for (int x = 0; x < ETOPO_WIDTH; x++)
            for (int corner = 0; corner < 4; corner++) {
                const size_t row = ETOPO_HEIGHT - y - corner / 2;
                const size_t column = (x + ETOPO_WIDTH / 2 + corner % 2) % ETOPO_WIDTH;
                union {
                    uint32_t bits;
                    float metres;
                } node;
                memcpy(&node, nodes + sizeof node * (row * ETOPO_WIDTH + column), sizeof node);
                node.bits = be32toh(node.bits);
                *plane_at(&cells, x, y) += node.metres / 4;
            }
    return cells;
}

/* ETOPO5 is coarse on land and its coasts are not the colour map's, so it supplies only what lies below sea
 * level: the sea floor and inland depressions. */
void bake_earth_relief(const plane *land_m, const image *water) {
    const plane metres = plane_resized(land_m, ETOPO_WIDTH, ETOPO_HEIGHT), etopo = read_etopo();
    const plane wet = plane_new(ETOPO_WIDTH, ETOPO_HEIGHT);
    for (int y = 0; y < wet.height; y++)
        for (int x = 0; x < wet.width; x++) {
            const int column = (2 * x + 1) * water->width / (2 * wet.width);
            const int row = (2 * y + 1) * water->height / (2 * wet.height);
            *plane_at(&wet, x, y) = *image_at(water, column, row) / 255.0;
        }
    const plane wet_nearby = plane_blurred(&wet, 2);
    for (size_t at = 0; at < (size_t)ETOPO_WIDTH * ETOPO_HEIGHT; at++) {
        const float land = metres.values[at], sunken = etopo.values[at];
        const bool is_wet = wet.values[at] > 0.5, is_lake = land > 20 && wet_nearby.values[at] > 0.9;
        if (is_wet && !is_lake && (land < 20 || (sunken < 0 && land < 60)))
            metres.values[at] = fminf(sunken, -2);
        else
            metres.values[at] =
                land < 5 && sunken < 0 && wet_nearby.values[at] < 0.35 ? sunken : fmaxf(land, 2);
    }
    /* The picture is cut off below the Himalaya's peaks, so the highest one is put back. */
    *plane_at(&metres, (int)((180 + 86.925) * 12), (int)((90 - 27.988) * 12)) = 8849;
    write_heights(NAIF_EARTH, &metres);
    const plane for_slopes = plane_resized(land_m, es_map_width(3), es_map_height(3));
    write_slopes(NAIF_EARTH, &for_slopes, earth_radius_m, 0.25);
    const plane planes[] = {metres, etopo, wet, wet_nearby, for_slopes};
    for (int index = 0; index < ES_COUNT(planes); index++) free(planes[index].values);
}

/* LOLA's lowest and highest points, as commonly published. They are the picture's black and white, which
 * puts the Apollo and Chang'e sites within 250 m of their published heights. */
static const double moon_lowest_m = -9130, moon_highest_m = 10790;

/* The rise from each texel to the next, east or south, by the normal map. */
static plane read_moon_rises(const image *normals, bool southward) {
    const plane rises = plane_new(normals->width, normals->height);
    for (int y = 0; y < rises.height; y++) {
        const double run_m =
            ES_PI * moon_radius_m / rises.height * (southward ? 1 : cos(row_latitude(y, rises.height)));
        for (int x = 0; x < rises.width; x++) {
            const uint8_t *codes = image_at(normals, x, y);
            *plane_at(&rises, x, y) = -run_m * (codes[southward] - 127.035) / (codes[2] - 127.0);
        }
    }
    return rises;
}

/* The height picture is a soft 8-bit JPEG; the normal map is sharp but drifts when summed. Least squares
 * takes the broad shape from the one and the detail from the other. */
void bake_moon_relief(void) {
    const image bump = image_read("globe.gl/example/moon-landing-sites/lunar_bumpmap.jpg", 1);
    const image normals = image_read("stellarium-data/textures/moon_normals.png", 3);
    if (bump.width != normals.width || bump.height != normals.height)
        bake_fail("the Moon's maps differ in size");
    const plane east = read_moon_rises(&normals, false), south = read_moon_rises(&normals, true);
    const plane metres = plane_new(bump.width, bump.height);
    const double bump_weight = 0.6;
    for (int sweep = 0; sweep < 40; sweep++)
        for (int y = 0; y < bump.height; y++)
            for (int x = 0; x < bump.width; x++) {
                const double broad = es_mix(moon_lowest_m, moon_highest_m, *image_at(&bump, x, y) / 255.0);
                const double from_neighbours = *plane_at(&metres, x - 1, y) + *plane_at(&east, x - 1, y) +
                                               *plane_at(&metres, x + 1, y) - *plane_at(&east, x, y) +
                                               *plane_at(&metres, x, y - 1) + *plane_at(&south, x, y - 1) +
                                               *plane_at(&metres, x, y + 1) - *plane_at(&south, x, y);
                *plane_at(&metres, x, y) =
                    sweep ? (from_neighbours + bump_weight * broad) / (4 + bump_weight) : broad;
            }
    const plane smooth = plane_resized(&metres, es_map_width(2), es_map_height(2));
    write_heights(NAIF_MOON, &smooth);
    write_slopes(NAIF_MOON, &smooth, moon_radius_m, 0.6);
}
