/* Inside an invocation, for the files of the command frame. */
#ifndef ES_CLI_INVOCATION_H
#define ES_CLI_INVOCATION_H

#include <stdio.h>

#include "command.h"
#include "earthshine/headless.h"

typedef struct given_flag {
    const command_option *option; /* one of these two is NULL */
    const es_field_info *field;
    const char *text;
} given_flag;

struct invocation {
    const command *command;
    given_flag *flags;
    es_setting *settings;
    int flag_count, setting_count;
    char *operand;
    char *picture;             /* that the view starts from, or NULL */
    struct input_file *inputs; /* a list */

    es_host *host;
    es_world *world;
    es_view *view;
    es_headless *graphics;
};

extern const command *const all_commands[]; /* ended by NULL */
const es_field_info *all_fields(void);      /* ended by one with no key */

/* By any of its names; NULL if there is none. */
const es_field_info *field_named(const char *name);
/* The alias, or the key where there is none. */
const char *field_name(const es_field_info *field);

/* --json and --help, and --preset and --picture for commands that take every field. Ended by {0}. */
const command_option *frame_options(const command *chosen);
bool command_has_option(const command *chosen, const char *name);
bool command_takes_field(const command *chosen, const es_field_info *field);

/* `arguments` begin with the command's name. */
es_status invocation_parse(invocation *call, int count, char **arguments, es_error *error);
es_status invocation_list_inputs(invocation *call, es_error *error);
void invocation_forget_inputs(invocation *call);
void invocation_release(invocation *call);

/* These give each flag and its help to `print`. */
typedef void entry_printer(const char *flag, const char *help);
void describe_options(const command_option *options, entry_printer *print);
void describe_field(const es_field_info *field, entry_printer *print);

void print_program_help(FILE *out, const command *const *commands);
void print_command_help(const command *chosen);

#endif
