/* The objects that a request names besides its subject: what is followed, selected and trailed. */
#ifndef ES_RIG_SOLVE_NAMES_H
#define ES_RIG_SOLVE_NAMES_H

#include "rig/observatory.h"
#include "settings/request.h"

/* Before the pose is solved. Following aims, aiming selects, and turning the head lets go. */
es_status es_request_solve_following(es_request *request, es_error *error);

/* After it. Each name that was given becomes an address. */
es_status es_solve_names(const es_request *request, es_observatory *solved, es_error *error);

#endif
