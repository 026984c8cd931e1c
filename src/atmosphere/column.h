/* Straight rays through the shell: what they cross, and how far refraction turns them. Directions are given
 * as the cosine of their angle from the zenith. */
#ifndef ES_ATMOSPHERE_COLUMN_H
#define ES_ATMOSPHERE_COLUMN_H

#include "atmosphere/air.h"

/* An amount of each constituent, in the units of es_medium's optical depths. */
typedef struct es_columns {
    double of[ES_CONSTITUENTS];
} es_columns;

/* Columns a metre. */
es_columns es_density(const es_medium *medium, double height_m);

/* From `height_m` to space. Held at the horizon's value below it. Within 0.5% of a fine march. */
es_columns es_columns_along(const es_medium *medium, double height_m, double zenith_cos);

/* The same toward a light at its true, airless place. What refraction spreads out is counted as fog. */
es_columns es_columns_to_light(const es_medium *medium, double height_m, double true_cos);

es_spectrum es_optical_depth(const es_medium *medium, es_columns columns);
es_spectrum es_through(const es_medium *medium, es_columns columns);

/* Of the floor's edge. */
double es_horizon_cos(const es_medium *medium, double height_m);

/* The true direction of a light that is seen on that edge, and the share of its disc that is above it. */
double es_setting_cos(const es_medium *medium, double height_m);
double es_risen_share(const es_medium *medium, double height_m, double true_cos, double angular_radius);

/* How far a ray that grazes the floor is turned between there and space, in radians. */
double es_grazing_bend(const es_medium *medium);

/* The height at `distance_m` along a ray. */
double es_height_along(const es_medium *medium, double height_m, double zenith_cos, double distance_m);

/* From a ray's tangent point, at `tangent_m`, to where it reaches `height_m`. Zero if it never does. */
double es_half_chord(const es_medium *medium, double tangent_m, double height_m);

/* The height of that tangent point, ahead or behind. */
double es_tangent_height(const es_medium *medium, double height_m, double zenith_cos);

/* Cornette and Shanks's (1992) phase function, per steradian, and its first two Legendre moments. */
es_spectrum es_phase(es_spectrum anisotropy, double scattering_cos);
es_spectrum es_phase_moment(es_spectrum anisotropy, int order);

#endif
