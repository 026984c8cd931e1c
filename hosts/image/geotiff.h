/* Heights from a GeoTIFF, in any projection that PROJ knows. */
#ifndef ES_IMAGE_GEOTIFF_H
#define ES_IMAGE_GEOTIFF_H

#include "earthshine/files.h"

typedef struct geotiff {
    int width, height;
    float *metres; /* for the caller to free, even after a failure */
    double degrees[ES_RASTER_MARKS][ES_RASTER_MARKS][2];
    bool foreign;      /* it failed as a picture or a plain TIFF, and not as damaged heights */
    bool feet_assumed; /* its map is in feet, and it gives no unit for its heights */
} geotiff;

bool es_is_tiff(es_bytes file);
es_status es_geotiff_read(es_bytes file, geotiff *read, es_error *error);

#endif
