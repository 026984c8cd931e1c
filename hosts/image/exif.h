/* A picture's EXIF, for a JPEG's APP1 segment. */
#ifndef ES_IMAGE_EXIF_H
#define ES_IMAGE_EXIF_H

#include "earthshine/photograph.h"

/* The caller frees it. NULL when out of memory. */
unsigned char *es_exif_of(const es_image_info *info, unsigned *size);

/* "2024:08:12 23:10:05" and its "+02:00". False where there is no time, or none that EXIF can hold. */
bool es_exif_time(const es_capture *capture, char date[20], char offset[7]);

#endif
