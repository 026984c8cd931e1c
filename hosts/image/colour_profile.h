/* The ICC profile that tags a PNG or a JPEG with its gamut. */
#ifndef ES_IMAGE_COLOUR_PROFILE_H
#define ES_IMAGE_COLOUR_PROFILE_H

#include <stdint.h>

#include "camera/processing.h"

enum { COLOUR_PROFILE_BYTES = 640 };

const char *colour_profile_name(es_gamut gamut);

/* A version 4 display profile (ICC.1:2010) with the sRGB transfer function. Returns its size. */
unsigned colour_profile(es_gamut gamut, uint8_t profile[COLOUR_PROFILE_BYTES]);

#endif
