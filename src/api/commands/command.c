/* Finding a command, checking its arguments and running it. */
#include "api/commands/command.h"

#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "base/sized.h"
#include "query/planning/question.h"

enum {
    HOST = 1 << ES_CALLER_HOST,
    GUIDE = 1 << ES_CALLER_GUIDE,
    MCP = 1 << ES_CALLER_MCP,
    EVERYONE = HOST | 1 << ES_CALLER_AGENT | GUIDE | MCP,
};

static const struct {
    const es_command *commands;
    unsigned callers;
} table[] = {{es_scene_commands, EVERYONE},
             {es_camera_commands, EVERYONE},
             {es_reference_commands, EVERYONE},
             {es_place_commands, EVERYONE & ~GUIDE},
             {es_equipment_commands, EVERYONE & ~GUIDE},
             {es_own_camera_commands, HOST},
             {es_mcp_commands, MCP},
             {es_guide_commands, GUIDE},
             {es_view_commands, HOST},
             {es_drawing_commands, HOST},
             {es_panel_commands, HOST},
             {es_watching_commands, HOST},
             {es_transport_commands, HOST},
             {es_service_commands, HOST}};

const es_command *es_command_at(es_caller caller, int index) {
    for (int part = 0; part < ES_COUNT(table) && (unsigned)caller <= ES_CALLER_MCP; part++)
        for (const es_command *command = table[part].commands; command->name; command++)
            if (table[part].callers >> caller & 1 && index-- == 0) return command;
    return NULL;
}

static const es_command *command_named(es_caller caller, const char *name) {
    const es_command *command = NULL;
    for (int index = 0; (command = es_command_at(caller, index)) && strcmp(command->name, name) != 0;)
        index++;
    return command;
}

int es_argument_count(const es_command *command) {
    int count = 0;
    for (const es_argument *at = command->arguments; at && (at->field.key || at->setting || at->question);
         at++)
        count++;
    return count;
}

const char *es_argument_kind(const es_argument *argument) {
    return strstr(argument->type, "[]")            ? "array"
           : strcmp(argument->type, "string") == 0 ? "string"
                                                   : "object";
}

es_field es_argument_field(const es_argument *argument) {
    static const size_t sizes[] = {sizeof(double), sizeof(int),    sizeof(bool),
                                   sizeof(int),    sizeof(es_rgb), ES_FIELD_TEXT};
    es_field field = argument->field;
    if (argument->setting) {
        field = *argument->setting;
        field.key = argument->field.key ? argument->field.key : es_field_name(&field);
        field.initial = field.alias = NULL;
    }
    for (int i = 0; argument->question && i < es_question_field_count; i++)
        if (strcmp(es_question_fields[i].key, argument->question) == 0) field = es_question_fields[i];
    if (argument->field.help) field.help = argument->field.help;
    if (argument->type) field.type = ES_FIELD_STRING;
    field.offset = 0;
    field.size = sizes[field.type];
    return field;
}

static const es_argument *argument_named(const es_command *command, const char *name) {
    for (int i = 0; i < es_argument_count(command); i++)
        if (strcmp(es_argument_field(&command->arguments[i]).key, name) == 0) return &command->arguments[i];
    return NULL;
}

const cJSON *es_call_json(const es_call *call, const char *name) {
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(call->arguments, name);
    return cJSON_IsNull(given) ? NULL : given;
}

const char *es_call_string(const es_call *call, const char *name) {
    return cJSON_GetStringValue(es_call_json(call, name));
}

/* Models write null or an empty text for an argument that they leave out. */
static const char *given_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]) {
    const char *given = es_json_scalar_text(es_call_json(call, name), text);
    return given && given[0] ? given : NULL;
}

const char *es_call_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]) {
    const char *given = given_text(call, name, text);
    return given ? given : es_argument_field(argument_named(call->command, name)).initial;
}

typedef union any_value {
    double number;
    int integer;
    bool on;
    char text[ES_FIELD_TEXT];
} any_value;

double es_call_number(const es_call *call, const char *name) {
    char buffer[ES_FIELD_TEXT];
    const es_field field = es_argument_field(argument_named(call->command, name));
    const char *text = es_call_text(call, name, buffer);
    any_value value;
    if (!text || es_field_parse(&field, text, &value, NULL) != ES_OK) return NAN;
    return field.type == ES_FIELD_NUMBER   ? value.number
           : field.type == ES_FIELD_SWITCH ? value.on
                                           : value.integer;
}

bool es_call_switch(const es_call *call, const char *name) {
    return es_call_number(call, name) == 1;
}

es_status es_call_gives(es_call *call, cJSON *result) {
    call->result = result;
    return result ? ES_OK : es_out_of_memory(call->error);
}

es_status es_call_gives_json(es_call *call, const char *json) {
    return es_call_gives(call, cJSON_CreateRaw(json));
}

es_status es_call_gives_text(es_call *call, const char *text) {
    return es_call_gives(call, cJSON_CreateString(text));
}

es_status es_call_gives_number(es_call *call, double number) {
    return es_call_gives(call, cJSON_CreateNumber(number));
}

es_status es_call_gives_switch(es_call *call, bool on) {
    return es_call_gives(call, cJSON_CreateBool(on));
}

es_status es_call_gives_floats(es_call *call, const float *values, int count) {
    return es_call_gives(call, cJSON_CreateFloatArray(values, count));
}

static es_status refuse_name(const es_call *call, const char *name) {
    char known[ES_FIELD_TEXT] = "";
    for (int i = 0; i < es_argument_count(call->command); i++)
        es_append(known, sizeof known, ", ", "%s", es_argument_field(&call->command->arguments[i]).key);
    return es_fail(call->error, ES_BAD_INPUT, "%.80s: %s has no such argument; it takes %s", name,
                   call->command->name, known[0] ? known : "none");
}

/* Only the first of a repeated name would be checked. */
static es_status check_names(const es_call *call) {
    if (call->arguments && !cJSON_IsObject(call->arguments))
        return es_fail(call->error, ES_BAD_INPUT, "the arguments of %s must be a JSON object",
                       call->command->name);
    const cJSON *given = NULL;
    cJSON_ArrayForEach(given, call->arguments) {
        if (!argument_named(call->command, given->string)) return refuse_name(call, given->string);
        if (cJSON_GetObjectItemCaseSensitive(call->arguments, given->string) != given)
            return es_fail(call->error, ES_BAD_INPUT, "%s: give it once", given->string);
    }
    return ES_OK;
}

/* What is inside a list or an object is the command's to check. */
static es_status check_kind(const es_call *call, const es_argument *argument, const cJSON *given) {
    const char *kind = cJSON_IsString(given)   ? "string"
                       : cJSON_IsArray(given)  ? "array"
                       : cJSON_IsObject(given) ? "object"
                                               : "";
    if (strcmp(kind, es_argument_kind(argument)) == 0) return ES_OK;
    return es_fail(call->error, ES_BAD_INPUT, "%s: give a JSON %s", argument->field.key,
                   es_argument_kind(argument));
}

static es_status take_argument(es_call *call, const es_argument *argument) {
    char buffer[ES_FIELD_TEXT];
    const es_field field = es_argument_field(argument);
    const cJSON *given = es_call_json(call, field.key);
    if (given && argument->type) return check_kind(call, argument, given);
    if (cJSON_IsArray(given) || cJSON_IsObject(given))
        return es_fail(call->error, ES_BAD_INPUT, "%s: give one value, and no list or object", field.key);
    const char *text = given_text(call, field.key, buffer);
    any_value value;
    if (!text)
        return argument->required
                   ? es_fail(call->error, ES_BAD_INPUT, "%s: %s needs it", field.key, call->command->name)
                   : ES_OK;
    return argument->setting
               ? es_request_give(&call->view->request, es_field_id_of(argument->setting), text, call->error)
               : es_field_parse(&field, text, &value, call->error);
}

static es_status run(es_call *call) {
    const es_command *command = call->command;
    ES_TRY(check_names(call));
    es_view_refresh_heights(call->view);
    es_request_begin(&call->view->request, &call->view->picture.settings, ES_SCOPE_VIEWER);
    for (int i = 0; i < es_argument_count(command); i++) ES_TRY(take_argument(call, &command->arguments[i]));
    /* Each of an agent's calls is one step of undo, where a slider's are merged. */
    if (command->effect != ES_READS && call->caller != ES_CALLER_HOST) call->view->edited_s = -INFINITY;
    ES_TRY(es_pack_check(es_world_pack(call->view->world), command->run(call), call->error));
    return call->result ? ES_OK : es_call_gives_json(call, "null");
}

es_status es_view_command(es_view *view, const es_command_call *call, char **result, es_error *error) {
    es_command_call asked = {0};
    es_sized_copy(&asked, call, call->size, sizeof asked);
    *result = NULL;
    if (!asked.name) return es_fail(error, ES_BAD_INPUT, "a call needs its `size` and a `name`");
    const es_command *command = command_named(asked.caller, asked.name);
    if (!command) return es_fail(error, ES_BAD_INPUT, "%.80s: there is no such verb", asked.name);
    if (!command->run) return es_fail(error, ES_BAD_INPUT, "%s: the host carries this out", asked.name);
    cJSON *arguments = NULL;
    if (asked.arguments && !es_is_word(asked.arguments, ""))
        ES_TRY(es_blame("arguments", es_json_parse(asked.arguments, &arguments, error), error));
    es_call running = {view, command, asked.caller, arguments, asked.data, asked.data_size, .error = error};
    const es_status status = run(&running);
    cJSON_Delete(arguments);
    if (status != ES_OK) {
        cJSON_Delete(running.result);
        return status;
    }
    *result = es_json_finish(running.result, false);
    return *result ? ES_OK : es_out_of_memory(error);
}

es_status es_view_call(es_view *view, const char *verb, const char *arguments, const char **result,
                       es_error *error) {
    const es_command_call call = {sizeof call, ES_CALLER_AGENT, verb, .arguments = arguments};
    char *text = NULL;
    ES_TRY(es_view_command(view, &call, &text, error));
    *result = es_view_keep(view, text);
    return ES_OK;
}
