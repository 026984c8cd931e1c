/* How an object's light falls off from its centre, as its catalogued size, shape and type imply. */
#ifndef ES_ASTRO_CATALOGUE_LIGHT_PROFILE_H
#define ES_ASTRO_CATALOGUE_LIGHT_PROFILE_H

#include "astro/catalogue/deep_sky.h"
#include "base/colour.h"

/* Sersic's law: centre_cd_m2 exp(-(r / scale)^power), where r is an ellipse's long radius in radians. */
typedef struct es_sersic {
    double centre_cd_m2, scale, power;
    double flatness; /* the short axis over the long one */
} es_sersic;

typedef struct es_light_profile {
    es_sersic parts[2];            /* a bulge and a disc; either may be dark */
    es_vec3 centre;                /* ICRS */
    es_vec3 long_axis, short_axis; /* unit */
    double radius;                 /* as catalogued: for a galaxy, where it falls to about 25 mag/arcsec2 */
    es_rgb tint;                   /* of luminance 1 */
} es_light_profile;

/* False unless it is a galaxy, a globular cluster or a planetary nebula, of known size and magnitude. */
bool es_light_profile_of(const es_deep_sky_row *row, es_light_profile *profile);

/* At those angles from its centre, with what is finer than `blur` smoothed away. */
double es_light_profile_at(const es_light_profile *profile, double along, double across, double blur);

#endif
