/* The picture format, as a link and as JSON. Version 2 is written; version 1 is read too. */
#ifndef ES_SETTINGS_PICTURE_H
#define ES_SETTINGS_PICTURE_H

#include "base/json.h"
#include "settings/request.h"

enum { ES_PICTURE_VERSION = 2, ES_MOST_PICTURE_BYTES = 2000000, ES_MOST_PICTURES = 500 };

/* "?shot=2&...", which the caller frees. NULL when out of memory. */
char *es_picture_link(const es_settings *settings);
cJSON *es_picture_json(const es_settings *settings);

/* The pictures in a link, one picture's JSON, a JSON list of them, or {"pictures": [...]}. Each is a flat
 * object of text by dotted key, in today's vocabulary, with every value checked. The caller deletes the list.
 * One bad picture refuses them all. */
es_status es_pictures_read(const char *text, cJSON **pictures, es_error *error);

/* Sets one of those pictures' fields in a request that es_request_begin_picture began. */
es_status es_picture_apply(const cJSON *picture, es_request *request, es_error *error);

/* Both steps, for text that holds exactly one picture. */
es_status es_picture_open(const char *text, es_request *request, es_error *error);

/* Sets the members of a JSON object, whose keys may be dotted or nested. */
es_status es_request_set_json(es_request *request, const cJSON *object, es_error *error);

/* The ID of the included picture at `index`, or NULL past the last. */
const char *es_preset_id(int index, char id[ES_NAME_TEXT]);

/* A list of {"id", "label", "link"}, and "picture" if that is wanted. */
cJSON *es_preset_list(bool with_pictures);

/* An included picture's JSON. ES_BAD_INPUT lists the IDs. */
es_status es_preset_text(const char *id, const char **text, es_error *error);

#endif
