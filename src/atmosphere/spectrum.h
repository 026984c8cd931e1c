/* Light in the air is followed at eight wavelengths, relative to sunlight, and turned into RGB at the end. */
#ifndef ES_ATMOSPHERE_SPECTRUM_H
#define ES_ATMOSPHERE_SPECTRUM_H

#include "base/colour.h"

enum { ES_BANDS = 8 };

typedef struct es_spectrum {
    float band[ES_BANDS];
} es_spectrum;

extern const es_spectrum es_band_nm;

/* What each band adds to red, green and blue. Each sums to 1, so that a flat spectrum is white. */
extern const es_spectrum es_band_weights[3];

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `index`
#define ES_EACH_BAND(index) for (int index = 0; (index) < ES_BANDS; (index)++)

static inline es_spectrum es_flat(double value) {
    es_spectrum result;
    ES_EACH_BAND(i) result.band[i] = (float)value;
    return result;
}
static inline es_spectrum es_spectrum_scale(es_spectrum a, double factor) {
    ES_EACH_BAND(i) a.band[i] *= (float)factor;
    return a;
}
static inline es_spectrum es_spectrum_mul(es_spectrum a, es_spectrum b) {
    ES_EACH_BAND(i) a.band[i] *= b.band[i];
    return a;
}
/* Adds `b` times `factor` to `sum`. */
static inline void es_spectrum_gain(es_spectrum *sum, es_spectrum b, double factor) {
    ES_EACH_BAND(i) sum->band[i] += b.band[i] * (float)factor;
}

/* What survives an optical depth. */
es_spectrum es_spectrum_through(es_spectrum depth);

/* `at_550` times (wavelength / 550 nm) to the `exponent`. */
es_spectrum es_spectrum_power_law(double at_550, double exponent);

/* The factor on sunlight's RGB that a factor on its spectrum amounts to. No channel is negative. */
es_rgb es_spectrum_rgb(es_spectrum spectrum);

#endif
