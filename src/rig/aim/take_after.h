/* The picture that a photograph's tags describe. */
#ifndef ES_RIG_AIM_TAKE_AFTER_H
#define ES_RIG_AIM_TAKE_AFTER_H

#include "earthshine/cameras.h"
#include "rig/observatory.h"
#include "settings/request.h"

/* Gives a new picture's request the tags and then the settings, and solves it. */
es_status es_request_take_after(es_request *request, const es_world *world, const es_photo_tags *tags,
                                const es_setting *settings, int count, es_observatory *solved,
                                es_error *error);

#endif
