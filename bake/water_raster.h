/* Which water covers the centre of each texel, in a strip of an equirectangular map from pole to pole. */
#ifndef BAKE_WATER_RASTER_H
#define BAKE_WATER_RASTER_H

#include "terrain/earth/shores.h"

typedef struct water_raster {
    int map_width, left, width; /* it is half as high as the whole map is wide */
    es_water *waters;           /* the caller frees them */
} water_raster;

water_raster water_raster_new(int map_width, int left, int width);
/* Every edge of every shore in the strip, in degrees, and then water_raster_fill. */
void water_raster_add(const water_raster *strip, const double longitudes[2], const double latitudes[2],
                      es_water water);
void water_raster_fill(const water_raster *strip);

#endif
