#include "atmosphere/spectrum.h"

const es_spectrum es_band_nm = {{425, 465, 525, 555, 575, 615, 645, 695}};

/* Cubic interpolation between the bands, integrated against the Sun's spectrum and the CIE 1931 observer.
 * tests/atmosphere/air_test.c holds them to a 10 nm integration. */
const es_spectrum es_band_weights[3] = {
    {{0.062168F, -0.091328F, -0.321001F, -0.060917F, 0.522127F, 0.627527F, 0.252166F, 0.009258F}},
    {{-0.065219F, 0.065241F, 0.498599F, 0.342036F, 0.178097F, 0.013511F, -0.033045F, 0.000780F}},
    {{0.357772F, 0.748011F, -0.009482F, -0.041697F, -0.036004F, -0.016617F, -0.001662F, -0.000321F}},
};

es_spectrum es_spectrum_through(es_spectrum depth) {
    ES_EACH_BAND(i) depth.band[i] = depth.band[i] < 60 ? expf(-depth.band[i]) : 0;
    return depth;
}

es_spectrum es_spectrum_power_law(double at_550, double exponent) {
    es_spectrum result;
    ES_EACH_BAND(i) result.band[i] = (float)at_550 * powf(es_band_nm.band[i] / 550, (float)exponent);
    return result;
}

es_rgb es_spectrum_rgb(es_spectrum spectrum) {
    double sums[3] = {0};
    for (int channel = 0; channel < 3; channel++)
        ES_EACH_BAND(i) sums[channel] += es_band_weights[channel].band[i] * spectrum.band[i];
    return (es_rgb){fmax(sums[0], 0), fmax(sums[1], 0), fmax(sums[2], 0)};
}
