/* The one table of fields. Flags, help, links, JSON, schemas and the panels' ranges all come from it. */
#ifndef ES_SETTINGS_FIELDS_H
#define ES_SETTINGS_FIELDS_H

#include "settings/settings.h"

/* An index into es_fields, such as ES_KEY_FOCAL. */
typedef enum es_field_id {
#define ROW(id, ...) ES_KEY_##id,
#include "settings/fields/all.def"
    ES_KEY_COUNT
} es_field_id;

extern const es_field es_fields[ES_KEY_COUNT];
extern const int es_field_count;

static inline es_field_id es_field_id_of(const es_field *field) {
    return (es_field_id)(field - es_fields);
}

/* Whether the field is kept in that member of es_settings, such as `framing.orbit`. */
#define ES_FIELD_WITHIN(field, member)                                                                       \
    ((field)->offset - offsetof(es_settings, member) < sizeof(((es_settings *)0)->member))

/* For a name that a user typed: a key or alias, in any letter case and with its words joined by _, - or
 * nothing. NULL if there is none. */
const es_field *es_field_named(const char *name);

/* The field that a misspelt name may have meant, or NULL. */
const es_field *es_field_nearest(const char *name);

/* ES_BAD_INPUT, with the nearest name if one is near. */
es_status es_field_unknown(const char *name, es_error *error);

/* Whether a typed `group` is the field's key or alias, or its key up to a dot. */
bool es_field_in_group(const es_field *field, const char *group);

/* Whether settings hold its value. `aim`, for one, is solved into other fields and not kept. */
bool es_field_is_kept(const es_field *field);

/* Whether it is kept, and does not belong to the arm that is out of use. */
bool es_field_applies(const es_settings *settings, const es_field *field);

/* Each member at its field's default, which is written nowhere else. The time and the size stay zero. */
es_settings es_settings_defaults(void);

/* Of a kept field. Returns `text`. */
char *es_settings_print(const es_settings *settings, const es_field *field, char text[ES_FIELD_TEXT]);

#endif
