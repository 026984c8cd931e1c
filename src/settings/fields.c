#include "settings/fields.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "astro/seed.h"
#include "base/number.h"
#include "settings/request.h"

#define ES_FIELD_OWNER es_request
#define ROW(id, type, member, ...) ES_FIELD_ROW(type, member, __VA_ARGS__)
const es_field es_fields[ES_KEY_COUNT] = {
#include "settings/fields/all.def"
};
const int es_field_count = ES_KEY_COUNT;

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

bool es_field_is_kept(const es_field *field) {
    return field->offset < sizeof(es_settings) || es_field_id_of(field) == ES_KEY_TIME ||
           es_field_id_of(field) == ES_KEY_SIZE;
}

bool es_field_applies(const es_settings *settings, const es_field *field) {
    const bool of_idle_arm = settings->framing.arm == ES_ARM_SURFACE ? ES_FIELD_WITHIN(field, framing.orbit)
                                                                     : ES_FIELD_WITHIN(field, framing.ground);
    return es_field_is_kept(field) && !of_idle_arm;
}

es_settings es_settings_defaults(void) {
    es_settings settings = {0};
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (field->offset < sizeof settings) es_field_parse(field, field->initial, &settings, NULL);
    return settings;
}

char *es_settings_print(const es_settings *settings, const es_field *field, char text[ES_FIELD_TEXT]) {
    if (es_field_id_of(field) == ES_KEY_TIME) return es_time_text(settings->time, text);
    if (es_field_id_of(field) != ES_KEY_SIZE) return es_field_print(field, settings, text);
    es_format(text, ES_FIELD_TEXT, "%dx%d", settings->width, settings->height);
    return text;
}
