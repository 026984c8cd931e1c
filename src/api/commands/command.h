/* The one table of commands. MCP's tools, the guide's, the page's calls and their TypeScript types all come
 * from it. No command changes the world or names a file. */
#ifndef ES_API_COMMANDS_COMMAND_H
#define ES_API_COMMANDS_COMMAND_H

#include <float.h>

#include "api/json.h"
#include "earthshine/commands.h"
#include "settings/fields.h"

/* `field.key` is its name. It is one of four things:
 * - with `setting`, that row of the field table, under its own name and help if it has them. Its value goes
 *   into the view's request;
 * - with `question`, that key of a planner's question;
 * - with `type`, a list, an object or a text of any length, in the notation of types.h;
 * - otherwise one value, which `field` describes but for its offset and size. */
typedef struct es_argument {
    const es_field *setting;
    const char *question, *type;
    es_field field;
    bool required;
    const char *hint; /* all the help that a brief schema gives; NULL where its name says enough */
    cJSON *(*schema)(bool brief); /* NULL, or the JSON Schema of one with a `type` */
} es_argument;

// clang-format off
/* The last of a list is {0}. */
#define ES_ARGUMENTS(...) .arguments = (const es_argument[]){__VA_ARGS__, {0}}
#define ES_SETTING(id) (&es_fields[ES_KEY_##id])
/* Required ones, for a host, whose values the functions behind the command check. */
#define ES_NUMBER_ARGUMENT(name) \
    {.field = {.key = (name), .low = -DBL_MAX, .high = DBL_MAX}, .required = true}
#define ES_SWITCH_ARGUMENT(name) {.field = {.key = (name), .type = ES_FIELD_SWITCH}, .required = true}
#define ES_TYPED_ARGUMENT(name, notation) {.type = (notation), .field = {.key = (name)}, .required = true}
#define ES_CHOICE_ARGUMENT(name, words) \
    {.field = {.key = (name), .type = ES_FIELD_CHOICE, .choices = (words)}, .required = true}
// clang-format on

typedef struct es_command es_command;

typedef struct es_call {
    es_view *view; /* its request has been begun, and holds the arguments that are settings */
    const es_command *command;
    es_caller caller;
    const cJSON *arguments;
    void *data;
    size_t data_size;
    cJSON *result;
    es_error *error;
} es_call;

typedef enum es_effect { ES_READS, ES_EDITS, ES_MOVES } es_effect;

struct es_command {
    const char *name;
    es_effect effect;
    es_status (*run)(es_call *call);
    const char *description;
    const char *result;           /* its type, in the notation of types.h; NULL if it gives nothing */
    const es_argument *arguments; /* or NULL */
};

/* The table's parts, each ended by {0}. command.c says which callers are offered each. */
extern const es_command es_scene_commands[], es_camera_commands[], es_reference_commands[], es_mcp_commands[],
    es_place_commands[], es_guide_commands[], es_view_commands[], es_drawing_commands[], es_panel_commands[],
    es_transport_commands[], es_service_commands[], es_watching_commands[], es_equipment_commands[],
    es_own_camera_commands[];

/* The commands that a caller is offered, from 0. NULL past the last. */
const es_command *es_command_at(es_caller caller, int index);

int es_argument_count(const es_command *command);
/* Of one with a `type`: "string", "array" or "object". */
const char *es_argument_kind(const es_argument *argument);
/* As a field over a value of its own. */
es_field es_argument_field(const es_argument *argument);

/* An argument's value, or its default. With neither, text and JSON are NULL and a number is NAN. A choice's
 * number is its index. */
const char *es_call_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]);
double es_call_number(const es_call *call, const char *name);
bool es_call_switch(const es_call *call, const char *name);
const cJSON *es_call_json(const es_call *call, const char *name);
/* Of a required argument whose type is "string". */
const char *es_call_string(const es_call *call, const char *name);

/* These set the result. es_call_gives takes `result`, where NULL counts as out of memory. */
es_status es_call_gives(es_call *call, cJSON *result);
es_status es_call_gives_json(es_call *call, const char *json);
es_status es_call_gives_text(es_call *call, const char *text);
es_status es_call_gives_number(es_call *call, double number);
es_status es_call_gives_switch(es_call *call, bool on);
es_status es_call_gives_floats(es_call *call, const float *values, int count);

#endif
