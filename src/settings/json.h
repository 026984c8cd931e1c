/* Fields and pictures as JSON. No other part of the settings knows it. */
#ifndef ES_SETTINGS_JSON_H
#define ES_SETTINGS_JSON_H

#include "base/json.h"
#include "settings/picture.h"

/* Sets the members of a JSON object, whose keys may be dotted or nested. */
es_status es_request_set_json(es_request *request, const cJSON *object, es_error *error);

/* A kept field's value as a number, a truth value or a string. */
cJSON *es_settings_value(const es_settings *settings, const es_field *field);

/* An object of every kept field up to that scope, by its dotted key. */
cJSON *es_settings_values(const es_settings *settings, es_field_scope widest);

/* An object: key, alias, type, scope, unit, min, max, log, choices, blank, default, accepts and help. */
cJSON *es_field_description(const es_field *field);

/* The picture format's nested object. NULL when out of memory. */
cJSON *es_picture_json(const es_settings *settings);

/* The included pictures: a list of {"id", "label", "link", "picture"}. */
cJSON *es_preset_list(void);

#endif
