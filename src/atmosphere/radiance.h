/* The clear sky's radiance on the CPU. air_march.glsl is the same on the GPU, and a test holds them together.
 * Directions are cosines from the zenith: a ray's as it is seen, and a light's without refraction. */
#ifndef ES_ATMOSPHERE_RADIANCE_H
#define ES_ATMOSPHERE_RADIANCE_H

#include "atmosphere/tables.h"

/* Along a ray to space or to the floor, in cd/m2 for each lux of a distant light above the air.
 * `between_cos` is of the angle from the ray to the light. */
es_spectrum es_light_scattered(const es_air_tables *tables, double height_m, double zenith_cos,
                               double light_cos, double between_cos, double light_radius);

/* The same for the night's own light, in cd/m2, without the glowing layer itself. */
es_spectrum es_night_scattered(const es_air_tables *tables, double height_m, double zenith_cos);

/* The glowing layer along a ray, for a zenith glow of 1. `through` is the whole ray's transmittance. */
es_spectrum es_airglow_along(const es_air *air, double height_m, double zenith_cos, es_spectrum through);

/* Both have a luminance of 1. */
es_spectrum es_airglow_spectrum(void);
es_spectrum es_lamp_spectrum(void);

/* The glowing layer is this many nested shells, each thicker than the last by this share of its height. */
enum { ES_AIRGLOW_SHELLS = 6 };
#define ES_AIRGLOW_STEP 0.018

#endif
