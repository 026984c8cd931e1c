/* What follows from the settings, as JSON for people and programs. */
#ifndef ES_RIG_READINGS_H
#define ES_RIG_READINGS_H

#include "base/json.h"
#include "rig/observatory.h"

/* The members of es_lens_readings. An infinite `far_m` is null. */
cJSON *es_lens_readings_json(const es_settings *settings);

/* The subject, the arm and where it has put the camera, and the time on the site's clock. */
cJSON *es_observatory_readings(const es_observatory *observatory);

#endif
