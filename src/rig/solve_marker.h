/* From a landmark as it was typed to its marker's place and size. */
#ifndef ES_RIG_SOLVE_MARKER_H
#define ES_RIG_SOLVE_MARKER_H

#include "rig/observatory.h"
#include "settings/request.h"

/* Call it once the camera is placed. A camera that was given no direction turns to a new landmark. May be
 * ES_PENDING. */
es_status es_solve_marker(const es_request *request, es_observatory *solved, es_error *error);

#endif
