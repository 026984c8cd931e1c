#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "settings/json.h"

enum { LONGEST_KEY = 96 };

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
        es_append(text, ES_FIELD_TEXT, ",", "%s", es_number_text(item->valuedouble, number));
    }
    return true;
}

/* Adds each leaf of `object` to `flat` as text, under its dotted key. */
static es_status flatten(const cJSON *object, const char *prefix, es_pairs *flat, es_error *error) {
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
        ES_TRY(es_pairs_add(flat, key, text ? text : buffer, error));
    }
    return ES_OK;
}

es_status es_request_set_json(es_request *request, const cJSON *object, es_error *error) {
    if (!cJSON_IsObject(object))
        return es_fail(error, ES_BAD_INPUT, "give a JSON object of fields and their values");
    es_pairs flat = {0};
    es_status status = flatten(object, "", &flat, error);
    if (status == ES_OK) status = es_pairs_apply(&flat, request, error);
    es_pairs_release(&flat);
    return status;
}

static es_status add_picture(const cJSON *object, int version, es_pictures *pictures, es_error *error) {
    if (!cJSON_IsObject(object))
        return es_fail(error, ES_BAD_INPUT, "a picture must be a JSON object of fields");
    if (!object->child) return es_fail(error, ES_BAD_INPUT, "this is no picture: it has no fields");
    es_pairs *picture = &pictures->items[pictures->count++];
    *picture = (es_pairs){0};
    ES_TRY(flatten(object, "", picture, error));
    return es_picture_check(picture, version, error);
}

static es_status add_library(const cJSON *json, es_pictures *pictures, es_error *error) {
    const cJSON *list = cJSON_IsArray(json) ? json : cJSON_GetObjectItem(json, "pictures");
    if (!list) return add_picture(json, ES_NEW_PICTURE, pictures, error);
    if (!cJSON_IsArray(list)) return es_fail(error, ES_BAD_INPUT, "pictures: give a list");
    if (cJSON_GetArraySize(list) > ES_MOST_PICTURES)
        return es_fail(error, ES_BAD_INPUT, "pictures: %d are too many; a file may hold %d",
                       cJSON_GetArraySize(list), ES_MOST_PICTURES);
    const cJSON *stated = cJSON_GetObjectItem(json, "version"), *object = NULL;
    const double version = stated ? cJSON_GetNumberValue(stated) : ES_NEW_PICTURE;
    if (stated && version != 1 && version != 2)
        return es_fail(error, ES_BAD_INPUT, "version: this Earthshine reads libraries of version 1 and 2");
    cJSON_ArrayForEach(object, list) {
        char which[ES_NAME_TEXT];
        es_format(which, sizeof which, "picture %d", pictures->count + 1);
        ES_TRY(es_blame(which, add_picture(object, (int)version, pictures, error), error));
    }
    return ES_OK;
}

es_status es_pictures_add_json(es_pictures *pictures, const char *text, es_error *error) {
    cJSON *json = NULL;
    ES_TRY(es_json_parse(text, &json, error));
    const es_status status = add_library(json, pictures, error);
    cJSON_Delete(json);
    return status;
}
