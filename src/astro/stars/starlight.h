/* The colour of hot bodies and of stars, in linear Rec. 709 with luminance 1. */
#ifndef ES_ASTRO_STARS_STARLIGHT_H
#define ES_ASTRO_STARS_STARLIGHT_H

#include "base/colour.h"

#define ES_SUN_B_V 0.65

/* Planck's spectrum under the CIE 1931 observer, by Krystek's (1985) fit to the locus. From 1,000 K up; below
 * 1,900 K the colour is outside the gamut and its blue is held at zero. */
es_rgb es_blackbody_rgb(double temperature_k);

/* The effective temperature of a star with no dust before it, from B-V of 0 to 1.5 (Ballesteros 2012). */
double es_temperature_of_b_v(double b_v);

/* A star's light from its Johnson B-V, through the blackbody of the same chromaticity. ES_SUN_B_V gives the
 * Sun above the air: x 0.3234, y 0.3327. */
es_rgb es_star_rgb(double b_v);

#endif
