/* Light of every order of scattering, at each height and for each height of the Sun. */
#ifndef ES_ATMOSPHERE_DIFFUSION_H
#define ES_ATMOSPHERE_DIFFUSION_H

#include "atmosphere/tables.h"

/* A column for each angle of the Sun, then one for each of the night's sources. */
typedef struct es_diffusion {
    es_diffuse light[ES_DIFFUSE_HEIGHTS][ES_SUN_ANGLES + ES_NIGHT_SOURCES];
} es_diffusion;

/* Needs the tables' air and columns. NULL when out of memory; release with free. */
es_diffusion *es_diffusion_solve(const es_air_tables *tables);

/* Adds `light` times `factor` to `sum`. */
static inline void es_diffuse_gain(es_diffuse *sum, const es_diffuse *light, double factor) {
    for (int order = 0; order < 3; order++)
        es_spectrum_gain(&sum->moment[order], light->moment[order], factor);
    es_spectrum_gain(&sum->level, light->level, factor);
}

#endif
