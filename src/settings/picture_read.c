#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "settings/fields.h"
#include "settings/link.h"
#include "settings/picture.h"

enum { LONGEST_KEY = 96 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* JSON has no infinity, so other programs write null for it. Here null is also a field's blank. */
static const char *text_of_null(const char *key) {
    const es_field *field = es_field_named(key);
    if (!field || field->type == ES_FIELD_STRING) return "";
    return field->blank ? field->blank : isinf(field->high) ? "infinity" : "null";
}

static bool text_of_list(const cJSON *list, char text[ES_FIELD_TEXT]) {
    const cJSON *item = NULL;
    char number[ES_NUMBER_TEXT];
    text[0] = '\0';
    cJSON_ArrayForEach(item, list) {
        if (!cJSON_IsNumber(item)) return false;
        es_format(text + strlen(text), ES_FIELD_TEXT - strlen(text), "%s%s", text[0] ? "," : "",
                  es_number_text(item->valuedouble, number));
    }
    return true;
}

/* Adds each leaf of `object` to `flat` as text, under its dotted key. */
static es_status flatten(const cJSON *object, const char *prefix, cJSON *flat, es_error *error) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach(member, object) {
        char key[LONGEST_KEY], buffer[ES_FIELD_TEXT];
        if (es_format(key, sizeof key, "%s%s%s", prefix, prefix[0] ? "." : "", member->string) >=
                (int)sizeof key ||
            !member->string[0])
            return es_field_unknown(key, error);
        if (cJSON_IsObject(member)) {
            ES_TRY(flatten(member, key, flat, error));
            continue;
        }
        if (cJSON_IsNull(member) && strcasecmp(key, "framing.surface") == 0) continue;
        const char *text = cJSON_IsNull(member) ? text_of_null(key) : es_json_scalar_text(member, buffer);
        if (!text && !text_of_list(member, buffer))
            return es_fail(error, ES_BAD_INPUT, "%s: only a colour may be a list, and only of numbers", key);
        if (!cJSON_AddStringToObject(flat, key, text ? text : buffer)) return es_out_of_memory(error);
    }
    return ES_OK;
}

es_status es_picture_apply(const cJSON *picture, es_request *request, es_error *error) {
    const cJSON *pair = NULL;
    cJSON_ArrayForEach(pair, picture) ES_TRY(es_request_set(request, pair->string, pair->valuestring, error));
    return ES_OK;
}

es_status es_request_set_json(es_request *request, const cJSON *object, es_error *error) {
    if (!cJSON_IsObject(object))
        return es_fail(error, ES_BAD_INPUT, "give a JSON object of fields and their values");
    cJSON *flat = cJSON_CreateObject();
    es_status status = flat ? flatten(object, "", flat, error) : es_out_of_memory(error);
    if (status == ES_OK) status = es_picture_apply(flat, request, error);
    cJSON_Delete(flat);
    return status;
}

/* The one that counts: the last, under any of the field's names. */
static cJSON *pair_of(const cJSON *picture, const char *key) {
    cJSON *pair = NULL, *last = NULL;
    const es_field *field = es_field_named(key);
    cJSON_ArrayForEach(pair, picture) last = es_field_named(pair->string) == field ? pair : last;
    return last;
}

static bool holds(const cJSON *picture, const char *key, const char *word) {
    const char *text = cJSON_GetStringValue(pair_of(picture, key));
    return text && es_is_word(text, word);
}

static bool rewrite(cJSON *picture, const char *key, const char *word) {
    return cJSON_SetValuestring(pair_of(picture, key), word) != NULL;
}

/* Composite was Enhanced with the natural curve and metered with the others; direct was Manual. */
static bool translate_processing(cJSON *picture) {
    static const char mode[] = "processing.mode", curve[] = "processing.curve";
    const bool natural =
        !pair_of(picture, curve) || holds(picture, curve, "natural") || holds(picture, curve, "auto");
    if (holds(picture, mode, "composite") && !rewrite(picture, mode, natural ? "enhanced" : "automatic"))
        return false;
    if (holds(picture, mode, "direct") && !rewrite(picture, mode, "manual")) return false;
    return !holds(picture, curve, "natural") || rewrite(picture, curve, "auto");
}

/* What a page or a site that carried the link has added to it, and a library's own name for the picture. */
static bool is_no_part(const char *key) {
    return strncmp(key, "utm_", 4) == 0 || es_is_word(key, "fbclid") || es_is_word(key, "gclid") ||
           es_is_word(key, "save") || es_is_word(key, "id");
}

static es_status take_version(cJSON *picture, int *version, es_error *error) {
    for (cJSON *pair = picture->child, *next = NULL; pair; pair = next) {
        next = pair->next;
        const bool is_version = es_is_word(pair->string, "shot") || es_is_word(pair->string, "version");
        if (is_version)
            *version = es_is_word(pair->valuestring, "1") ? 1 : es_is_word(pair->valuestring, "2") ? 2 : 0;
        if (!*version)
            return es_fail(error, ES_BAD_INPUT,
                           "%s: \"%.40s\" is not accepted; this Earthshine reads pictures of version 1 and 2",
                           pair->string, pair->valuestring);
        if (is_version || is_no_part(pair->string)) cJSON_Delete(cJSON_DetachItemViaPointer(picture, pair));
    }
    return ES_OK;
}

static es_status check_picture(cJSON *picture, int version, es_error *error) {
    ES_TRY(take_version(picture, &version, error));
    if (!translate_processing(picture)) return es_out_of_memory(error);
    es_request *trial = malloc(sizeof *trial);
    if (!trial) return es_out_of_memory(error);
    es_request_begin_picture(trial, NULL);
    es_status status = es_picture_apply(picture, trial, error);
    if (status == ES_OK && version == 1 && es_request_order(trial, "processing"))
        status = es_fail(error, ES_BAD_INPUT,
                         "processing: a picture of version 1 has none; remove it, or make the version 2");
    free(trial);
    return status;
}

static es_status add_picture(const cJSON *object, int version, cJSON *pictures, es_error *error) {
    if (!cJSON_IsObject(object))
        return es_fail(error, ES_BAD_INPUT, "a picture must be a JSON object of fields");
    cJSON *picture = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(pictures, picture)) return es_out_of_memory(error);
    ES_TRY(flatten(object, "", picture, error));
    return check_picture(picture, version, error);
}

static es_status add_library(const cJSON *json, cJSON *pictures, es_error *error) {
    const cJSON *list = cJSON_IsArray(json) ? json : cJSON_GetObjectItem(json, "pictures");
    if (!list) return add_picture(json, ES_PICTURE_VERSION, pictures, error);
    if (!cJSON_IsArray(list)) return es_fail(error, ES_BAD_INPUT, "pictures: give a list");
    if (cJSON_GetArraySize(list) > ES_MOST_PICTURES)
        return es_fail(error, ES_BAD_INPUT, "pictures: %d are too many; a file may hold %d",
                       cJSON_GetArraySize(list), ES_MOST_PICTURES);
    const cJSON *stated = cJSON_GetObjectItem(json, "version"), *object = NULL;
    const double version = stated ? cJSON_GetNumberValue(stated) : ES_PICTURE_VERSION;
    if (version != 1 && version != 2)
        return es_fail(error, ES_BAD_INPUT, "version: this Earthshine reads libraries of version 1 and 2");
    cJSON_ArrayForEach(object, list) {
        char which[ES_NAME_TEXT];
        es_format(which, sizeof which, "picture %d", cJSON_GetArraySize(pictures) + 1);
        ES_TRY(es_blame(which, add_picture(object, (int)version, pictures, error), error));
    }
    return ES_OK;
}

static es_status add_json(const char *text, cJSON *pictures, es_error *error) {
    cJSON *json = NULL;
    ES_TRY(es_json_parse(text, &json, error));
    const es_status status = add_library(json, pictures, error);
    cJSON_Delete(json);
    return status;
}

/* In a link that names a preset, the other keys change it. */
static es_status add_link(const char *text, cJSON *pictures, es_error *error) {
    cJSON *pairs = NULL;
    ES_TRY(es_link_read(text, &pairs, error));
    cJSON *preset = cJSON_DetachItemFromObject(pairs, "preset");
    const char *json = "{}";
    es_status status = preset ? es_preset_text(preset->valuestring, &json, error) : ES_OK;
    if (status == ES_OK) status = add_json(json, pictures, error);
    if (status == ES_OK) status = flatten(pairs, "", pictures->child, error);
    if (status == ES_OK) status = check_picture(pictures->child, ES_PICTURE_VERSION, error);
    cJSON_Delete(preset);
    cJSON_Delete(pairs);
    return status;
}

/* JSON may follow a title, a comment or a Markdown fence. NULL if no line begins it. */
static const char *start_of_json(const char *text) {
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (*line == '{' || *line == '[') return line;
    }
    return NULL;
}

/* What stands round the JSON becomes spaces, so that a fault's line and column are still the file's. */
static es_status add_framed_json(const char *text, const char *start, cJSON *pictures, es_error *error) {
    char *bare = strdup(text);
    if (!bare) return es_out_of_memory(error);
    for (char *at = bare; at < bare + (start - text); at++) *at = *at == '\n' ? '\n' : ' ';
    char *fence = strstr(bare, "\n```");
    if (fence) *fence = '\0';
    const es_status status = add_json(bare, pictures, error);
    free(bare);
    return status;
}

es_status es_pictures_read(const char *text, cJSON **pictures, es_error *error) {
    *pictures = NULL;
    if (strnlen(text, ES_MOST_PICTURE_BYTES + 1) > ES_MOST_PICTURE_BYTES)
        return es_fail(error, ES_BAD_INPUT, "a file of pictures may hold 2 MB, and this is larger");
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) text += strlen(byte_order_mark);
    const char *json = start_of_json(text);
    if (es_is_word(text, ""))
        return es_fail(error, ES_BAD_INPUT, "this is empty; give a link or a picture's JSON");
    if (!json && (strchr(text, '{') || (!strpbrk(text, "?=") && !strstr(text, "://"))))
        return es_fail(error, ES_BAD_INPUT,
                       "this is no picture; give a link, or JSON that begins a line with {");
    cJSON *list = cJSON_CreateArray();
    if (!list) return es_out_of_memory(error);
    const es_status status = json ? add_framed_json(text, json, list, error) : add_link(text, list, error);
    if (status == ES_OK)
        *pictures = list;
    else
        cJSON_Delete(list);
    return status;
}

es_status es_picture_open(const char *text, es_request *request, es_error *error) {
    cJSON *pictures = NULL;
    ES_TRY(es_pictures_read(text, &pictures, error));
    const int count = cJSON_GetArraySize(pictures);
    const es_status status = count == 1
                                 ? es_picture_apply(pictures->child, request, error)
                                 : es_fail(error, ES_BAD_INPUT, "this holds %d pictures; give one", count);
    cJSON_Delete(pictures);
    return status;
}
