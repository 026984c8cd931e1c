/* The part of es_request_solve that places the camera, once the subject and the time are known. */
#ifndef ES_RIG_SOLVE_ARM_H
#define ES_RIG_SOLVE_ARM_H

#include "rig/solve.h"

/* The fields that say where each arm stands. */
#define ES_ORBIT_PLACE_KEYS ES_KEY_AZIMUTH, ES_KEY_ELEVATION, ES_KEY_DISTANCE
#define ES_GROUND_PLACE_KEYS ES_KEY_SITE, ES_KEY_FRAMING_SURFACE_LATITUDE, ES_KEY_FRAMING_SURFACE_LONGITUDE

/* With `rises`, the camera stood on this same subject, and starts from above that site. */
es_status es_solve_orbit(const es_request *request, es_observatory *solved, bool rises, es_error *error);
es_status es_solve_ground(const es_request *request, es_observatory *solved, es_error *error);

#endif
