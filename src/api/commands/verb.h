/* The bounded set of things that the guide and MCP clients may ask of a view. None changes the world or names
 * a file. */
#ifndef ES_API_COMMANDS_VERB_H
#define ES_API_COMMANDS_VERB_H

#include "api/view.h"

/* `field.key` is its name. With `setting` it is that row of the field table, under its own name and help if
 * it has them, and goes into the view's request. With `question` it is that one of a planner's keys.
 * Otherwise `field` describes it whole, but for offset and size. */
typedef struct es_argument {
    const char *setting, *question;
    es_field field;
    bool required;
} es_argument;

typedef struct es_call {
    es_view *view; /* its request has been begun, and holds the arguments that are settings */
    const struct es_verb *verb;
    const cJSON *arguments;
    bool at_once; /* nobody watches, so moves are cuts */
    cJSON *result;
    es_error *error;
} es_call;

typedef enum es_verb_effect { ES_VERB_READS, ES_VERB_EDITS, ES_VERB_MOVES } es_verb_effect;

typedef struct es_verb {
    const char *name, *description;
    es_verb_effect effect;
    const es_argument *arguments; /* ended by {0} */
    /* May be NULL. The schema of one more argument, "operations", which the verb reads itself. */
    cJSON *(*operations)(void);
    es_status (*run)(es_call *call); /* sets `result`, an object */
} es_verb;

/* Each list is ended by {0}. */
extern const es_verb es_camera_verbs[], es_scene_verbs[], es_reference_verbs[];

const es_verb *es_verb_named(const char *name);

/* {"name", "description", "inputSchema"}, and a list of those for every verb, made by `describe`. */
cJSON *es_verb_description(const es_verb *verb);
cJSON *es_verb_list(cJSON *(*describe)(const es_verb *verb));

/* Checks the arguments, which may be NULL, and runs the verb. The caller deletes `call->result`. */
es_status es_verb_run(es_call *call);

/* An argument's value, or its default. Text is NULL, and a number NAN, with neither. A choice is its index.
 */
const char *es_call_text(const es_call *call, const char *name, char text[ES_FIELD_TEXT]);
double es_call_number(const es_call *call, const char *name);

/* Takes `result`, where NULL counts as out of memory. */
es_status es_call_gives(es_call *call, cJSON *result);

/* What is on screen now. */
es_status es_describe_view(es_call *call);

#endif
