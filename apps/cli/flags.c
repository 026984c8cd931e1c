/* A command's flags, from its own options and the field table. */
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "invocation.h"

enum {
    MOST_OPTIONS = 64,
    MOST_FIELDS = 512,
    MOST_FLAGS = MOST_OPTIONS + 2 * MOST_FIELDS,
    FIRST_CODE = 256,
    OPERAND = 1
};

typedef struct flag_table {
    struct option longs[MOST_FLAGS + 1];
    given_flag meanings[MOST_FLAGS];
    char letters[2 * MOST_OPTIONS + 3];
    int count;
} flag_table;

const es_field_info *all_fields(void) {
    static es_field_info fields[MOST_FIELDS + 1];
    for (int index = 0; index < MOST_FIELDS && !fields[index].size; index++) {
        fields[index].size = sizeof *fields;
        if (!es_field_at(index, &fields[index])) break;
    }
    return fields;
}

static const es_field_info *field_at(int index) {
    return index < 0 ? NULL : all_fields() + index;
}

const es_field_info *field_named(const char *name) {
    return field_at(es_field_index(name));
}

const char *field_name(const es_field_info *field) {
    return field->alias ? field->alias : field->key;
}

const command_option *frame_options(const command *chosen) {
    static const command_option options[] = {
        {"preset", 0, "ID", "Start from an included picture; `earthshine presets` lists them"},
        {"picture", 0, "FILE_OR_LINK",
         "Start from a link, a picture's JSON, or an image that Earthshine wrote"},
        {"json", 0, NULL, "Print the result as one JSON value"},
        {"help", 'h', NULL, "Show this help"},
        {0}};
    return chosen->fields && strcmp(chosen->fields, "*") == 0 ? options : options + 2;
}

bool command_has_option(const command *chosen, const char *name) {
    for (const command_option *option = chosen->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0) return true;
    return false;
}

bool command_takes_field(const command *chosen, const es_field_info *field) {
    const char *groups = chosen->fields ? chosen->fields : "";
    if (strcmp(groups, "*") == 0 || strcmp(field->key, "data") == 0) return true;
    if (strcmp(field->key, "satellites") == 0) return command_takes_field(chosen, field_named("orbits_file"));
    /* Any command that takes the user's own heights or orbits may have them from a service. */
    if (strcmp(field->key, "tiles") == 0 && command_takes_field(chosen, field_named("dem"))) return true;
    if (strcmp(field->key, "online") == 0 && (command_takes_field(chosen, field_named("dem")) ||
                                              command_takes_field(chosen, field_named("orbits_file"))))
        return true;
    for (const char *at = groups; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (strncmp(field->key, at, length) == 0 && strchr(".", field->key[length])) return true;
        if (field->alias && strncmp(field->alias, at, length) == 0 && !field->alias[length]) return true;
        at += length;
    }
    return false;
}

static void add_flag(flag_table *table, const char *name, given_flag meaning) {
    for (int i = 0; i < table->count; i++)
        if (strcmp(table->longs[i].name, name) == 0) return;
    const int value = meaning.field && meaning.field->takes_on ? optional_argument
                      : meaning.field || meaning.option->value ? required_argument
                                                               : no_argument;
    const char letter = meaning.option ? meaning.option->letter : '\0';
    if (letter) snprintf(table->letters + strlen(table->letters), 3, "%c%s", letter, value ? ":" : "");
    table->meanings[table->count] = meaning;
    table->longs[table->count] =
        (struct option){name, value, NULL, letter ? letter : FIRST_CODE + table->count};
    table->count++;
}

static void list_flags(const command *chosen, flag_table *table) {
    snprintf(table->letters, sizeof table->letters, "-:");
    for (const command_option *option = chosen->options; option && option->name; option++)
        add_flag(table, option->name, (given_flag){.option = option});
    for (const command_option *option = frame_options(chosen); option->name; option++)
        add_flag(table, option->name, (given_flag){.option = option});
    for (const es_field_info *field = all_fields(); field->key; field++) {
        if (!command_takes_field(chosen, field)) continue;
        add_flag(table, field->key, (given_flag){.field = field});
        if (field->alias) add_flag(table, field->alias, (given_flag){.field = field});
    }
}

/* `typed` is a whole argument, such as "--shuter=1". */
static es_status refuse_flag(const command *chosen, const char *typed, es_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    const es_field_info *near = field_at(es_field_suggest(name + strspn(name, "-")));
    if (near && command_takes_field(chosen, near))
        return es_fail(error, ES_BAD_INPUT, "%s is no flag of `%s`; did you mean --%s?", name, chosen->name,
                       field_name(near));
    return es_fail(error, ES_BAD_INPUT, "%s is no flag of `%s`; `earthshine %s --help` lists them", name,
                   chosen->name, chosen->name);
}

/* getopt_long takes any unique start of a name, which a flag added later could make ambiguous. */
static bool is_spelt_out(const char *typed, const char *name) {
    return typed[1] != '-' || strcspn(typed + 2, "=") == strlen(name);
}

/* A switch alone means on. It takes the next word too, unless that is a flag or could be the operand. */
static const char *switch_value(const invocation *call, const es_field_info *field, const char *next) {
    if (!next || next[0] == '-') return "on";
    if (call->command->takes_operand && es_check_field(field->key, next, NULL) != ES_OK) return "on";
    optind++;
    return next;
}

static es_status add_operand(invocation *call, const char *word, es_error *error) {
    if (!call->command->takes_operand)
        return es_fail(error, ES_BAD_INPUT,
                       "`%s` does not expect \"%.80s\"; put a value with spaces in quotes",
                       call->command->name, word);
    char *joined = NULL;
    if (asprintf(&joined, "%s%s%s", call->operand ? call->operand : "", call->operand ? " " : "", word) < 0)
        return es_out_of_memory(error);
    free(call->operand);
    call->operand = joined;
    return ES_OK;
}

static es_status add_given(invocation *call, given_flag flag, es_error *error) {
    const char *extension = strrchr(flag.text, '.');
    const bool is_path = strchr(flag.text, '/') || strcmp(flag.text, "-") == 0 ||
                         (extension && strcasecmp(extension, ".cube") == 0);
    if (flag.field == field_named("curve") && is_path) flag.field = field_named("cube");
    call->flags[call->flag_count++] = flag;
    if (!flag.field) return ES_OK;
    if (flag.field->scope != ES_SCOPE_HOST)
        call->settings[call->setting_count++] = (es_setting){flag.field->key, flag.text};
    return es_check_field(flag.field->key, flag.text, error);
}

/* A southern latitude or declination looks like a flag. */
static bool is_negative_number(const char *typed) {
    return typed && typed[0] == '-' && isdigit((unsigned char)typed[1 + (typed[1] == '.')]);
}

static es_status give_operand_to_field(invocation *call, es_error *error) {
    const char *key = call->command->operand_field;
    if (!key || !call->operand) return ES_OK;
    if (invocation_text(call, key))
        return es_fail(error, ES_BAD_INPUT, "%s: it is given twice; leave out --%s or \"%.80s\"", key, key,
                       call->operand);
    return add_given(call, (given_flag){.field = field_named(key), .text = call->operand}, error);
}

static es_status read_flags(invocation *call, const flag_table *table, int count, char **arguments,
                            es_error *error) {
    for (;;) {
        const char *typed = arguments[optind];
        if (call->command->takes_operand && is_negative_number(typed)) {
            ES_TRY(add_operand(call, arguments[optind++], error));
            continue;
        }
        const int code = getopt_long(count, arguments, table->letters, table->longs, NULL);
        if (code == -1) break;
        if (code == OPERAND) {
            ES_TRY(add_operand(call, optarg, error));
            continue;
        }
        if (code == ':') return es_fail(error, ES_BAD_INPUT, "%s needs a value", typed);
        int index = 0;
        while (index < table->count && table->longs[index].val != code) index++;
        if (index == table->count || !is_spelt_out(typed, table->longs[index].name))
            return refuse_flag(call->command, typed, error);
        given_flag flag = table->meanings[index];
        flag.text = optarg ? optarg : flag.field ? switch_value(call, flag.field, arguments[optind]) : "";
        ES_TRY(add_given(call, flag, error));
    }
    for (; optind < count; optind++) ES_TRY(add_operand(call, arguments[optind], error));
    return give_operand_to_field(call, error);
}

es_status invocation_parse(invocation *call, int count, char **arguments, es_error *error) {
    size_t letters = 0;
    for (int i = 0; i < count; i++) letters += strlen(arguments[i]) + 1;
    call->flags = calloc(letters + 1, sizeof *call->flags);
    call->settings = calloc(letters + 1, sizeof *call->settings);
    flag_table *table = calloc(1, sizeof *table);
    es_status status = table && call->flags && call->settings ? ES_OK : es_out_of_memory(error);
    if (status == ES_OK) {
        list_flags(call->command, table);
        status = read_flags(call, table, count, arguments, error);
    }
    free(table);
    return status;
}

const char *invocation_operand(const invocation *call) {
    return call->command->operand_field ? NULL : call->operand;
}

const char *invocation_text(const invocation *call, const char *name) {
    const es_field_info *field = command_has_option(call->command, name) ? NULL : field_named(name);
    for (const given_flag *flag = call->flags + call->flag_count; flag-- > call->flags;)
        if (flag->option ? strcmp(flag->option->name, name) == 0 : flag->field == field) return flag->text;
    return NULL;
}

es_status invocation_value(const invocation *call, es_field_info like, double *value, es_error *error) {
    const char *text = invocation_text(call, like.key);
    like.size = sizeof like;
    return text ? es_read_value(&like, text, value, error) : ES_OK;
}

es_status invocation_number(const invocation *call, const char *name, double low, double high, double *value,
                            es_error *error) {
    const es_field_info like = {.key = name, .type = ES_FIELD_NUMBER, .low = low, .high = high};
    return invocation_value(call, like, value, error);
}

es_status invocation_integer(const invocation *call, const char *name, int low, int high, int *value,
                             es_error *error) {
    const es_field_info like = {.key = name, .type = ES_FIELD_INTEGER, .low = low, .high = high};
    double read = *value;
    ES_TRY(invocation_value(call, like, &read, error));
    *value = (int)read;
    return ES_OK;
}

const es_setting *invocation_fields(const invocation *call, int *count) {
    *count = call->setting_count;
    return call->settings;
}

bool invocation_wants_json(const invocation *call) {
    return invocation_text(call, "json") != NULL;
}
