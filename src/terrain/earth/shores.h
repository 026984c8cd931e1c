/* The Earth's shorelines, from GSHHG (Wessel and Smith 1996), read straight from the pack's bytes.
 *
 * Every line has land on one side, and carries the code of the water on its other. So the water at a point is
 * that at the centre of its one-degree bin, exclusive-or the code of each line between them. */
#ifndef ES_TERRAIN_EARTH_SHORES_H
#define ES_TERRAIN_EARTH_SHORES_H

#include "astro/pack.h"

/* A sea, lake or river: these flags, under its level. 0 is land. */
typedef uint16_t es_water;
enum {
    ES_WATER_WET = 1,
    ES_WATER_ESTIMATED = 2, /* its level is that of the built-in heights round it */
    ES_WATER_RIVER = 4,     /* it has no one level, and follows the ground */
    ES_WATER_LEVEL_SHIFT = 3,
    ES_WATER_DEEPEST_M = 512,
    ES_WATER_SEA = ES_WATER_DEEPEST_M << ES_WATER_LEVEL_SHIFT | ES_WATER_WET,
};

static inline es_water es_water_of(int level_m, int flags) {
    return (es_water)((level_m + ES_WATER_DEEPEST_M) << ES_WATER_LEVEL_SHIFT | flags | ES_WATER_WET);
}
static inline int es_water_level_m(es_water water) {
    return (water >> ES_WATER_LEVEL_SHIFT) - ES_WATER_DEEPEST_M;
}

/* The same shores three times over: within 1.5 km, within 200 m, and whole. */
typedef enum es_shore_set { ES_SHORES_WORLD, ES_SHORES_REGION, ES_SHORES_FINE, ES_SHORE_SETS } es_shore_set;

/* In degrees. Longitudes may run past 180 either way. */
typedef struct es_shore_box {
    double west, east, south, north;
} es_shore_box;

/* The least box round a circle on the sphere, whose centre and radius are in radians. */
es_shore_box es_shore_box_round(double latitude, double longitude, double radius);

enum { ES_MOST_RUN_POINTS = 33 };

/* A stretch of one line, in degrees. The next stretch begins with its last point. */
typedef struct es_shore_run {
    es_water water;
    int count;
    double longitudes[ES_MOST_RUN_POINTS], latitudes[ES_MOST_RUN_POINTS];
} es_shore_run;

typedef void es_shore_visitor(void *context, const es_shore_run *run);

/* Calls `visit` for every run that may meet the box; with NULL it only asks for their files. After ES_PENDING
 * some were left out, and all that were have been asked for. */
es_status es_shores_visit(const es_pack *pack, es_shore_set set, es_shore_box box, es_shore_visitor *visit,
                          void *context, es_error *error);

/* At a geodetic place, in radians. May be ES_PENDING. */
es_status es_shores_water_at(const es_pack *pack, es_shore_set set, double latitude, double longitude,
                             es_water *water, es_error *error);

/* False if no line of any set has a point in the box. It reads only the world's set. */
bool es_shores_may_cross(const es_pack *pack, es_shore_box box);

/* Moves a place, in radians, the least way that leaves it `inland_m` from any water, or as near to that as
 * the land allows. It stays if there is no land within `reach_m`. May be ES_PENDING. */
es_status es_shore_nearest_land(const es_pack *pack, double *latitude, double *longitude, double inland_m,
                                double reach_m, es_error *error);

/* ---- The files, which the baker shares ----
 *
 * A tile is an es_shore_bin for each of its degrees, in rows from the south-west, and one more for the end;
 * then the runs. A tile without a line is left out. */
typedef struct es_shore_layout {
    int tile_columns, tile_rows; /* degrees */
    int steps;                   /* in a degree */
} es_shore_layout;

static inline es_shore_layout es_shore_layout_of(es_shore_set set) {
    static const es_shore_layout layouts[ES_SHORE_SETS] = {{360, 180, 128}, {30, 30, 1024}, {9, 9, 8192}};
    return layouts[set];
}

typedef struct es_shore_bin {
    uint32_t first_byte; /* of its runs */
    es_water water;      /* at its centre */
    uint16_t
        crossed; /* a bit for each of its 4x4 parts, in rows from the south-west, that has any set's point */
} es_shore_bin;

/* A bin's centre is so many steps east and north of its middle, which puts it on no line. */
#define ES_SHORE_CENTRE_X 0.4142135623730951
#define ES_SHORE_CENTRE_Y 0.7320508075688772

/* Followed by `moves` pairs of signed bytes: the steps east and north to each next point. */
typedef struct es_shore_header {
    uint16_t x, y; /* steps from the bin's south-west corner */
    es_water water;
    uint16_t moves;
    uint8_t west, east, south, north; /* its bounds, in ES_SHORE_BOUND_STEPS of the bin */
} es_shore_header;
enum { ES_SHORE_BOUND_STEPS = 128 };

/* Columns count from 180 W and rows from 90 S. */
void es_shore_tile_name(es_shore_set set, int column, int row, char name[ES_PACK_NAME_TEXT]);

#endif
