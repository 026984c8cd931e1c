/* The parts of the coasts step. */
#ifndef BAKE_STEPS_COASTS_COASTS_H
#define BAKE_STEPS_COASTS_COASTS_H

#include "raster.h"
#include "terrain/earth/shores.h"

enum { BINS = 360 * 180, GSHHG_STEPS = 65535 };

typedef struct shore_polygon {
    int parent;      /* the polygon that it lies in, or -1 */
    int depth;       /* 1 a coast, 2 a lake, 3 an island in that, 4 a pond on that; 0 if it is not used */
    double area_km2; /* negative for a river */
    es_water water;
} shore_polygon;

/* The part of a polygon that crosses one bin. */
typedef struct shore_segment {
    int polygon, first, count;
    int west, south; /* of its bin, in degrees */
} shore_segment;

typedef struct gshhg {
    int polygon_count, segment_count;
    shore_polygon *polygons;
    shore_segment *segments;
    int first_segment[BINS + 1]; /* bins are in rows from 180 W, 90 S */
    uint16_t *x, *y;             /* GSHHG_STEPS from the south-west corner of the bin */
} gshhg;

static inline double point_longitude(const gshhg *shores, const shore_segment *segment, int point) {
    return segment->west + (double)shores->x[segment->first + point] / GSHHG_STEPS;
}
static inline double point_latitude(const gshhg *shores, const shore_segment *segment, int point) {
    return segment->south + (double)shores->y[segment->first + point] / GSHHG_STEPS;
}

/* Antarctica's coast is the front of its ice shelves. No polygon has its water yet. */
gshhg *gshhg_read(void);

/* Gives every polygon its water: at a published level, or at 0 and ES_WATER_ESTIMATED. */
void name_waters(gshhg *shores);
/* Then gives those others the level of the ground round them. */
void estimate_levels(gshhg *shores, const plane *metres);

/* The surface of the land and the water, which the caller frees. */
plane bake_heights(const gshhg *shores);

void write_shore_set(const gshhg *shores, es_shore_set set);

#endif
