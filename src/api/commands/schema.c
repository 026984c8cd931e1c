/* Commands as JSON Schema, for a language model. A brief schema has hints in place of help, and leaves the
 * ranges to a refusal, so that the guide's first request stays under 3,000 tokens. */
#include "api/commands/command.h"
#include "base/number.h"

static void add_help(cJSON *schema, const es_field *field) {
    char text[ES_FIELD_TEXT];
    const char *form = field->type == ES_FIELD_STRING ? field->choices : field->unit;
    es_format(text, sizeof text, "%s%s%s%s%s%s", field->help, form ? " (" : "", form ? form : "",
              form ? ")" : "", field->initial ? "; default " : "", field->initial ? field->initial : "");
    cJSON_AddStringToObject(schema, "description", text);
}

static void add_range(cJSON *schema, const es_field *field) {
    if (field->low > -DBL_MAX) es_json_add_number(schema, "minimum", field->low);
    if (field->high < DBL_MAX) es_json_add_number(schema, "maximum", field->high);
}

static cJSON *argument_schema(const es_argument *argument, bool brief) {
    static const char *const types[] = {"number", "integer", "boolean", "string", "string", "string"};
    if (argument->schema) return argument->schema(brief);
    const es_field field = es_argument_field(argument);
    char text[ES_FIELD_TEXT];
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", argument->type ? es_argument_kind(argument) : types[field.type]);
    if (brief && argument->hint) cJSON_AddStringToObject(schema, "description", argument->hint);
    if (!brief && field.help) add_help(schema, &field);
    if (!brief && field.low < field.high) add_range(schema, &field);
    cJSON *choices = field.type == ES_FIELD_CHOICE ? cJSON_AddArrayToObject(schema, "enum") : NULL;
    for (int i = 0; choices && es_field_choice(&field, i, text); i++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(text));
    return schema;
}

static void add_arguments(cJSON *schema, const es_command *command, bool brief) {
    cJSON_AddStringToObject(schema, "type", "object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties"),
          *required = cJSON_AddArrayToObject(schema, "required");
    if (!properties || !required) return;
    for (int i = 0; i < es_argument_count(command); i++) {
        const es_argument *argument = &command->arguments[i];
        const char *name = es_argument_field(argument).key;
        cJSON_AddItemToObjectCS(properties, name, argument_schema(argument, brief));
        if (argument->required) cJSON_AddItemToArray(required, cJSON_CreateString(name));
    }
    if (!brief) cJSON_AddFalseToObject(schema, "additionalProperties");
    if (brief && !required->child) cJSON_DeleteItemFromObject(schema, "required");
}

es_status es_commands_describe(es_caller caller, char **list, es_error *error) {
    cJSON *all = cJSON_CreateArray();
    const es_command *command = NULL;
    for (int index = 0; all && (command = es_command_at(caller, index)); index++) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToArray(all, json);
        cJSON_AddStringToObject(json, "name", command->name);
        cJSON_AddStringToObject(json, "description", command->description);
        add_arguments(cJSON_AddObjectToObject(json, "inputSchema"), command, caller == ES_CALLER_GUIDE);
        cJSON_AddBoolToObject(json, "moves", command->effect == ES_MOVES);
        cJSON_AddBoolToObject(json, "reads_only", command->effect == ES_READS);
    }
    *list = es_json_finish(all, false);
    return *list ? ES_OK : es_out_of_memory(error);
}

const char *es_view_verbs(es_view *view) {
    char *list = NULL;
    return es_commands_describe(ES_CALLER_AGENT, &list, NULL) == ES_OK ? es_view_keep(view, list) : "null";
}
