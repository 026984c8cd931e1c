/* The frame that every command stands in. apps/cli/commands/NAME.c defines `const command NAME_command`. */
#ifndef ES_CLI_COMMAND_H
#define ES_CLI_COMMAND_H

#include <cjson/cJSON.h>

#include "earthshine/fields.h"

/* One run of a command: its parsed arguments, and what has been opened for it. */
typedef struct invocation invocation;

/* A flag that belongs to one command. It hides a field of the same name. */
typedef struct command_option {
    const char *name;
    char letter; /* or 0 */
    /* What help calls its value; NULL if it takes none. "FILE..." marks an input, but for "output". */
    const char *value;
    const char *help;
} command_option;

typedef struct command {
    const char *name;
    const char *summary; /* one line */
    const char *usage;   /* what follows the name, such as "NAME --site SITE [--time TIME]" */
    const char *details; /* more help, such as examples; or NULL */
    bool takes_operand;
    const char *operand_field; /* the field that the operand sets; or NULL */
    /* The fields it takes as flags, by key, alias or group: "site time zone air". "*" is all of them.
     * --data, --json and --help are always there. */
    const char *fields;
    const command_option *options; /* ended by {0}; or NULL */
    /* The frame prints a failure's message, and exits with 2 for ES_BAD_INPUT and 1 for the rest. */
    es_status (*run)(invocation *call, es_error *error);
} command;

/* The words that are not flags, joined by spaces; NULL if there are none. */
const char *invocation_operand(const invocation *call);
/* The last text given for an option or a field, by any of its names: "" for an option with no value, and
 * NULL if it was not given. */
const char *invocation_text(const invocation *call, const char *name);
/* An option, read as a field like `like` is. These three leave `*value` alone if it was not given. */
es_status invocation_value(const invocation *call, es_field_info like, double *value, es_error *error);
es_status invocation_number(const invocation *call, const char *name, double low, double high, double *value,
                            es_error *error);
es_status invocation_integer(const invocation *call, const char *name, int low, int high, int *value,
                             es_error *error);
bool invocation_wants_json(const invocation *call);
/* The flags that are a view's fields, in their order. */
const es_setting *invocation_fields(const invocation *call, int *count);

/* ES_BAD_INPUT if the path is, by any name, a file that this run reads. The frame asks it of -o and stdout;
 * a command asks it of each name that it derives from -o. */
es_status invocation_may_write(const invocation *call, const char *path, es_error *error);
/* A digest of the contents of the files that host fields name, and of the data pack. It leaves out pipes. */
uint32_t invocation_inputs_digest(const invocation *call);

/* These open on first use, and the frame closes them. The world has the files that host fields name. */
es_status invocation_world(invocation *call, const es_world **world, es_error *error);
/* --preset or --picture, changed by the flags, with the user's files. Its clock is paused. */
es_status invocation_view(invocation *call, es_view **view, es_error *error);
/* The same afresh, changed by more settings after the flags. */
es_status invocation_view_with(invocation *call, const es_setting *more, int count, es_view **view,
                               es_error *error);
/* The same on level ground, unless the flags give a terrain or a picture. */
es_status invocation_level_view(invocation *call, es_view **view, es_error *error);
/* Makes a GL context current. */
es_status invocation_graphics(invocation *call, es_error *error);

/* The link or JSON of an option that takes a picture as --picture does, for the caller to free. NULL if it
 * was not given. */
es_status invocation_picture(const invocation *call, const char *name, char **text, es_error *error);

/* Prints a result to stdout, and deletes it. With --json that is one JSON value. Otherwise an object is rows
 * of key and value, and a list of objects is a table. NULL counts as out of memory. */
es_status invocation_print(const invocation *call, cJSON *result, es_error *error);
/* Prints es_view_notes to stderr. */
void print_notes(const es_view *view);

#endif
