#include "settings/fields.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "astro/generator/generator.h"
#include "base/number.h"
#include "settings/request.h"

#define ES_FIELD_OWNER es_request
#define NUMBER(member, ...) ES_FIELD_ROW(NUMBER, settings.member, __VA_ARGS__)
#define INTEGER(member, ...) ES_FIELD_ROW(INTEGER, settings.member, __VA_ARGS__)
#define SWITCH(member, ...) ES_FIELD_ROW(SWITCH, settings.member, __VA_ARGS__)
#define CHOICE(member, ...) ES_FIELD_ROW(CHOICE, settings.member, __VA_ARGS__)
#define COLOUR(member, ...) ES_FIELD_ROW(COLOUR, settings.member, __VA_ARGS__)
#define STRING(member, ...) ES_FIELD_ROW(STRING, settings.member, __VA_ARGS__)
#define ASKED(kind, member, ...) ES_FIELD_ROW(kind, asked.member, __VA_ARGS__)
#define PATH(member, ...)                                                                                    \
    ES_FIELD_ROW(STRING, paths.member, .scope = ES_SCOPE_HOST, .choices = "a path", __VA_ARGS__)

const es_field es_fields[] = {
#include "settings/fields/picture.def"

#include "settings/fields/camera.def"

#include "settings/fields/air.def"

#include "settings/fields/clouds.def"

#include "settings/fields/skybox.def"

#include "settings/fields/terrain.def"

#include "settings/fields/viewer.def"

#include "settings/fields/host.def"
};
const int es_field_count = ES_COUNT(es_fields);
_Static_assert(ES_COUNT(es_fields) <= ES_MOST_FIELDS, "a request must have room for every field");

static int folded(char letter) {
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

static bool same_name(const char *known, const char *typed) {
    for (; known; known++, typed++) {
        known += folded(*known) == '_';
        typed += folded(*typed) == '_' && typed[1] != '\0';
        if (folded(*known) != folded(*typed)) break;
        if (!*known) return true;
    }
    return false;
}

const es_field *es_field_named(const char *name) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (same_name(field->key, name) || same_name(field->alias, name)) return field;
    return NULL;
}

/* Whether at most `edits` letters added, dropped or changed turn one into the other. */
static bool is_near(const char *known, const char *typed, int edits) {
    for (; *known && folded(*known) == folded(*typed); known++) typed++;
    if (!*known && !*typed) return true;
    return edits > 0 && ((*known && is_near(known + 1, typed, edits - 1)) ||
                         (*typed && is_near(known, typed + 1, edits - 1)) ||
                         (*known && *typed && is_near(known + 1, typed + 1, edits - 1)));
}

const es_field *es_field_nearest(const char *name) {
    for (int edits = 0; edits <= (strlen(name) > 4 ? 2 : 1); edits++)
        for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
            const char *last = strrchr(field->key, '.');
            if (is_near(es_field_name(field), name, edits) || is_near(field->key, name, edits) ||
                (last && is_near(last + 1, name, edits)))
                return field;
        }
    return NULL;
}

es_status es_field_unknown(const char *name, es_error *error) {
    const es_field *nearest = es_field_nearest(name);
    if (!nearest) return es_fail(error, ES_BAD_INPUT, "%.80s: there is no such field", name);
    return es_fail(error, ES_BAD_INPUT, "%.80s: there is no such field; did you mean %s?", name,
                   nearest->key);
}

bool es_field_in_group(const es_field *field, const char *group) {
    const size_t length = strlen(group);
    if (field->alias && strcmp(field->alias, group) == 0) return true;
    return strncmp(field->key, group, length) == 0 && (field->key[length] == '.' || !field->key[length]);
}

static bool is_time(const es_field *field) {
    return field->offset == offsetof(es_request, asked.time);
}

static bool is_size(const es_field *field) {
    return field->offset == offsetof(es_request, asked.size);
}

bool es_field_is_kept(const es_field *field) {
    return field->offset < sizeof(es_settings) || is_time(field) || is_size(field);
}

bool es_field_applies(const es_settings *settings, const es_field *field) {
    const bool of_orbit =
        es_field_in_group(field, "framing.state") || es_field_in_group(field, "framing.look");
    return es_field_is_kept(field) &&
           !(settings->framing.arm == ES_ARM_SURFACE ? of_orbit
                                                     : es_field_in_group(field, "framing.surface"));
}

char *es_settings_print(const es_settings *settings, const es_field *field, char text[ES_FIELD_TEXT]) {
    if (is_time(field)) return es_time_text(settings->time, text);
    if (!is_size(field)) return es_field_print(field, settings, text);
    es_format(text, ES_FIELD_TEXT, "%dx%d", settings->width, settings->height);
    return text;
}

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
