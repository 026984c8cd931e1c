/* A user's rasters of heights, such as GeoTIFFs. The host decodes them and knows their projections. */
#ifndef ES_TERRAIN_DEM_RASTER_H
#define ES_TERRAIN_DEM_RASTER_H

#include "base/file_record.h"
#include "earthshine/files.h"
#include "terrain/dem/sample.h"

enum { ES_MOST_RASTERS = 256 };

typedef struct es_raster {
    double south, west, tall, wide; /* radians, of a box round it */
    double spacing_m;
    int width, height;
    char record[ES_RECORD_TEXT / 4];
    /* The column and row at even steps over the box, from its south-west corner. */
    double pixels[ES_RASTER_MARKS][ES_RASTER_MARKS][2];
    float metres[]; /* NAN in a void */
} es_raster;

/* Finest first. */
typedef struct es_rasters {
    int count;
    es_raster *list[ES_MOST_RASTERS];
} es_rasters;

es_status es_rasters_add(es_rasters *rasters, const es_height_raster *given, es_error *error);
void es_rasters_release(es_rasters *rasters);
es_dem_sample es_rasters_at(const es_rasters *rasters, double latitude, double longitude);

#endif
