/* The one table of fields. Flags, help, links, JSON, schemas and the panels' ranges all come from it. */
#ifndef ES_SETTINGS_FIELDS_H
#define ES_SETTINGS_FIELDS_H

#include "base/json.h"
#include "settings/settings.h"

extern const es_field es_fields[];
extern const int es_field_count;

/* By key or alias, in any letter case and with its words joined by _, - or nothing. NULL if there is none. */
const es_field *es_field_named(const char *name);

/* The field that a misspelt name may have meant, or NULL. */
const es_field *es_field_nearest(const char *name);

/* ES_BAD_INPUT, with the nearest name if one is near. */
es_status es_field_unknown(const char *name, es_error *error);

/* Whether `group` is the field's key or alias, or its key up to a dot. */
bool es_field_in_group(const es_field *field, const char *group);

/* Whether settings hold its value. `aim`, for one, is solved into other fields and not kept. */
bool es_field_is_kept(const es_field *field);

/* Whether it is kept, and does not belong to the arm that is out of use. */
bool es_field_applies(const es_settings *settings, const es_field *field);

/* Of a kept field. Returns `text`. */
char *es_settings_print(const es_settings *settings, const es_field *field, char text[ES_FIELD_TEXT]);

/* The same as a JSON number, truth value or string. */
cJSON *es_settings_value(const es_settings *settings, const es_field *field);

/* An object of every kept field up to that scope, by its dotted key. */
cJSON *es_settings_values(const es_settings *settings, es_field_scope widest);

/* An object: key, alias, type, scope, unit, min, max, log, choices, blank, default, accepts and help. */
cJSON *es_field_description(const es_field *field);

#endif
