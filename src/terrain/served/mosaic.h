/* The tiles of a service's pictures that cover a box of a body's surface. */
#ifndef ES_TERRAIN_SERVED_MOSAIC_H
#define ES_TERRAIN_SERVED_MOSAIC_H

#include "astro/pack.h"
#include "base/colour.h"
#include "base/units.h"
#include "base/vector.h"
#include "earthshine/services.h"

enum { ES_MOSAIC_TILE = 256, ES_MOSAIC_TILES = 12 };

/* In radians. Longitudes count east from 180 W. */
typedef struct es_mosaic_box {
    double west, east, south, north;
} es_mosaic_box;

/* Large. Zero is an empty one. */
typedef struct es_mosaic {
    bool geographic;
    int level, column, row, columns, rows;
    bool present[ES_MOSAIC_TILES];
    uint8_t pixels[ES_MOSAIC_TILES][4 * ES_MOSAIC_TILE * ES_MOSAIC_TILE];
} es_mosaic;

/* At the finest level from `level` down to `coarsest` that the service has all of. May be ES_PENDING. */
es_status es_mosaic_gather(es_mosaic *mosaic, const es_pack *pack, const es_service *service,
                           es_mosaic_box box, int level, int coarsest, es_error *error);

/* A latitude as es_mosaic_at takes it. */
double es_mosaic_row(const es_mosaic *mosaic, double latitude);

/* Between its pixels, with each code's value from `values`. False where it has none. */
bool es_mosaic_at(const es_mosaic *mosaic, double east, double row, const float values[256], es_rgb *colour);

#endif
