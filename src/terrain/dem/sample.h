/* What every source of heights gives. */
#ifndef ES_TERRAIN_DEM_SAMPLE_H
#define ES_TERRAIN_DEM_SAMPLE_H

#include <math.h>
#include <stdbool.h>

#include "base/cubic.h"
#include "base/vector.h"

/* Of a radian along the ground, near enough for a spacing. */
#define ES_DEM_RADIAN_M 6371e3

typedef struct es_dem_sample {
    double height_m;
    double weight;    /* that it deserves: 1 inside the data, falling to 0 at its outer edge and in voids */
    double spacing_m; /* of the data that it came from */
    bool pending;     /* finer data is on its way */
} es_dem_sample;

/* Between the middle four of 4x4 heights, in which a void is NAN. The weight says how much of them is known.
 */
static inline es_dem_sample es_dem_between(const float heights[16], double across, double down) {
    const es_cubic columns = es_cubic_weights(across), rows = es_cubic_weights(down);
    double sum = 0, known = 0;
    for (int at = 0; at < 16; at++) {
        if (isnan(heights[at])) continue;
        const double weight = columns.of[at % 4] * rows.of[at / 4];
        sum += weight * heights[at];
        known += weight;
    }
    if (known < 0.3) return (es_dem_sample){0};
    return (es_dem_sample){.height_m = sum / known, .weight = es_smoothstep(0.3, 0.8, known)};
}

/* `top` laid on `under`, which shows where the top's weight is short of 1. */
static inline es_dem_sample es_dem_over(es_dem_sample top, es_dem_sample under) {
    const double rest = (1 - top.weight) * under.weight, weight = top.weight + rest;
    if (weight == 0) return (es_dem_sample){.pending = top.pending || under.pending};
    return (es_dem_sample){(top.weight * top.height_m + rest * under.height_m) / weight, weight,
                           top.weight > 0 ? top.spacing_m : under.spacing_m, top.pending || under.pending};
}

#endif
