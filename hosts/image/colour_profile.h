/* The ICC profile that tags a PNG or a JPEG with its gamut. */
#ifndef ES_IMAGE_COLOUR_PROFILE_H
#define ES_IMAGE_COLOUR_PROFILE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct colour_profile {
    const char *name;
    uint32_t size;
    uint8_t bytes[1024];
} colour_profile;

/* For sRGB or Display P3. False when out of memory. */
bool es_colour_profile(bool display_p3, colour_profile *profile);

#endif
