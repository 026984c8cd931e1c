/* Where a TIFF's pixels lie on the Earth, by libgeotiff and PROJ. */
#ifndef ES_IMAGE_GEOREFERENCE_H
#define ES_IMAGE_GEOREFERENCE_H

#include <tiffio.h>

#include "image/geotiff.h"

/* Loads the libraries, and teaches libtiff their tags. Call it before a TIFF is opened. */
es_status es_georeference_begin(es_error *error);

/* Fills `degrees` and `foreign`, from the size. The units are metres to one of the map's, and to one of the
 * heights' or 0 if the file does not say. */
es_status es_georeference(TIFF *tiff, geotiff *read, double *map_unit_m, double *height_unit_m,
                          es_error *error);

#endif
