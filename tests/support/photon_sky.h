/* A slow reference for the sky: photons followed one by one through every order of scattering, at every 10
 * nm. It shares no code with the engine. There is no refraction, and the Sun is a point. */
#ifndef TESTS_SUPPORT_PHOTON_SKY_H
#define TESTS_SUPPORT_PHOTON_SKY_H

#include "atmosphere/environment.h"
#include "base/colour.h"
#include "base/vector.h"

enum { PHOTON_BINS = 38 }; /* centred on 385 to 755 nm */

static inline double photon_nm(int bin) {
    return 385 + 10 * bin;
}

/* The factor on sunlight's RGB that a factor in each bin amounts to. */
es_rgb photon_rgb(const double factors[PHOTON_BINS]);

/* Every coefficient of `air` is given. Directions have z up. */
typedef struct photon_view {
    es_air_settings air;
    double radius_m, height_m;
    es_vec3 ray, sun;
} photon_view;

es_rgb photon_transmittance(const photon_view *view);

/* In cd/m2 for each lux of sunlight. Its noise is about 1 / sqrt(photons). */
es_rgb photon_radiance(const photon_view *view, int photons);

#endif
