/* Weathers by name, for people who do not want numbers. */
#ifndef ES_SETTINGS_WEATHER_H
#define ES_SETTINGS_WEATHER_H

#include "settings/request.h"

/* Brings the clouds and the fog into line with `weather`, where it was given. Fields given after it win. */
es_status es_request_solve_weather(es_request *request, es_error *error);

#endif
