/* The frame that every command stands in. apps/cli/commands/NAME.c defines `const command NAME_command`. */
#ifndef ES_CLI_COMMAND_H
#define ES_CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

#include <cjson/cJSON.h>

#include "earthshine/status.h"

typedef struct es_world es_world;
typedef struct es_settings es_settings;
typedef struct es_observatory es_observatory;

/* One run of a command: its parsed arguments, and the world once it is asked for. */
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
/* An option as a number in a range. `*value` is left alone if it was not given. */
es_status invocation_number(const invocation *call, const char *name, double low, double high, double *value,
                            es_error *error);
es_status invocation_integer(const invocation *call, const char *name, int low, int high, int *value,
                             es_error *error);
bool invocation_wants_json(const invocation *call);

/* ES_BAD_INPUT if the path is, by any name, a file that this run reads. The frame asks it of -o and stdout;
 * a command asks it of each name that it derives from -o. */
es_status invocation_may_write(const invocation *call, const char *path, es_error *error);
/* A digest of the contents of the files that host fields name, and of the data pack. */
uint32_t invocation_inputs_digest(const invocation *call);

/* Opens the pack and the world on first use, with the files that host fields name. The frame closes them. */
es_status invocation_world(invocation *call, const es_world **world, es_error *error);
/* The flags solved against the world: `--site` and `--time` have become numbers and an instant. */
es_status invocation_settings(invocation *call, es_settings **settings, es_error *error);
/* The same, ready to give poses. */
es_status invocation_observatory(invocation *call, const es_observatory **observatory, es_error *error);

/* A link, a picture's JSON file or an image with a link inside, solved with this run's viewer fields and
 * files. `name` is the flag's, for messages. */
es_status invocation_picture(invocation *call, const char *name, const char *source,
                             es_observatory *observatory, es_error *error);
/* The flags with no world, which is enough for the lens and the viewer's fields. */
es_status invocation_lens(invocation *call, const es_settings **settings, es_error *error);

/* Prints a result to stdout, and deletes it. With --json that is one JSON value. Otherwise an object is rows
 * of key and value, and a list of objects is a table. NULL counts as out of memory. */
es_status invocation_print(const invocation *call, cJSON *result, es_error *error);

#endif
