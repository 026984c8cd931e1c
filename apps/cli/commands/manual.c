/* The man page and the shell completion, from the commands and the field table. */
#include <string.h>

#include "invocation.h"

/* ---- The man page. ---- */

/* As roff text, in which no line can be taken for a request. */
static void print_roff(const char *text) {
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && strchr(".'", *at)) fputs("\\&", stdout);
        const char *escape = *at == '-'    ? "\\-"
                             : *at == '\\' ? "\\e"
                             : *at == '\'' ? "\\(aq"
                             : *at == '`'  ? "\\(ga"
                                           : NULL;
        escape ? fputs(escape, stdout) : putchar(*at);
    }
    if (!*text || text[strlen(text) - 1] != '\n') putchar('\n');
}

static void print_item(const char *flag, const char *help) {
    fputs(".TP\n\\fB", stdout);
    print_roff(flag);
    fputs("\\fR", stdout);
    print_roff(help);
}

static void print_command_page(const command *chosen) {
    char line[ES_FIELD_TEXT];
    snprintf(line, sizeof line, "%s %s", chosen->name, chosen->usage ? chosen->usage : "");
    puts(".SS");
    print_roff(line);
    print_roff(chosen->summary);
    if (chosen->details) {
        puts(".PP\n.nf");
        print_roff(chosen->details);
        puts(".fi");
    }
    describe_options(chosen->options, print_item);
    if (!chosen->fields || !*chosen->fields) return;
    puts(".PP\nIt takes these fields:");
    print_roff(strcmp(chosen->fields, "*") == 0 ? "all of them" : chosen->fields);
}

static void print_man_page(void) {
    static const char *const HEADINGS[] = {"FIELDS OF THE PICTURE", "FIELDS OF THE VIEWER",
                                           "FILES THAT YOU GIVE"};
    puts(".TH EARTHSHINE 1 \"\" \"earthshine " EARTHSHINE_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nearthshine \\- a planetarium that you photograph\n"
         ".SH SYNOPSIS\n.B earthshine\n.I COMMAND\n.RI [ FLAGS ]\n"
         ".SH DESCRIPTION\nTakes pictures of the sky and of other worlds with a physical camera, and says "
         "where "
         "things are and when. A field is one setting, given as a flag; a later flag overrides an earlier "
         "one. "
         "Results go to standard output and warnings to standard error.\n.SH OPTIONS");
    describe_options(frame_options(&(command){.fields = "*"}), print_item);
    puts(".SH COMMANDS");
    for (const command *const *known = all_commands; *known; known++) print_command_page(*known);
    for (int scope = 0; scope < ES_COUNT(HEADINGS); scope++) {
        printf(".SH %s\n", HEADINGS[scope]);
        for (const es_field_info *field = all_fields(); field->key; field++)
            if ((int)field->scope == scope) describe_field(field, print_item);
    }
    puts(".SH ENVIRONMENT\n.TP\n.B EARTHSHINE_DATA\nThe folder of the data pack.\n"
         ".SH EXIT STATUS\n0 for success, 2 for bad input and 1 for any other failure.\n"
         ".SH SEE ALSO\nThe manual under\n.IR share/doc/earthshine .");
}

/* ---- The completion, for bash. ---- */

static void print_flags(const command_option *options) {
    for (const command_option *option = options; option && option->name; option++)
        printf(" --%s", option->name);
}

static void print_command_flags(const command *chosen) {
    printf("    %s) flags='", chosen->name);
    print_flags(chosen->options);
    print_flags(frame_options(chosen));
    for (const es_field_info *field = all_fields(); field->key; field++) {
        if (!command_takes_field(chosen, field)) continue;
        printf(" --%s", field->key);
        if (field->alias) printf(" --%s", field->alias);
    }
    puts("' ;;");
}

static void print_field_values(const es_field_info *field) {
    const bool listed = field->type == ES_FIELD_CHOICE;
    if (!listed && field->type != ES_FIELD_SWITCH) return;
    printf("    --%s | --%s) words='%s", field->key, field_name(field), listed ? "" : "on off");
    if (listed) putchar(' ');
    for (const char *at = listed ? field->choices : ""; *at; at++) putchar(*at == '|' ? ' ' : *at);
    printf(" %s' ;;\n", field->blank ? field->blank : "");
}

static void print_completion(void) {
    fputs("# Completion for earthshine, written by `earthshine manual --completion`.\n_earthshine() {\n"
          "    local typed=${COMP_WORDS[COMP_CWORD]} flags='' words=''\n    case ${COMP_WORDS[1]} in\n",
          stdout);
    for (const command *const *known = all_commands; *known; known++) print_command_flags(*known);
    fputs("    esac\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n    --preset) words='", stdout);
    char id[ES_PRESET_ID_TEXT];
    for (int index = 0; es_preset_id(index, id); index++) printf(" %s", id);
    puts("' ;;");
    for (const es_field_info *field = all_fields(); field->key; field++) print_field_values(field);
    fputs(
        "    esac\n    [[ $typed != -* ]] || words=$flags\n    ((COMP_CWORD > 1)) || words='--help --version",
        stdout);
    for (const command *const *known = all_commands; *known; known++) printf(" %s", (*known)->name);
    puts("'\n    # shellcheck disable=SC2207 # the words hold no spaces\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))\n}\ncomplete -o default -F _earthshine "
         "earthshine");
}

static es_status run(invocation *call, es_error *error) {
    (void)error;
    (invocation_text(call, "completion") ? print_completion : print_man_page)();
    return ES_OK;
}

const command manual_command = {
    .name = "manual",
    .summary = "Prints the man page, or the shell completion",
    .usage = "[--completion]",
    .details = "earthshine manual | man -l -\nsource <(earthshine manual --completion)",
    .fields = "",
    .options = (const command_option[]){{"completion", 0, NULL, "Print the completion for bash"}, {0}},
    .run = run,
};
