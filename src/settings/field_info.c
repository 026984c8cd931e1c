/* The table of fields, as earthshine/fields.h shows it. */
#include <stdlib.h>

#include "base/number.h"
#include "base/sized.h"
#include "settings/fields.h"
#include "settings/picture.h"

bool es_field_at(int index, es_field_info *info) {
    if (index < 0 || index >= es_field_count) return false;
    const es_field *field = &es_fields[index];
    es_field_info own = {.key = field->key,
                         .alias = field->alias,
                         .type = field->type,
                         .scope = field->scope,
                         .unit = field->unit,
                         .low = field->low,
                         .high = field->high,
                         .logarithmic = field->logarithmic,
                         .takes_on = field->type == ES_FIELD_SWITCH || field->on,
                         .choices = field->type == ES_FIELD_CHOICE ? field->choices : NULL,
                         .blank = field->blank,
                         .initial = field->initial,
                         .help = field->help};
    char text[ES_FIELD_TEXT];
    const bool in_words = field->type == ES_FIELD_STRING && field->choices;
    es_format(own.accepts, sizeof own.accepts, "%s",
              in_words ? field->choices : es_field_accepts(field, text));
    es_sized_copy(info, &own, info->size, sizeof own);
    return true;
}

static int index_of(const es_field *field) {
    return field ? (int)(field - es_fields) : -1;
}

int es_field_index(const char *name) {
    return index_of(es_field_named(name));
}

int es_field_suggest(const char *name) {
    return index_of(es_field_nearest(name));
}

es_status es_check_field(const char *key, const char *value, es_error *error) {
    es_request *request = calloc(1, sizeof *request);
    if (!request) return es_out_of_memory(error);
    request->widest = ES_SCOPE_HOST;
    const es_status status = es_request_set(request, key, value, error);
    free(request);
    return status;
}

es_status es_check_picture(const char *picture, es_error *error) {
    es_request *request = malloc(sizeof *request);
    if (!request) return es_out_of_memory(error);
    es_request_begin_picture(request, NULL);
    const es_status status = es_picture_open(picture, request, error);
    free(request);
    return status;
}

es_status es_read_value(const es_field_info *like, const char *text, double *value, es_error *error) {
    es_field_info info = {0};
    es_sized_copy(&info, like, like->size, sizeof info);
    if (!info.key || info.type > ES_FIELD_CHOICE)
        return es_fail(error, ES_BAD_INPUT, "es_read_value needs a key, and a number, a switch or a choice");
    union {
        double number;
        int integer;
        bool on;
    } read = {0};
    const es_field field = {.key = info.key,
                            .type = info.type,
                            .size = sizeof read,
                            .unit = info.unit,
                            .low = info.low,
                            .high = info.high,
                            .choices = info.choices,
                            .blank = info.blank};
    ES_TRY(es_field_parse(&field, text, &read, error));
    *value = info.type == ES_FIELD_NUMBER   ? read.number
             : info.type == ES_FIELD_SWITCH ? read.on
                                            : read.integer;
    return ES_OK;
}
