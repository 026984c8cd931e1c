/* The sensor: how many photons a pixel counts, and what it takes for white. */
#ifndef ES_CAMERA_SENSOR_H
#define ES_CAMERA_SENSOR_H

#include "camera/processing.h"

#define ES_READ_NOISE_ELECTRONS 2.0

/* The electrons that one channel of a pixel holds at an exposed value of 1, where `scale` is the exposed
 * value per cd/m2. The light is gathered for the shutter, or for as long as f/2.8 would need at `highest_iso`
 * if that is longer: a time that depends on the scene and not on the lens. */
double es_sensor_electrons(const es_lens *lens, int height, double scale, double highest_iso);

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
