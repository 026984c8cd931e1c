/* Says why a picture from the ground may not show what it was aimed at. */
#ifndef ES_RIG_AIM_HIDDEN_AIM_H
#define ES_RIG_AIM_HIDDEN_AIM_H

#include "rig/observatory.h"
#include "settings/request.h"

/* Adds a note if the horizon or the Earth's measured ground hides the object, with the time at which it
 * clears. */
void es_note_hidden_aim(es_request *request, const es_observatory *solved, es_object object);

#endif
