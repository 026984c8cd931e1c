/* SGP4, the model that published elements of Earth satellites are fitted to. From Hoots and Roehrich,
 * Spacetrack Report 3 (1980), as corrected by Vallado, Crawford, Hujsak and Kelso (AIAA 2006-6753), with WGS
 * 72 constants. Inside it, lengths are Earth radii and times are minutes, as they are there. */
#ifndef ES_ASTRO_SATELLITES_SGP4_H
#define ES_ASTRO_SATELLITES_SGP4_H

#include "astro/satellites/deep_space.h"

#define ES_SGP4_RADIUS_M 6378135.0
#define ES_SGP4_GM_M3_S2 3.986008e14

/* One element set. */
typedef struct es_sgp4_elements {
    double epoch_days;   /* since 1950 January 0.0, UTC */
    es_mean_orbit orbit; /* with Kozai's mean motion */
    double drag;         /* B*, per Earth radius */
} es_sgp4_elements;

typedef struct es_sgp4 {
    es_mean_orbit epoch; /* with Brouwer's mean motion */
    es_mean_orbit rate;  /* a minute, from the Earth's flattening */
    double axis, cos_inclination, sin_inclination;

    /* Drag. The three series are in powers of the time, from the first. */
    double shrink[4], advance[5];
    double node_drag, perigee_drag, anomaly_drag, eccentricity_drag, eccentricity_swing;
    double eta, density_at_epoch;

    bool is_deep; /* its period is 225 minutes or more */
    es_deep_space deep;
} es_sgp4;

/* The mean motion is positive, and the eccentricity from 0 to under 1. */
void es_sgp4_begin(es_sgp4 *model, const es_sgp4_elements *elements);

typedef struct es_sgp4_result {
    es_state state;   /* from the Earth's centre, on TEME axes: true equator, mean equinox */
    double perigee_m; /* the mean one, over the equator's radius */
} es_sgp4_result;

/* False where the orbit has decayed or the model has broken down. `model` remembers only how far its
 * resonance has been integrated, which changes no result. */
bool es_sgp4_at(es_sgp4 *model, double minutes, es_sgp4_result *result);

/* A tenth of the work, for culling: a TEME place within `*slack_m` of the model's. False for a deep or an
 * eccentric orbit. */
bool es_sgp4_roughly(const es_sgp4 *model, double minutes, es_vec3 *place_m, double *slack_m);

#endif
