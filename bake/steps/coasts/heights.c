/* The height of the Earth's surface: its land, its lakes and its sea, which alone is exactly 0. */
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "blue_marble.h"
#include "coasts.h"
#include "terrain/maps.h"
#include "water_raster.h"

enum { NAIF_EARTH = 399, ETOPO_WIDTH = 4320, ETOPO_HEIGHT = 2160 };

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

static es_water *waters_of(const gshhg *shores) {
    const water_raster map = water_raster_new(ETOPO_WIDTH, 0, ETOPO_WIDTH);
    for (const shore_segment *segment = shores->segments; segment < shores->segments + shores->segment_count;
         segment++)
        for (int point = 1; point < segment->count; point++)
            water_raster_add(&map,
                             (double[]){point_longitude(shores, segment, point - 1),
                                        point_longitude(shores, segment, point)},
                             (double[]){point_latitude(shores, segment, point - 1),
                                        point_latitude(shores, segment, point)},
                             shores->polygons[segment->polygon].water);
    water_raster_fill(&map);
    return map.waters;
}

/* The least that land stands over the water beside it. */
static const float BANK_M = 2;

/* ETOPO5's coasts are some texels out, so beside water its depths may be those of the bed. */
static float lowest_land_m(const es_water *waters, int x, int y) {
    enum { REACH = 2 };
    float lowest_m = -INFINITY;
    for (int row = y < REACH ? 0 : y - REACH; row <= y + REACH && row < ETOPO_HEIGHT; row++)
        for (int column = x - REACH; column <= x + REACH; column++) {
            const es_water water = waters[row * ETOPO_WIDTH + (column + ETOPO_WIDTH) % ETOPO_WIDTH];
            if (water & ES_WATER_WET && !(water & ES_WATER_ESTIMATED))
                lowest_m = fmaxf(lowest_m, fminf((float)es_water_level_m(water), 0) + BANK_M);
        }
    return lowest_m;
}

/* Ground that a mean over 9 km loses, at its commonly published height. Each sets the texels within `reach`
 * of it, in degrees. */
static const struct {
    double latitude, longitude, height_m, reach;
} SURVEYED[] = {
    {27.988, 86.925, 8849, 0},    /* Everest: the picture is cut off below the Himalaya's peaks */
    {36.24, -116.81, -86, 0.09},  /* Badwater Basin */
    {36.43, -116.87, -70, 0.05},  /* Furnace Creek */
    {31.86, 35.47, -258, 0.05},   /* Jericho */
    {42.66, 89.35, -154, 0.09},   /* Turpan */
    {29.55, 27.12, -133, 0.09},   /* Qattara */
    {14.22, 40.32, -125, 0.09},   /* Danakil */
    {-49.58, -68.35, -105, 0.05}, /* Laguna del Carbon */
    {43.4, 51.79, -132, 0.05},    /* Karagiye */
};

static void add_surveyed(const plane *metres) {
    const double per_degree = ETOPO_WIDTH / 360.0;
    for (int index = 0; index < ES_COUNT(SURVEYED); index++) {
        const double x = (180 + SURVEYED[index].longitude) * per_degree,
                     y = (90 - SURVEYED[index].latitude) * per_degree,
                     reach = SURVEYED[index].reach * per_degree;
        for (int row = (int)(y - reach); row <= (int)(y + reach); row++)
            for (int column = (int)(x - reach); column <= (int)(x + reach); column++)
                *plane_at(metres, column, row) = (float)SURVEYED[index].height_m;
    }
}

/* NASA's picture is the finer, so ETOPO5 supplies only the land below sea level, which that leaves out. */
plane bake_heights(const gshhg *shores) {
    const plane land_m = marble_land_heights(), metres = plane_resized(&land_m, ETOPO_WIDTH, ETOPO_HEIGHT);
    const plane etopo = read_etopo();
    es_water *waters = waters_of(shores);
    for (int at = 0; at < ETOPO_WIDTH * ETOPO_HEIGHT; at++) {
        float *height_m = &metres.values[at];
        if (waters[at] & ES_WATER_WET && !(waters[at] & ES_WATER_ESTIMATED))
            *height_m = (float)es_water_level_m(waters[at]);
        else if (*height_m < 5 && etopo.values[at] <= -1 && at / ETOPO_WIDTH > ETOPO_HEIGHT / 6 &&
                 at / ETOPO_WIDTH < ETOPO_HEIGHT * 5 / 6) /* nearer the poles it is under ice */
            *height_m = fmaxf(etopo.values[at], lowest_land_m(waters, at % ETOPO_WIDTH, at / ETOPO_WIDTH));
        else
            *height_m = fmaxf(*height_m, BANK_M);
    }
    add_surveyed(&metres);
    heights_write(NAIF_EARTH, &metres);
    free(land_m.values), free(etopo.values), free(waters);
    return metres;
}
