/* The sensor: how many photons a pixel counts, and what it takes for white. */
#ifndef ES_CAMERA_SENSOR_H
#define ES_CAMERA_SENSOR_H

#include "camera/processing.h"

typedef enum es_mosaic { ES_RGGB, ES_BGGR, ES_GRBG, ES_GBRG, ES_MONOCHROME } es_mosaic;

/* Each pixel of a picture is one of its own. */
typedef struct es_sensor {
    int rows; /* or 0 */
    es_mosaic mosaic;
    double efficiency;
    double full_well, read_noise; /* electrons */
    double dark_current;          /* electrons a second */
    double gain;                  /* electrons a count; NAN follows the ISO */
    int bits;
    double black; /* counts, or NAN */
} es_sensor;

/* 0, 1 or 2 for the red, green or blue filter over a pixel, counted from the top left. */
static inline int es_mosaic_channel(es_mosaic mosaic, int x, int y) {
    static const int CHANNELS[][4] = {{0, 1, 1, 2}, {2, 1, 1, 0}, {1, 0, 2, 1}, {1, 2, 0, 1}, {1, 1, 1, 1}};
    return CHANNELS[mosaic][(y & 1) * 2 + (x & 1)];
}

static inline double es_sensor_black(const es_sensor *sensor) {
    return isnan(sensor->black) ? exp2(sensor->bits - 5) : round(sensor->black);
}

/* The variance of an exposed value x is x `per_value` + `floor`. */
typedef struct es_noise_level {
    double per_value, floor;
} es_noise_level;

/* Of the mean of `frames`, where an exposed value of 1 is `electrons`. */
es_noise_level es_sensor_noise(const es_sensor *sensor, double electrons, double shutter_s, int frames);

/* The electrons that one channel of a pixel holds at an exposed value of 1, where `scale` is the exposed
 * value per cd/m2. The light is gathered for the shutter, or for as long as f/2.8 would need at `highest_iso`
 * if that is longer: a time that depends on the scene and not on the lens. */
double es_sensor_electrons(const es_lens *lens, const es_sensor *sensor, int height, double scale,
                           double highest_iso);

/* Takes a blackbody at `temperature_k` to a grey of the same luminance, by Bradford's adaptation, and then
 * dims green by `tint` stops against red and blue. Acts on linear Rec. 709. */
es_mat3 es_white_balance(double temperature_k, double tint);

typedef struct es_balance {
    double mired, tint;
} es_balance;

/* What a camera chooses under a light of this colour. It stops short of white under lamps and at dusk. */
es_balance es_balance_for(es_rgb light);

/* From linear Rec. 709 to a gamut's own primaries. */
es_mat3 es_gamut_matrix(es_gamut gamut);

#endif
