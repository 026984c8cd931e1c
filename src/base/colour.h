/* Linear Rec. 709 colour. Where it is light, its luminance is in cd/m2 or lux. */
#ifndef ES_BASE_COLOUR_H
#define ES_BASE_COLOUR_H

#include <math.h>

#include "earthshine/types.h"

static inline es_rgb es_grey(double value) {
    return (es_rgb){value, value, value};
}
static inline double es_luminance(es_rgb c) {
    return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
}
static inline es_rgb es_rgb_add(es_rgb a, es_rgb b) {
    return (es_rgb){a.r + b.r, a.g + b.g, a.b + b.b};
}
static inline es_rgb es_rgb_mul(es_rgb a, es_rgb b) {
    return (es_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}
static inline es_rgb es_rgb_scale(es_rgb c, double s) {
    return (es_rgb){c.r * s, c.g * s, c.b * s};
}
static inline es_rgb es_rgb_mix(es_rgb a, es_rgb b, double share) {
    return es_rgb_add(es_rgb_scale(a, 1 - share), es_rgb_scale(b, share));
}

/* The same chromaticity at another luminance. Black stays black. */
static inline es_rgb es_rgb_with_luminance(es_rgb c, double luminance) {
    return es_luminance(c) > 0 ? es_rgb_scale(c, luminance / es_luminance(c)) : es_grey(0);
}

/* IEC 61966-2-1. */
static inline es_rgb es_rgb_of_xyz(double x, double y, double z) {
    return (es_rgb){3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
                    0.0557 * x - 0.2040 * y + 1.0570 * z};
}
static inline double es_srgb_decode(double code) {
    return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}
static inline double es_srgb_encode(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

#endif
