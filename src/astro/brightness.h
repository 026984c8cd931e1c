/* How bright a body is, by its published law. system.h has the phase law alone. */
#ifndef ES_ASTRO_BRIGHTNESS_H
#define ES_ASTRO_BRIGHTNESS_H

#include "astro/system.h"

typedef struct es_brightness {
    double vmag;       /* with its rings or its coma */
    double globe_vmag; /* the solid body alone */
} es_brightness;

/* Both vectors start at the body. No eclipse and no air. A star's does not depend on `to_star_m`. */
es_brightness es_body_brightness(const es_body *body, es_instant at, es_vec3 to_star_m, es_vec3 to_eye_m);

/* A comet's whole light, from the two figures of es_body. */
static inline double es_coma_vmag(double vmag, double slope, double star_au, double eye_au) {
    return vmag + 5 * log10(eye_au) + slope * log10(star_au);
}

/* The absolute magnitude of a sphere, and the radius that an absolute magnitude implies. */
double es_absolute_vmag_of_size(double radius_m, double geometric_albedo);
double es_radius_of_absolute_vmag(double absolute_vmag, double geometric_albedo);

#endif
