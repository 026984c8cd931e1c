/* The clock that a view shows, which goes with its place on the Earth unless the user chose one. */
#ifndef ES_RIG_SOLVE_ZONE_H
#define ES_RIG_SOLVE_ZONE_H

#include "places/site.h"
#include "rig/solve.h"

/* Before the time is read, and after the place. `site` is the one that the request gave, or NULL. Both may
 * be ES_PENDING. */
es_status es_request_solve_zone(es_request *request, const es_world *world, const es_site *site,
                                es_error *error);

/* Once the camera stands somewhere. `stood` if it was on this ground before the request. */
es_status es_solve_zone(const es_request *request, es_observatory *solved, bool stood, es_error *error);

#endif
