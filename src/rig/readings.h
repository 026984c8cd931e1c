/* Where the camera is, in the figures that people read. */
#ifndef ES_RIG_READINGS_H
#define ES_RIG_READINGS_H

#include "rig/observatory.h"

/* A figure that does not apply is NAN. */
typedef struct es_readings {
    bool on_ground;
    double range_m; /* from the subject's centre */
    es_place over;  /* the subject */
    double floor_m;
    double fill;                           /* in orbit */
    double ground_m, ceiling_m, pitch_deg; /* on the ground */
    double phase_deg, solar_hour;          /* where the subject is no star */
} es_readings;

es_readings es_observatory_readings(const es_observatory *observatory);

#endif
