#include "api/commands/verb.h"

#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "query/json/json.h"
#include "settings/fields.h"

static const es_verb *const groups[] = {es_scene_verbs, es_camera_verbs, es_reference_verbs};

const es_verb *es_verb_named(const char *name) {
    for (int group = 0; group < ES_COUNT(groups); group++)
        for (const es_verb *verb = groups[group]; verb->name; verb++)
            if (strcmp(verb->name, name) == 0) return verb;
    return NULL;
}

static bool is_listed(const es_argument *argument) {
    return argument && (argument->field.key || argument->setting || argument->question);
}

/* A field over a value of its own, and not over a member of a request. */
static es_field field_of(const es_argument *argument) {
    static const size_t sizes[] = {sizeof(double), sizeof(int),    sizeof(bool),
                                   sizeof(int),    sizeof(es_rgb), ES_FIELD_TEXT};
    es_field field = argument->field;
    if (argument->setting) {
        field = *es_field_named(argument->setting);
        field.key = argument->field.key ? argument->field.key : argument->setting;
        field.help = argument->field.help ? argument->field.help : field.help;
        field.initial = field.alias = NULL;
    }
    for (int i = 0; argument->question && i < es_question_field_count; i++)
        if (strcmp(es_question_fields[i].key, argument->question) == 0) field = es_question_fields[i];
    field.offset = 0;
    field.size = sizes[field.type];
    return field;
}

static cJSON *argument_schema(const es_field *field) {
    static const char *const types[] = {"number", "integer", "boolean", "string", "string", "string"};
    char text[ES_FIELD_TEXT];
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", types[field->type]);
    const char *form = field->type == ES_FIELD_STRING ? field->choices : field->unit;
    es_format(text, sizeof text, "%s%s%s%s%s%s", field->help, form ? " (" : "", form ? form : "",
              form ? ")" : "", field->initial ? "; default " : "", field->initial ? field->initial : "");
    cJSON_AddStringToObject(schema, "description", text);
    if (field->low < field->high) es_json_add_number(schema, "minimum", field->low);
    if (field->low < field->high && isfinite(field->high)) es_json_add_number(schema, "maximum", field->high);
    cJSON *choices = field->type == ES_FIELD_CHOICE ? cJSON_AddArrayToObject(schema, "enum") : NULL;
    for (int i = 0; choices && es_field_choice(field, i, text); i++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(text));
    return schema;
}

cJSON *es_verb_description(const es_verb *verb) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", verb->name);
    cJSON_AddStringToObject(json, "description", verb->description);
    cJSON *schema = cJSON_AddObjectToObject(json, "inputSchema");
    cJSON_AddStringToObject(schema, "type", "object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties"),
          *required = cJSON_AddArrayToObject(schema, "required");
    if (!properties || !required) return json;
    cJSON_AddFalseToObject(schema, "additionalProperties");
    for (const es_argument *argument = verb->arguments; is_listed(argument); argument++) {
        const es_field field = field_of(argument);
        cJSON_AddItemToObjectCS(properties, field.key, argument_schema(&field));
        if (argument->required) cJSON_AddItemToArray(required, cJSON_CreateString(field.key));
    }
    if (verb->operations) {
        cJSON_AddItemToObjectCS(properties, "operations", verb->operations());
        cJSON_AddItemToArray(required, cJSON_CreateString("operations"));
    }
    return json;
}

cJSON *es_verb_list(cJSON *(*describe)(const es_verb *verb)) {
    cJSON *list = cJSON_CreateArray();
    for (int group = 0; list && group < ES_COUNT(groups); group++)
        for (const es_verb *verb = groups[group]; verb->name; verb++)
            cJSON_AddItemToArray(list, describe(verb));
    return list;
}

static const es_argument *argument_named(const es_verb *verb, const char *name) {
    for (const es_argument *argument = verb->arguments; is_listed(argument); argument++)
        if (strcmp(field_of(argument).key, name) == 0) return argument;
    return NULL;
}

/* Models write null or nothing at all for an argument that they leave out. */
static const char *given_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]) {
    const char *given = es_json_scalar_text(cJSON_GetObjectItemCaseSensitive(call->arguments, name), text);
    return given && given[0] ? given : NULL;
}

const char *es_call_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]) {
    const char *given = given_text(call, name, text);
    return given ? given : field_of(argument_named(call->verb, name)).initial;
}

typedef union any_value {
    double number;
    int integer;
    bool on;
    char text[ES_FIELD_TEXT];
} any_value;

double es_call_number(const es_call *call, const char *name) {
    char buffer[ES_FIELD_TEXT];
    const es_field field = field_of(argument_named(call->verb, name));
    const char *text = es_call_text(call, name, buffer);
    any_value value;
    if (!text || es_field_parse(&field, text, &value, NULL) != ES_OK) return NAN;
    return field.type == ES_FIELD_NUMBER   ? value.number
           : field.type == ES_FIELD_SWITCH ? value.on
                                           : value.integer;
}

static es_status refuse_argument(const es_call *call, const char *name) {
    char known[ES_FIELD_TEXT];
    es_format(known, sizeof known, "%s", call->verb->operations ? "operations" : "");
    for (const es_argument *argument = call->verb->arguments; is_listed(argument); argument++)
        es_format(known + strlen(known), sizeof known - strlen(known), "%s%s", known[0] ? ", " : "",
                  field_of(argument).key);
    return es_fail(call->error, ES_BAD_INPUT, "%.80s: %s has no such argument; it takes %s", name,
                   call->verb->name, known[0] ? known : "none");
}

static es_status take_argument(es_call *call, const es_argument *argument) {
    char buffer[ES_FIELD_TEXT];
    const es_field field = field_of(argument);
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(call->arguments, field.key);
    if (cJSON_IsArray(given) || cJSON_IsObject(given))
        return es_fail(call->error, ES_BAD_INPUT, "%s: give one value, and no list or object", field.key);
    const char *text = given_text(call, field.key, buffer);
    any_value value;
    if (!text)
        return argument->required
                   ? es_fail(call->error, ES_BAD_INPUT, "%s: %s needs it", field.key, call->verb->name)
                   : ES_OK;
    return argument->setting ? es_request_set(&call->view->request, argument->setting, text, call->error)
                             : es_field_parse(&field, text, &value, call->error);
}

es_status es_verb_run(es_call *call) {
    const es_verb *verb = call->verb;
    call->result = NULL;
    if (call->arguments && !cJSON_IsObject(call->arguments))
        return es_fail(call->error, ES_BAD_INPUT, "the arguments of %s must be a JSON object", verb->name);
    const cJSON *given = NULL;
    cJSON_ArrayForEach(given, call->arguments) {
        if (!argument_named(verb, given->string) &&
            !(verb->operations && strcmp(given->string, "operations") == 0))
            return refuse_argument(call, given->string);
    }
    es_request_begin(&call->view->request, &call->view->picture.settings, ES_SCOPE_VIEWER);
    for (const es_argument *argument = verb->arguments; is_listed(argument); argument++)
        ES_TRY(take_argument(call, argument));
    if (verb->effect != ES_VERB_READS) call->view->edited_s = -INFINITY; /* each call is one step of undo */
    const es_status status = es_pack_check(es_world_pack(call->view->world), verb->run(call), call->error);
    if (status == ES_OK) return ES_OK;
    cJSON_Delete(call->result);
    call->result = NULL;
    return status;
}

es_status es_call_gives(es_call *call, cJSON *result) {
    call->result = result;
    return result ? ES_OK : es_out_of_memory(call->error);
}

static cJSON *description_for_hosts(const es_verb *verb) {
    cJSON *json = es_verb_description(verb);
    cJSON_AddBoolToObject(json, "moves", verb->effect == ES_VERB_MOVES);
    cJSON_AddBoolToObject(json, "reads_only", verb->effect == ES_VERB_READS);
    return json;
}

const char *es_view_verbs(es_view *view) {
    return es_view_keep_json(view, es_verb_list(description_for_hosts));
}

es_status es_view_call(es_view *view, const char *verb, const char *arguments, const char **result,
                       es_error *error) {
    es_call call = {.view = view, .verb = es_verb_named(verb), .error = error};
    if (!call.verb) return es_fail(error, ES_BAD_INPUT, "%.80s: there is no such verb", verb);
    cJSON *parsed = NULL;
    if (arguments && !es_is_word(arguments, ""))
        ES_TRY(es_blame("arguments", es_json_parse(arguments, &parsed, error), error));
    call.arguments = parsed;
    const es_status status = es_verb_run(&call);
    cJSON_Delete(parsed);
    if (status == ES_OK) *result = es_view_keep_json(view, call.result);
    return status;
}
