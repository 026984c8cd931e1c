/* Starlight behind another body: what its disc covers, and what its air bends into the shadow. */
#ifndef ES_ATMOSPHERE_ECLIPSE_H
#define ES_ATMOSPHERE_ECLIPSE_H

#include "atmosphere/air.h"

/* As es_disc_overlap, for a limb-darkened star. shadow.glsl has the same. */
double es_star_covered(double star_radius, double front_radius, double apart);

/* The share of the sky's diffuse light that reaches into the shadow of a moon at that distance. */
double es_shadow_leak(const es_medium *medium, double distance_m, double star_angular_radius);

enum { ES_UMBRA_RINGS = 64 };

/* The shadow of a body with air, in a plane behind it. Each ring of its air sends light to a ring there. */
typedef struct es_umbra {
    double radius_m;    /* of the body with its air */
    double star_size_m; /* the star's angular radius, times the plane's distance */
    double height_m[ES_UMBRA_RINGS];
    double lands_m[ES_UMBRA_RINGS]; /* from the axis; negative beyond it */
    es_rgb area_m2[ES_UMBRA_RINGS]; /* times the transmittance */
} es_umbra;

/* `air` is NULL for a bare body. */
es_umbra es_umbra_of(const es_air *air, double radius_m, double distance_m, double star_angular_radius);

/* The share of the star's light at `apart_m` from the shadow's axis. */
es_rgb es_umbra_share(const es_umbra *umbra, double apart_m);

#endif
