/* Heights kept in a picture's colours, as Mapzen's Terrarium tiles have them. */
#ifndef ES_BASE_TERRARIUM_H
#define ES_BASE_TERRARIUM_H

#include <stdbool.h>
#include <stdint.h>

static inline float es_terrarium_m(const uint8_t rgb[3]) {
    return 256.0F * (float)rgb[0] + (float)rgb[1] + (float)rgb[2] / 256 - 32768;
}

/* Between the Challenger Deep and Everest, with room for error. Anything else marks a void or is damage. */
static inline bool es_is_earthly(double height_m) {
    return height_m > -11500 && height_m < 9000;
}

#endif
