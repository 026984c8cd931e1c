/* The two thin layers over the heaps: cirrus, and a middle layer of small cells. sheets.glsl draws them. */
#ifndef ES_ATMOSPHERE_CLOUDS_SHEETS_H
#define ES_ATMOSPHERE_CLOUDS_SHEETS_H

#include "atmosphere/clouds/settings.h"
#include "base/vector.h"

typedef struct es_cloud_sheets {
    double middle_m, cirrus_m; /* above the ellipsoid */
    es_mat3 globe_to_sheet;    /* downwind, across the wind and up */
    double x_km, y_km;         /* of the pattern, under the eye */
    double presence; /* 1, falling to 0 as the eye climbs to where the body's cloud map takes over */
} es_cloud_sheets;

/* As es_cloud_layer_at. */
es_cloud_sheets es_cloud_sheets_at(const es_cloud_settings *clouds, double radius_m, es_vec3 up,
                                   double height_m, double ground_m, double seconds_since_j2000);

/* Means over the ground under them, of a beam at that sine of its altitude. */
typedef struct es_sheet_shares {
    double open, scattered;
} es_sheet_shares;

es_sheet_shares es_cloud_sheet_shares(const es_cloud_settings *clouds, double sine);

#endif
