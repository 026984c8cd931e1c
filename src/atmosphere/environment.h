/* What a picture says about the air, the weather and what stands in them. */
#ifndef ES_ATMOSPHERE_ENVIRONMENT_H
#define ES_ATMOSPHERE_ENVIRONMENT_H

#include <math.h>
#include <stdbool.h>

#include "atmosphere/clouds/settings.h"
#include "atmosphere/skybox.h"
#include "earthshine/types.h"
#include "terrain/foreground/marker.h"

/* NAN keeps the body's own value. Optical depths are vertical, from height zero, at 550 nm. */
typedef struct es_air_settings {
    bool enabled;
    double rayleigh, scale_height_m, top_m, refractivity;
    double aerosol, angstrom, aerosol_albedo, anisotropy, aerosol_height_m;
    double ozone_du, haze, layer_height_m, layer_width_m;
    double ground_albedo;
    double methane;    /* the gas's absorption at 615 nm, over its scattering at 550 nm */
    double blue_loss;  /* near 550 nm, particles absorb as wavelength to the minus this */
    double blue_focus; /* what their g gains for each 100 nm toward the blue */
    double haze_albedo, haze_anisotropy;
    double airglow;     /* times the body's own */
    double brightness;  /* times the sky's radiance */
    double perspective; /* times the optical depth between the eye and the ground */
} es_air_settings;

/* Fog thins exponentially above its base. */
typedef struct es_fog {
    double density;      /* 0 for none */
    double visibility_m; /* on the ground, at a density of 1 */
    double height_m;     /* over which it thins by a factor of e */
    double base_m;       /* above the ellipsoid; NAN for the ground under the eye */
} es_fog;

/* The system's star, or the brightest neighbour of the body that the camera is at. */
typedef struct es_luminary {
    es_rgb tint; /* times its light above the air */
    bool disc;   /* false leaves it out of the picture, but not its light */
} es_luminary;

/* A `skyglow` that follows from the towns round the site, unless `bortle` is set. */
#define ES_SKYGLOW_AUTO (-INFINITY)

typedef struct es_environment {
    es_air_settings air;
    es_fog fog;
    es_cloud_settings clouds;
    es_skybox skybox;
    es_marker marker;
    es_luminary sun, moon;
    double starlight, zodiacal; /* times the real ones */
    double faintest_vmag;       /* of the stars to draw, or NAN */
    double bortle;              /* light pollution as a class, or NAN */
    double skyglow;             /* the same as the moonless zenith in mag/arcsec2, which wins, or NAN */
    double townlight_blocked;   /* the share of it that a filter hides; no field sets this */
    double meteors_s;           /* over which they are gathered, if longer than the shutter; NAN for none */
    double aurora_kp;           /* or ES_AURORA_AUTO; NAN for none */
    bool seasons;               /* the Earth's snow, ice and plants follow the date */
    double red_spot_deg;        /* the System II longitude of Jupiter's, or NAN for that of the date */
    double north_deg;           /* the turn from a host's +Z to north, or NAN. It changes no light */
} es_environment;

/* `north_deg`, or 0 where it is not set. */
static inline double es_environment_north_deg(const es_environment *environment) {
    return isnan(environment->north_deg) ? 0 : environment->north_deg;
}

#endif
