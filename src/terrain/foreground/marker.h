/* A landmark on the Earth, which pictures show as a plain obelisk of its true size. */
#ifndef ES_TERRAIN_FOREGROUND_MARKER_H
#define ES_TERRAIN_FOREGROUND_MARKER_H

#include "astro/sight.h"

/* Air bends a level ray by this share of the Earth's curve: the surveyor's usual coefficient. It runs from 0
 * over hot ground to 0.3 and more on a still night. */
#define ES_GROUND_REFRACTION 0.13

typedef struct es_marker {
    double latitude_deg, longitude_deg; /* NAN for no landmark */
    double elevation_m;                 /* of its foot, above sea level */
    double height_m;
    double width_m; /* at its foot; NAN for a sixth of its height */
    char name[ES_NAME_TEXT];
} es_marker;

static inline bool es_marker_exists(const es_marker *marker) {
    return !isnan(marker->latitude_deg + marker->longitude_deg + marker->elevation_m);
}

static inline es_place es_marker_top(const es_marker *marker) {
    return (es_place){marker->latitude_deg * ES_DEGREE, marker->longitude_deg * ES_DEGREE,
                      marker->elevation_m + marker->height_m};
}

/* Where its top is seen. */
typedef struct es_bearing {
    double azimuth, altitude;
    double distance_m; /* in the eye's level plane */
} es_bearing;

/* Over the curve of the ellipsoid, and with `in_air` along a ray that the air bends. */
es_bearing es_marker_bearing(const es_marker *marker, const es_body *earth, es_place eye, bool in_air);

#endif
