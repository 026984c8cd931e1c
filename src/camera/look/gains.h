/* What gains.c shares with the rest of the look. */
#ifndef ES_CAMERA_LOOK_GAINS_H
#define ES_CAMERA_LOOK_GAINS_H

#include "camera/look/parameters.h"

/* The scale that shows a body under this starlight as the calibration shows one at 1 au. */
double es_calibrated_scale(const es_look *look, double starlight_lux);

/* Lifts a dark body, and brings a bright one down from the tone curve's shoulder. 1 for NAN. */
double es_reflectance_gain(const es_look *look, double reflectance);

/* Of diffuse light under a dark sky. */
static inline double es_full_diffuse_scale(const es_look *look) {
    return look->diffuse.gain / look->surface.white_cd_m2;
}

#endif
