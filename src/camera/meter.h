/* The light meter: from samples of a frame to one luminance, and from luminances to an exposure over time. */
#ifndef ES_CAMERA_METER_H
#define ES_CAMERA_METER_H

#include <stdint.h>

#include "camera/processing.h"

/* Bin 0 is empty space. Bin 1 begins at 2^-22 cd/m2, a hundredth of the darkest sky, and bin 63 ends above
 * the Sun. */
#define ES_METER_FLOOR_STOPS (-22.0)
#define ES_METER_BIN_STOPS 0.9
enum { ES_METER_BINS = 64, ES_METER_STRIDE = 4 };

/* One pixel as the GPU bins it. `within` is its place in the bin, in 255ths. */
typedef struct es_meter_sample {
    uint8_t bin, within, unused[2];
} es_meter_sample;

/* The mean log luminance of the 40th to 99.9th percentile of what is lit, in cd/m2. A sample's weight is its
 * light to the power of `weighing`. The brightest sample never counts. A frame with no light reads as the
 * floor. */
double es_meter_read(const es_meter_sample *samples, int count, double weighing);

/* For es_renderer_histogram: the samples as a `scale` exposes them. */
void es_meter_histogram(const es_meter_sample *samples, int count, double scale, float shares[ES_METER_BINS]);

/* Automatic's EV100 for a reading, within the comfort limits and then compensated. */
double es_meter_ev(double cd_m2, const es_processing *processing);

/* What the live meter remembers. Zero is a new one. */
typedef struct es_meter {
    unsigned generation; /* of its history; a reading begun in an earlier one is dropped */
    bool calibrated;
    double latest_cd_m2, adapted_cd_m2;
} es_meter;

void es_meter_reset(es_meter *meter);

/* False if the reading was late. The first one of a history is adopted at once. */
bool es_meter_accept(es_meter *meter, unsigned generation, double cd_m2);

/* Moves toward the latest reading in log luminance: in 0.4 s toward bright and 3.5 s toward dark, over
 * `rate`. A step counts for at most 0.1 s. */
void es_meter_adapt(es_meter *meter, double elapsed_s, double rate);

#endif
