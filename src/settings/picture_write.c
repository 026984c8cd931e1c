#include <string.h>

#include "base/number.h"
#include "settings/fields.h"
#include "settings/link.h"
#include "settings/picture.h"

/* These are written even at their defaults, so that a link can be read and edited by hand. */
static bool is_always_written(const es_field *field) {
    static const char *const groups[] = {"seed",
                                         "generator",
                                         "address",
                                         "time",
                                         "framing.state",
                                         "framing.surface.latitude",
                                         "framing.surface.longitude",
                                         "height",
                                         "heading",
                                         "pitch",
                                         "lens",
                                         "mode"};
    for (int i = 0; i < ES_COUNT(groups); i++)
        if (es_field_in_group(field, groups[i])) return true;
    return false;
}

static bool is_default(const es_field *field, const char *text) {
    if (strcmp(field->initial, text) == 0) return true;
    /* The default may be spelt another way, as 1/60 is. Read it into a struct of this one member. */
    es_field alone = *field;
    alone.offset = 0;
    union {
        es_rgb aligned;
        char bytes[ES_FIELD_TEXT];
    } initial;
    char printed[ES_FIELD_TEXT];
    return es_field_parse(&alone, field->initial, &initial, NULL) == ES_OK &&
           strcmp(es_field_print(&alone, &initial, printed), text) == 0;
}

static bool is_written(const es_settings *settings, const es_field *field) {
    char text[ES_FIELD_TEXT];
    if (field->scope != ES_SCOPE_PICTURE || !es_field_applies(settings, field)) return false;
    return is_always_written(field) || !is_default(field, es_settings_print(settings, field, text));
}

char *es_picture_link(const es_settings *settings) {
    char text[ES_FIELD_TEXT];
    cJSON *pairs = cJSON_CreateObject();
    bool whole = cJSON_AddStringToObject(pairs, "shot", es_number_text(ES_PICTURE_VERSION, text));
    for (const es_field *field = es_fields; whole && field < es_fields + es_field_count; field++)
        if (is_written(settings, field))
            whole = cJSON_AddStringToObject(pairs, field->key, es_settings_print(settings, field, text));
    char *link = whole ? es_link_write(pairs) : NULL;
    cJSON_Delete(pairs);
    return link;
}

/* Takes `value` whether or not it succeeds. */
static bool add_nested(cJSON *object, const char *key, cJSON *value) {
    for (const char *dot = strchr(key, '.'); dot && object; key = dot + 1, dot = strchr(key, '.')) {
        char name[ES_NAME_TEXT];
        es_format(name, sizeof name, "%.*s", (int)(dot - key), key);
        cJSON *inner = cJSON_GetObjectItemCaseSensitive(object, name);
        object = inner ? inner : cJSON_AddObjectToObject(object, name);
    }
    if (cJSON_AddItemToObject(object, key, value)) return true;
    cJSON_Delete(value);
    return false;
}

cJSON *es_picture_json(const es_settings *settings) {
    cJSON *picture = cJSON_CreateObject();
    bool whole = cJSON_AddNumberToObject(picture, "version", ES_PICTURE_VERSION);
    for (const es_field *field = es_fields; whole && field < es_fields + es_field_count; field++)
        if (is_written(settings, field))
            whole = add_nested(picture, field->key, es_settings_value(settings, field));
    if (whole) return picture;
    cJSON_Delete(picture);
    return NULL;
}
