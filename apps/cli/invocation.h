/* Inside an invocation, for the files of the command frame. */
#ifndef ES_CLI_INVOCATION_H
#define ES_CLI_INVOCATION_H

#include <stdio.h>

#include "base/json.h"
#include "command.h"
#include "earthshine/native.h"
#include "rig/solve.h"

typedef struct given_flag {
    const command_option *option; /* one of these two is NULL */
    const es_field *field;
    const char *text;
} given_flag;

struct invocation {
    const command *command;
    given_flag *flags;
    int flag_count;
    char *operand;
    es_request request;
    struct input_file *inputs; /* a list */

    bool solved;
    es_host *host;
    es_world *world;
    es_view *files; /* holds the skyboxes, the .cube table and the heights */
    es_observatory observatory;
};

/* --json and --help, and --preset and --picture for commands that take every field. Ended by {0}. */
const command_option *frame_options(const command *chosen);
bool command_takes_field(const command *chosen, const es_field *field);

/* `arguments` begin with the command's name. */
es_status invocation_parse(invocation *call, int count, char **arguments, es_error *error);
es_status invocation_list_inputs(invocation *call, es_error *error);
void invocation_forget_inputs(invocation *call);
void invocation_release(invocation *call);

extern const command *const all_commands[]; /* ended by NULL */

/* These give each flag and its help to `print`. */
typedef void entry_printer(const char *flag, const char *help);
void describe_options(const command_option *options, entry_printer *print);
void describe_field(const es_field *field, entry_printer *print);

void print_program_help(FILE *out, const command *const *commands);
void print_command_help(const command *chosen);

#endif
