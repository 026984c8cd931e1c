/* One body's air: the optical column that the sky, the discs, the stars and the ground all share.
 * Heights are above the ellipsoid, and the shell is a sphere of the body's mean radius. */
#ifndef ES_ATMOSPHERE_AIR_H
#define ES_ATMOSPHERE_AIR_H

#include "astro/body.h"
#include "atmosphere/environment.h"
#include "atmosphere/spectrum.h"

/* The layer is a Gaussian about its height, and holds ozone and high haze. The others thin exponentially. */
typedef enum es_constituent { ES_GAS, ES_AEROSOL, ES_FOG, ES_LAYER, ES_CONSTITUENTS } es_constituent;

/* All that decides how light travels. It has no padding, so equal bytes mean equal air. */
typedef struct es_medium {
    double radius_m;
    double floor_m, top_m; /* rays end at the floor */
    double scale_m[ES_CONSTITUENTS], layer_height_m;
    double refractivity; /* n - 1 at height zero */
    double aureole;   /* the share of the aerosol's light that its large particles diffract round the beam */
    double fog_depth; /* vertical, from the floor */
    /* Optical depths of one column: the vertical one from height zero, or for fog an optical depth of 1. */
    es_spectrum extinction[ES_CONSTITUENTS], scattering[ES_CONSTITUENTS];
    es_spectrum anisotropy[ES_CONSTITUENTS]; /* Cornette-Shanks g; 0 gives Rayleigh's phase function */
    es_spectrum ground_albedo;
} es_medium;

typedef struct es_air {
    es_medium medium;
    double top_m;                  /* nothing scatters or glows above this height */
    double airglow_cd_m2;          /* looking up through the glowing layer, before extinction */
    double airglow_m;              /* that layer's height */
    double townglow_cd_m2, town_m; /* what lamps add to the zenith, for an eye at that height */
    double weather_m;              /* clouds reach this height; 0 where there are none to speak of */
    double brightness, perspective;
} es_air;

/* False for a body with none, or with the air switched off. The environment's coefficients replace the
 * body's own; NULL replaces none. In a scene use es_scene_air, which knows which body they are meant for. */
bool es_air_of(const es_body *body, const es_environment *environment, es_air *air);

/* The same as an eye at `height_m`, over ground at `ground_m`, needs it: the floor lies under the eye, fog
 * lies on the ground, and seen from above a deck of cloud only the haze over the deck is left. */
bool es_air_around(const es_body *body, const es_environment *environment, double height_m, double ground_m,
                   es_air *air);

/* The zenith in mag/arcsec2 that `skyglow` or `bortle` asks for, or NAN; and the Bortle class of such a sky.
 */
double es_given_skyglow(const es_environment *environment);
double es_bortle_of(double mag_arcsec2);

bool es_medium_same(const es_medium *a, const es_medium *b);
bool es_air_same(const es_air *a, const es_air *b);

/* Fraction of light that crosses the air from `height_m` to space along the apparent `zenith_cos`.
 * Held at the horizon's value below it. */
es_rgb es_air_transmittance(const es_air *air, double height_m, double zenith_cos);

/* Refraction in radians: the apparent altitude is the true one plus the lift, and the true altitude is the
 * apparent one less the drop. Both are continuous everywhere, and fade to zero at the nadir. */
double es_air_lift(const es_air *air, double height_m, double true_altitude);
double es_air_drop(const es_air *air, double height_m, double apparent_altitude);

#endif
