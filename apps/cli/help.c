#include <string.h>

#include "invocation.h"

enum { FLAG_COLUMN = 28, LINE_WIDTH = 110 };

void print_program_help(FILE *out, const command *const *commands) {
    fputs("Earthshine, a planetarium that you photograph.\n\nUsage: earthshine COMMAND [FLAGS]\n\n", out);
    for (; *commands; commands++) fprintf(out, "  %-11s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\n`earthshine COMMAND --help` lists a command's flags. Try:\n"
          "  earthshine render --preset blue-marble -o earth.png\n",
          out);
}

static void print_entry(const char *flag, const char *help) {
    int column = printf("  %s", flag);
    for (const char *word = help; *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        if ((word == help && column >= FLAG_COLUMN) || column + length >= LINE_WIDTH)
            column = printf("\n") - 1;
        column += printf("%*s%.*s", column < FLAG_COLUMN ? FLAG_COLUMN + 1 - column : 1, "", length, word);
        word += length;
    }
    putchar('\n');
}

void describe_options(const command_option *options, entry_printer *print) {
    for (const command_option *option = options; option && option->name; option++) {
        char flag[ES_FIELD_TEXT];
        const char letter[] = {'-', option->letter, ',', ' ', '\0'};
        snprintf(flag, sizeof flag, "%s--%s %s", option->letter ? letter : "", option->name,
                 option->value ? option->value : "");
        print(flag, option->help);
    }
}

void describe_field(const es_field_info *field, entry_printer *print) {
    char flag[ES_FIELD_TEXT], help[2 * ES_FIELD_TEXT];
    snprintf(flag, sizeof flag, "--%s", field_name(field));
    const bool has_default = field->initial && field->initial[0];
    snprintf(help, sizeof help, "%s. Takes %s%s%s%s%s.", field->help, field->accepts,
             has_default ? "; default " : "", has_default ? field->initial : "",
             field->alias ? ". Also --" : "", field->alias ? field->key : "");
    print(flag, help);
}

void print_command_help(const command *chosen) {
    static const char *const headings[] = {"The picture", "The viewer", "Files"};
    printf("%s\n\nUsage: earthshine %s %s\n\n", chosen->summary, chosen->name,
           chosen->usage ? chosen->usage : "");
    if (chosen->details)
        printf("%s%s\n", chosen->details, chosen->details[strlen(chosen->details) - 1] == '\n' ? "" : "\n");
    describe_options(chosen->options, print_entry);
    describe_options(frame_options(chosen), print_entry);
    for (int scope = 0; scope < ES_COUNT(headings); scope++) {
        bool headed = false;
        for (const es_field_info *field = all_fields(); field->key; field++) {
            if ((int)field->scope != scope || !command_takes_field(chosen, field) ||
                command_has_option(chosen, field_name(field)))
                continue;
            if (!headed) printf("\n%s:\n", headings[scope]);
            headed = true;
            describe_field(field, print_entry);
        }
    }
}
