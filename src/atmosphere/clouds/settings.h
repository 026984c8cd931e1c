/* What a picture says about the volumetric clouds. */
#ifndef ES_ATMOSPHERE_CLOUDS_SETTINGS_H
#define ES_ATMOSPHERE_CLOUDS_SETTINGS_H

typedef enum es_cloud_quality {
    ES_CLOUDS_AS_FRAME = -1,
    ES_CLOUDS_OFF,
    ES_CLOUDS_LOW,
    ES_CLOUDS_MEDIUM,
    ES_CLOUDS_HIGH
} es_cloud_quality;

typedef struct es_cloud_settings {
    double coverage;       /* the share of the ground that has cloud straight above it */
    double middle, cirrus; /* the same for the two layers over those heaps */
    double base_m;         /* above the ellipsoid; NAN follows the ground under the eye */
    double thickness_m;    /* from the base to the tallest tops */
    double size_m;         /* about the width of a large cloud */
    double density;        /* times the extinction of fair-weather cumulus */
    double wind_m_s, wind_from_deg;
    int seed;
    es_cloud_quality quality;
} es_cloud_settings;

/* How long the wind takes to carry the clouds a 64th of their pattern, after which a lighting environment is
 * stale. Infinite in a calm or with no clouds. */
double es_cloud_drift_s(const es_cloud_settings *clouds);

#endif
