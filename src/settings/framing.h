/* Where the camera stands, in the numbers that a picture stores. Angles here are degrees. */
#ifndef ES_SETTINGS_FRAMING_H
#define ES_SETTINGS_FRAMING_H

#include "astro/body.h"

/* The arms meet at this many of the subject's largest radii from its centre. */
#define ES_ORBIT_FLOOR_RADII 1.5
#define ES_FARTHEST_M (100 * ES_LIGHT_YEAR_M)

typedef enum es_arm { ES_ARM_ORBIT, ES_ARM_SURFACE } es_arm;

/* Round the subject, on axes that do not turn with it. The camera faces its centre with north up, and is then
 * turned by the look offset. */
typedef struct es_orbit_arm {
    double azimuth;   /* eastward from the node of the subject's equator on the ICRF equator */
    double elevation; /* above its equator */
    double distance_m;
    double yaw, pitch, roll; /* to the right, then up, then clockwise */
} es_orbit_arm;

typedef struct es_ground_arm {
    double latitude, longitude;
    double elevation_m;                 /* of the ground; NAN leaves that to the terrain */
    double pin_latitude, pin_longitude; /* where that elevation holds; NAN for under the camera */
    double height_m;                    /* above the ground */
    double heading;
    double pitch; /* NAN follows the horizon */
    double roll;
} es_ground_arm;

typedef struct es_framing {
    es_arm arm;
    es_orbit_arm orbit;
    es_ground_arm ground;
    bool track;                      /* the camera follows the stars while the shutter is open */
    es_vec3 slew_deg_s;              /* and turns so fast about its right, down and forward axes */
    char target[ES_ADDRESS_TEXT];    /* a second body that the orbit arm keeps composed, or empty */
    char follow[ES_ADDRESS_TEXT];    /* what the head turns after, or empty */
    char selection[ES_ADDRESS_TEXT]; /* or empty */
} es_framing;

#endif
