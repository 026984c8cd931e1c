/* From exposed light to the counts that a sensor's converter gives. */
#ifndef ES_CAMERA_RAW_H
#define ES_CAMERA_RAW_H

#include <stdint.h>

#include "camera/sensor.h"

typedef struct es_raw {
    es_mosaic mosaic;
    double electrons;                   /* in a green or a clear pixel, at an exposed value of 1 */
    double dark, read_noise, full_well; /* electrons, in one frame */
    double gain;                        /* electrons a count */
    double black, white, last_code;
    int frames; /* whose mean is taken */
    bool noise;
    uint64_t seed;
} es_raw;

/* For a picture `height` pixels tall, in frames of `exposure_s` each. */
es_raw es_raw_of(const es_lens *lens, const es_sensor *sensor, const es_processing *processing, int height,
                 double exposure_s);

/* The responses of the red, green and blue filters to linear Rec. 709. */
extern const es_mat3 es_filter_responses;

/* Replaces each pixel's colour with its count, three times over. `first_row` is counted from the top. */
void es_raw_count(const es_raw *raw, float *rgba, int width, int first_row, int row_count);

#endif
