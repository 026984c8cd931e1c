/* Prints the table of commands as TypeScript, for the page. */
#include <stdio.h>

#include "api/commands/command.h"
#include "api/commands/types.h"

static void print_help(const char *indent, const char *help) {
    if (help) printf("%s/** %s */\n", indent, help);
}

static void print_type(const es_type *type) {
    print_help("", type->help);
    if (!type->members) {
        printf("export type %s = %s;\n\n", type->name, type->base);
        return;
    }
    printf("export interface %s%s%s {\n", type->name, type->base ? " extends " : "",
           type->base ? type->base : "");
    for (const es_member *member = type->members; member->name; member++) {
        print_help("  ", member->help);
        printf("  %s: %s;\n", member->name, member->type);
    }
    puts("}\n");
}

static void print_argument(const es_argument *argument) {
    static const char *const types[] = {"number", "number", "boolean", "", "string", "string"};
    const es_field field = es_argument_field(argument);
    char choice[ES_FIELD_TEXT];
    print_help("      ", field.help);
    printf("      %s%s: %s", field.key, argument->required ? "" : "?",
           argument->type ? argument->type : types[field.type]);
    for (int i = 0; field.type == ES_FIELD_CHOICE && es_field_choice(&field, i, choice); i++)
        printf("%s\"%s\"", i ? " | " : "", choice);
    puts(";");
}

static void print_command(const es_command *command) {
    const int count = es_argument_count(command);
    print_help("  ", command->description);
    printf("  %s: {\n    arguments: %s\n", command->name, count ? "{" : "Record<string, never>;");
    for (int i = 0; i < count; i++) print_argument(&command->arguments[i]);
    printf("%s    result: %s;\n  };\n", count ? "    };\n" : "", command->result ? command->result : "null");
}

int main(void) {
    puts("// Written by tools/command_types.c from src/api/commands. Do not edit.\n");
    for (const es_type *type = es_types; type->name; type++) print_type(type);
    puts("export interface Commands {");
    const es_command *command = NULL;
    for (int index = 0; (command = es_command_at(ES_CALLER_HOST, index)); index++) print_command(command);
    puts("}");
    return fflush(stdout) != 0 || ferror(stdout);
}
