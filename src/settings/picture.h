/* The picture format, as a link and as JSON. Version 2 is written; version 1 is read too. */
#ifndef ES_SETTINGS_PICTURE_H
#define ES_SETTINGS_PICTURE_H

#include "settings/pairs.h"

enum { ES_PICTURE_VERSION = 2, ES_MOST_PICTURE_BYTES = 2000000, ES_MOST_PICTURES = 500 };

/* The version of input that states none. It makes a new picture, with a new picture's defaults. */
enum { ES_NEW_PICTURE = 0 };

/* Whether a picture of these settings stores the field. */
bool es_picture_holds(const es_settings *settings, const es_field *field);

/* "?shot=2&...", which the caller frees. NULL when out of memory. */
char *es_picture_link(const es_settings *settings);

/* Each is for es_pairs_apply, on a request that es_request_begin_picture began. */
typedef struct es_pictures {
    int count;
    es_pairs items[ES_MOST_PICTURES];
} es_pictures;

/* The pictures in a link, one picture's JSON, a JSON list of them, or {"pictures": [...]}, in today's
 * vocabulary and with every value checked. One bad picture refuses all, and leaves nothing to release. */
es_status es_pictures_read(const char *text, es_pictures *pictures, es_error *error);
void es_pictures_release(es_pictures *pictures);

/* Reads and applies text that holds exactly one picture. */
es_status es_picture_open(const char *text, es_request *request, es_error *error);

/* Brings one picture into today's vocabulary and checks every value. `version` holds unless it states its
 * own. One that has a version gains the `stored` default of each field that it leaves out. */
es_status es_picture_check(es_pairs *picture, int version, es_error *error);

/* Adds the pictures of a JSON text, checked. */
es_status es_pictures_add_json(es_pictures *pictures, const char *text, es_error *error);

#endif
