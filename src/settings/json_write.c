#include <string.h>

#include "base/number.h"
#include "settings/json.h"

cJSON *es_settings_value(const es_settings *settings, const es_field *field) {
    char text[ES_FIELD_TEXT];
    double number = 0;
    es_settings_print(settings, field, text);
    if (field->type == ES_FIELD_SWITCH) return cJSON_CreateBool(strcmp(text, "on") == 0);
    const bool numeric = field->type == ES_FIELD_NUMBER || field->type == ES_FIELD_INTEGER;
    return numeric && es_number_parse(text, &number) ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

cJSON *es_settings_values(const es_settings *settings, es_field_scope widest) {
    cJSON *values = cJSON_CreateObject();
    for (const es_field *field = es_fields; values && field < es_fields + es_field_count; field++)
        if (es_field_is_kept(field) && field->scope <= widest)
            cJSON_AddItemToObjectCS(values, field->key, es_settings_value(settings, field));
    return values;
}

static void add_text(cJSON *object, const char *key, const char *text) {
    if (text) cJSON_AddStringToObject(object, key, text);
}

cJSON *es_field_description(const es_field *field) {
    static const char *const types[] = {"number", "integer", "switch", "choice", "colour", "text"};
    static const char *const scopes[] = {"picture", "viewer", "host"};
    char text[ES_FIELD_TEXT];
    cJSON *row = cJSON_CreateObject();
    add_text(row, "key", field->key);
    add_text(row, "alias", field->alias);
    add_text(row, "type", types[field->type]);
    add_text(row, "scope", scopes[field->scope]);
    add_text(row, "unit", field->unit);
    if (field->low < field->high) {
        es_json_add_number(row, "min", field->low);
        es_json_add_number(row, "max", field->high);
        cJSON_AddBoolToObject(row, "log", field->logarithmic);
    }
    cJSON *choices = field->type == ES_FIELD_CHOICE ? cJSON_AddArrayToObject(row, "choices") : NULL;
    for (int i = 0; choices && es_field_choice(field, i, text); i++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(text));
    add_text(row, "blank", field->blank);
    add_text(row, "default", field->initial);
    add_text(row, "accepts", es_field_accepts(field, text));
    add_text(row, "help", field->help);
    return row;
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
        if (es_picture_holds(settings, field))
            whole = add_nested(picture, field->key, es_settings_value(settings, field));
    if (whole) return picture;
    cJSON_Delete(picture);
    return NULL;
}

cJSON *es_preset_list(void) {
    char id[ES_PRESET_ID_TEXT], link[2 * ES_PRESET_ID_TEXT];
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; list && es_preset_id(i, id); i++) {
        cJSON *picture = NULL, *entry = cJSON_CreateObject();
        cJSON_AddItemToArray(list, entry);
        const char *text = "";
        es_preset_text(id, &text, NULL);
        es_json_parse(text, &picture, NULL);
        es_format(link, sizeof link, "?preset=%s", id);
        cJSON_AddStringToObject(entry, "id", id);
        cJSON_AddStringToObject(entry, "label", cJSON_GetStringValue(cJSON_GetObjectItem(picture, "label")));
        cJSON_AddStringToObject(entry, "link", link);
        if (!cJSON_AddItemToObjectCS(entry, "picture", picture)) cJSON_Delete(picture);
    }
    return list;
}
