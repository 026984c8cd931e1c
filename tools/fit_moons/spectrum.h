/* Frequency analysis: a signal as a polynomial and a few sinusoids, found one at a time. */
#ifndef TOOLS_FIT_MOONS_SPECTRUM_H
#define TOOLS_FIT_MOONS_SPECTRUM_H

#include <complex.h>
#include <stdbool.h>

/* The even samples find each frequency. The scattered ones tell it from its aliases, and fit it. */
enum {
    EVEN_SAMPLES = 1 << 16,
    SCATTERED_SAMPLES = 3000,
    SAMPLES = EVEN_SAMPLES + SCATTERED_SAMPLES,
    MOST_WAVES = 40
};

typedef struct sampled {
    bool is_real;
    double time[SAMPLES]; /* within -1 to 1: the even ones, and then the scattered */
    double complex value[SAMPLES];
} sampled;

/* The sum of polynomial[k] t^k and of amplitude[i] exp(i rate[i] t), or its real part. */
typedef struct spectrum {
    int degree, count;
    double complex polynomial[3], amplitude[MOST_WAVES];
    double rate[MOST_WAVES];
} spectrum;

/* Stops at `most_waves`, or when the next would be smaller than `least_amplitude`. */
spectrum spectrum_of(const sampled *signal, int degree, int most_waves, double least_amplitude);

#endif
