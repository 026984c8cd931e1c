/* GSHHG has no heights, so each lake is given a level here. */
#include <stdlib.h>

#include "base/vector.h"
#include "coasts.h"

enum { DRIED = INT_MIN };

static const struct {
    const char *name;
    double latitude, longitude;
    int level_m;
} PUBLISHED[] = {
#define LAKE(...) {__VA_ARGS__},
#include "lakes.def"
#undef LAKE
};

/* The old outlines of small lakes are up to a few kilometres out, so a lake is known by the nearest one. */
static const double FARTHEST_DEGREES = 0.06;

static bool is_lake(const shore_polygon *polygon) {
    return polygon->depth == 2 || polygon->depth == 4;
}

/* The lake whose shore the meridian crosses an odd number of times north of the place; or -1. */
static int lake_round(const gshhg *shores, double latitude, double longitude) {
    bool *inside = bake_allocate(shores->polygon_count, sizeof *inside);
    for (int bin = (int)(latitude + 90) * 360 + (int)(longitude + 180); bin < BINS; bin += 360)
        for (int index = shores->first_segment[bin]; index < shores->first_segment[bin + 1]; index++) {
            const shore_segment *segment = &shores->segments[index];
            for (int point = 1; point < segment->count; point++)
                if ((point_longitude(shores, segment, point - 1) > longitude) !=
                        (point_longitude(shores, segment, point) > longitude) &&
                    point_latitude(shores, segment, point) > latitude)
                    inside[segment->polygon] ^= true;
        }
    int found = -1;
    for (int index = 0; index < shores->polygon_count && found < 0; index++)
        if (inside[index] && is_lake(&shores->polygons[index])) found = index;
    free(inside);
    return found;
}

static int lake_near(const gshhg *shores, double latitude, double longitude) {
    int found = lake_round(shores, latitude, longitude + 1e-7);
    double nearest = found < 0 ? FARTHEST_DEGREES : 0;
    const int bin = (int)(latitude + 90) * 360 + (int)(longitude + 180);
    for (int index = shores->first_segment[bin]; index < shores->first_segment[bin + 1]; index++) {
        const shore_segment *segment = &shores->segments[index];
        for (int point = 0; point < segment->count && is_lake(&shores->polygons[segment->polygon]); point++) {
            const double apart = hypot(point_longitude(shores, segment, point) - longitude,
                                       point_latitude(shores, segment, point) - latitude);
            if (apart < nearest) nearest = apart, found = segment->polygon;
        }
    }
    return found;
}

static void tell_islands(gshhg *shores) {
    for (shore_polygon *polygon = shores->polygons; polygon < shores->polygons + shores->polygon_count;
         polygon++)
        if (polygon->depth == 3) polygon->water = shores->polygons[polygon->parent].water;
}

void name_waters(gshhg *shores) {
    for (shore_polygon *polygon = shores->polygons; polygon < shores->polygons + shores->polygon_count;
         polygon++)
        polygon->water = !is_lake(polygon)       ? ES_WATER_SEA
                         : polygon->area_km2 < 0 ? es_water_of(0, ES_WATER_ESTIMATED | ES_WATER_RIVER)
                                                 : es_water_of(0, ES_WATER_ESTIMATED);
    for (int index = 0; index < ES_COUNT(PUBLISHED); index++) {
        const int lake = lake_near(shores, PUBLISHED[index].latitude, PUBLISHED[index].longitude);
        if (lake < 0 || !(shores->polygons[lake].water & ES_WATER_ESTIMATED))
            bake_fail("GSHHG has no lake of its own for %s", PUBLISHED[index].name);
        shores->polygons[lake].water =
            PUBLISHED[index].level_m == DRIED ? 0 : es_water_of(PUBLISHED[index].level_m, 0);
    }
    tell_islands(shores);
}

typedef struct bank {
    int polygon;
    float height_m;
} bank;

static int compare_banks(const void *a, const void *b) {
    const bank *first = a, *second = b;
    if (first->polygon != second->polygon) return first->polygon - second->polygon;
    return (first->height_m > second->height_m) - (first->height_m < second->height_m);
}

static bool wants_level(const shore_polygon *polygon) {
    return is_lake(polygon) && (polygon->water & (ES_WATER_ESTIMATED | ES_WATER_RIVER)) == ES_WATER_ESTIMATED;
}

/* The heights are means that take in the hills beside a lake, so it lies near the lowest of them. */
static const double LEVEL_QUANTILE = 0.1;

void estimate_levels(gshhg *shores, const plane *metres) {
    const shore_segment *end = shores->segments + shores->segment_count;
    size_t count = 0;
    for (const shore_segment *segment = shores->segments; segment < end; segment++)
        if (wants_level(&shores->polygons[segment->polygon])) count += segment->count;
    bank *banks = bake_allocate(count, sizeof *banks), *next = banks;
    for (const shore_segment *segment = shores->segments; segment < end; segment++)
        for (int point = 0; point < segment->count && wants_level(&shores->polygons[segment->polygon]);
             point++) {
            const double x = (point_longitude(shores, segment, point) / 360 + 0.5) * metres->width - 0.5,
                         y = (0.5 - point_latitude(shores, segment, point) / 180) * metres->height - 0.5;
            *next++ = (bank){segment->polygon, (float)plane_sample(metres, x, y)};
        }
    qsort(banks, count, sizeof *banks, compare_banks);
    for (size_t first = 0, last = 0; first < count; first = last) {
        while (last < count && banks[last].polygon == banks[first].polygon) last++;
        const bank *low = &banks[first + (size_t)(LEVEL_QUANTILE * (double)(last - first))];
        shores->polygons[low->polygon].water = es_water_of((int)floorf(low->height_m), ES_WATER_ESTIMATED);
    }
    free(banks);
    tell_islands(shores);
}
