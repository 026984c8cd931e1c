/* A camera's attitude among the stars, as a star tracker's is given. Its axes are x to the right, y down the
 * picture and z along the line of sight. */
#ifndef ES_RIG_AIM_POINTING_H
#define ES_RIG_AIM_POINTING_H

#include "rig/observatory.h"
#include "settings/request.h"

/* Solves `attitude` and `slew`, once the camera has its place. */
es_status es_solve_pointing(es_request *request, es_observatory *solved, es_error *error);

#endif
