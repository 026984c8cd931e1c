/* Requests that name a surface feature: to stand on, to look down on, or to aim at. */
#ifndef ES_RIG_AIM_FEATURE_VIEW_H
#define ES_RIG_AIM_FEATURE_VIEW_H

#include "rig/observatory.h"
#include "settings/request.h"

/* Restates a feature given as `at`, or as a site off the Earth, as its body and a place on that or over it.
 * With a fill or a distance the camera looks straight down on it, and with a phase, an azimuth or an
 * elevation it orbits the body and aims at it. The request's lens must be solved. */
es_status es_request_divert_feature(es_request *request, const es_world *world, es_error *error);

/* Where nothing else has placed the camera, puts it over the subject's feature that it is to aim at. Call it
 * once the observatory has its time, and before an arm is solved. */
es_status es_solve_over_feature(const es_request *request, es_observatory *solved, es_error *error);

/* After es_compose_aim at a feature: leaves out the refraction of the sky for one on the ground underfoot,
 * and notes one that cannot be seen. */
es_status es_solve_feature_aim(es_request *request, es_observatory *solved, es_object object,
                               const es_sight *sight, es_error *error);

#endif
