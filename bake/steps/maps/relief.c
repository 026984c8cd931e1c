/* The slopes of the Earth and the Moon, and the Moon's heights. */
#include <stdlib.h>

#include "base/units.h"
#include "base/vector.h"
#include "blue_marble.h"
#include "maps.h"

static const double earth_radius_m = 6371000, moon_radius_m = 1737400;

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

void bake_earth_slopes(void) {
    const plane land_m = marble_land_heights(),
                metres = plane_resized(&land_m, es_map_width(3), es_map_height(3));
    free(land_m.values);
    write_slopes(NAIF_EARTH, &metres, earth_radius_m, 0.25);
    free(metres.values);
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
    heights_write(NAIF_MOON, &smooth);
    write_slopes(NAIF_MOON, &smooth, moon_radius_m, 0.6);
}
