/* How a picture's pixels leave the renderer. */
#ifndef EARTHSHINE_RASTER_H
#define EARTHSHINE_RASTER_H

#include <stddef.h>

#include "earthshine/status.h"

/* Pixels are RGBA and opaque. Integers have the sRGB transfer function, and floats are linear. */
typedef enum es_sample_kind { ES_SAMPLES_8, ES_SAMPLES_16, ES_SAMPLES_FLOAT } es_sample_kind;

#define ES_PIXEL_BYTES(samples) ((size_t)4 << (samples))

/* Takes the next `row_count` whole rows, top first and tightly packed. A failure stops the picture. */
typedef es_status es_row_sink(void *user, const void *rows, int row_count, es_error *error);

#endif
