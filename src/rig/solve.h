/* Solving a request against the world. */
#ifndef ES_RIG_SOLVE_H
#define ES_RIG_SOLVE_H

#include "rig/observatory.h"
#include "settings/request.h"

/* A failure leaves `solved` unusable. ES_PENDING while a name, a city or a star is on its way. */
es_status es_request_solve(es_request *request, const es_world *world, es_observatory *solved,
                           es_error *error);

#endif
