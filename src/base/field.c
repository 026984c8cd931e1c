#include "base/field.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/text/utf8.h"
#include "base/units.h"
#include "earthshine/types.h"

static const char spaces[] = " \t\r\n", separators[] = " \t\r\n,;+";

const char *es_field_name(const es_field *field) {
    return field->alias ? field->alias : field->key;
}

const char *es_field_choice(const es_field *field, int index, char text[ES_FIELD_TEXT]) {
    const char *choice = index < 0 ? NULL : field->choices;
    for (; choice && index > 0; index--) {
        choice = strchr(choice, '|');
        if (choice) choice++;
    }
    if (!choice) return NULL;
    es_format(text, ES_FIELD_TEXT, "%.*s", (int)strcspn(choice, "|"), choice);
    return text;
}

bool es_is_word(const char *text, const char *word) {
    text += strspn(text, spaces);
    if (!word || strncasecmp(text, word, strlen(word)) != 0) return false;
    text += strlen(word);
    return text[strspn(text, spaces)] == '\0';
}

static bool is_any_word(const char *text, const char *words) {
    char word[ES_FIELD_TEXT];
    for (int i = 0; es_field_choice(&(es_field){.choices = words}, i, word); i++)
        if (es_is_word(text, word)) return true;
    return false;
}

/* What a number typed with `suffix` is multiplied by to give `unit`, or 0 if the two do not go together. */
static double suffix_factor(const char *unit, const char *suffix) {
    static const struct {
        const char *unit, *suffixes;
        double factor;
    } spellings[] = {{"deg", "\u00b0|degree|degrees", 1},
                     {"s", "sec|second|seconds|\"", 1},
                     {"s", "ms", 1e-3},
                     {"s", "min|minute|minutes", 60},
                     {"s", "h|hr|hour|hours", 3600},
                     {"s", "d|day|days", ES_DAY_S},
                     {"s", "y|yr|year|years", ES_YEAR_S},
                     {"deg", "'|\u2032|arcmin", 1 / 60.0},
                     {"m", "km", 1000},
                     {"m", "cm", 0.01},
                     {"m", "au", ES_AU_M},
                     {"m", "ly", ES_LIGHT_YEAR_M},
                     {"m", "pc", ES_PARSEC_M},
                     {"m", "ft|feet", 0.3048},
                     {"mm", "cm", 10},
                     {"mm", "m", 1000},
                     {"mm", "in|inch|inches|\"", 25.4},
                     {"arcsec", "\"|\u2033", 1},
                     {"km", "m", 1e-3}};
    if (es_is_word(suffix, "") || es_is_word(suffix, unit)) return 1;
    if (!unit) return is_any_word(suffix, "x|\u00d7") ? 1 : es_is_word(suffix, "%") ? 0.01 : 0;
    for (int i = 0; i < ES_COUNT(spellings); i++)
        if (strcmp(spellings[i].unit, unit) == 0 && is_any_word(suffix, spellings[i].suffixes))
            return spellings[i].factor;
    return 0;
}

/* "2,8" is 2.8, but "1,600" could be either of two numbers, so it is left to be refused. */
static void mend_decimal_comma(char *text) {
    char *comma = strchr(text, ',');
    if (!comma || strchr(comma + 1, ',') || strchr(text, '.')) return;
    const char *digits = text + strspn(text, " +-");
    if (strspn(comma + 1, "0123456789") != 3 || strncmp(digits, "0,", 2) == 0) *comma = '.';
}

/* A decimal or a fraction, with its unit if the user likes: 15, 1/250, 35mm, 2 h, f/2.8, ISO 800, 50%. */
static bool read_number(const es_field *field, const char *typed, double *value) {
    if (is_any_word(typed, "infinity|inf|\u221e")) {
        *value = INFINITY;
        return true;
    }
    char text[2 * ES_NUMBER_TEXT];
    if (es_format(text, sizeof text, "%s", typed + strspn(typed, spaces)) >= (int)sizeof text) return false;
    mend_decimal_comma(text);
    const char *at = text;
    if (strstr(field->key, "fstop") && tolower((unsigned char)*at) == 'f') at += at[1] == '/' ? 2 : 1;
    if (strstr(field->key, ".iso") && strncasecmp(at, "iso", strlen("iso")) == 0) at += strlen("iso");
    double divisor = 1;
    if (!es_number_scan(&at, value)) return false;
    if (*at == '/') {
        at++;
        if (!es_number_scan(&at, &divisor) || divisor <= 0) return false;
    }
    const double factor = suffix_factor(field->unit, at);
    *value = *value * factor / divisor;
    return factor > 0;
}

static bool in_range(const es_field *field, double value) {
    return value >= field->low && value <= field->high;
}

static bool parse_number(const es_field *field, const char *text, double *value) {
    *value = es_is_word(text, field->word) ? -INFINITY : NAN;
    return isinf(*value) || es_is_word(text, field->blank) ||
           (read_number(field, text, value) && in_range(field, *value));
}

static bool parse_integer(const es_field *field, const char *text, int *value) {
    double number = 0;
    if (!read_number(field, text, &number) || !in_range(field, number) || number != floor(number))
        return false;
    *value = (int)number;
    return true;
}

static bool parse_switch(const char *text, bool *value) {
    *value = is_any_word(text, "on|true|yes|1");
    return *value || is_any_word(text, "off|false|no|0");
}

static bool parse_choice(const es_field *field, const char *text, int *value) {
    char choice[ES_FIELD_TEXT];
    bool on = false;
    if (field->on && parse_switch(text, &on)) text = on ? field->on : "off";
    for (*value = 0; es_field_choice(field, *value, choice); ++*value)
        if (es_is_word(text, choice)) return true;
    *value = -1;
    return es_is_word(text, field->blank);
}

bool es_has_word(const char *list, const char *word) {
    for (size_t length; *(list += strspn(list, separators)); list += length) {
        length = strcspn(list, separators);
        if (length == strlen(word) && strncasecmp(list, word, length) == 0) return true;
    }
    return false;
}

/* Stores them in the field's own order, with commas between. */
static bool parse_words(const es_field *field, const char *text, char list[ES_FIELD_TEXT]) {
    char word[ES_FIELD_TEXT];
    bool on = false;
    if (parse_switch(text, &on) || es_is_word(text, "none")) text = on ? field->on : "";
    for (const char *at = text; *(at += strspn(at, separators)); at += strlen(word)) {
        es_format(word, sizeof word, "%.*s", (int)strcspn(at, separators), at);
        if (!is_any_word(word, field->words)) return false;
    }
    for (int i = 0; es_field_choice(&(es_field){.choices = field->words}, i, word); i++)
        if (es_has_word(text, word)) es_append(list, ES_FIELD_TEXT, ",", "%s", word);
    return true;
}

static bool parse_colour(const es_field *field, const char *text, es_rgb *value) {
    *value = (es_rgb){NAN, NAN, NAN};
    if (es_is_word(text, field->blank)) return true;
    double channels[3];
    int count = 0;
    while (count < 3 && es_number_scan(&text, &channels[count]) && in_range(field, channels[count])) {
        text += strspn(text, spaces);
        if (++count < 3 && *text == ',' && text[1]) text++;
    }
    if (*text || (count != 1 && count != 3)) return false;
    *value = (es_rgb){channels[0], channels[count / 2], channels[count - 1]};
    return true;
}

es_status es_field_parse(const es_field *field, const char *text, void *owner, es_error *error) {
    union {
        double number;
        int integer;
        bool on;
        es_rgb colour;
        char string[ES_FIELD_TEXT];
    } value;
    memset(&value, 0, sizeof value);
    bool accepted = false;
    switch (field->type) {
    case ES_FIELD_NUMBER: accepted = parse_number(field, text, &value.number); break;
    case ES_FIELD_INTEGER: accepted = parse_integer(field, text, &value.integer); break;
    case ES_FIELD_SWITCH: accepted = parse_switch(text, &value.on); break;
    case ES_FIELD_CHOICE: accepted = parse_choice(field, text, &value.integer); break;
    case ES_FIELD_COLOUR: accepted = parse_colour(field, text, &value.colour); break;
    case ES_FIELD_STRING:
        if (field->scope != ES_SCOPE_HOST && text[es_utf8_span(text)])
            return es_fail(error, ES_BAD_INPUT, "%s: this is not UTF-8 text; save or type it as UTF-8",
                           field->key);
        accepted = field->words ? parse_words(field, text, value.string)
                                : es_format(value.string, sizeof value.string, "%s", text) < (int)field->size;
        break;
    }
    if (!accepted) return es_field_refuse(field, text, error);
    memcpy((char *)owner + field->offset, &value, field->size);
    return ES_OK;
}

static const char *number_text(const es_field *field, double value, char text[ES_NUMBER_TEXT]) {
    if (isnan(value) && field->blank) return field->blank;
    if (value == -INFINITY && field->word) return field->word;
    return isinf(value) ? "infinity" : es_number_text(value, text);
}

static void print_colour(const es_field *field, es_rgb colour, char text[ES_FIELD_TEXT]) {
    char r[ES_NUMBER_TEXT], g[ES_NUMBER_TEXT], b[ES_NUMBER_TEXT];
    if (isnan(colour.r) && field->blank) {
        es_format(text, ES_FIELD_TEXT, "%s", field->blank);
        return;
    }
    es_format(text, ES_FIELD_TEXT, "%s,%s,%s", es_number_text(colour.r, r), es_number_text(colour.g, g),
              es_number_text(colour.b, b));
}

char *es_field_print(const es_field *field, const void *owner, char text[ES_FIELD_TEXT]) {
    const void *member = (const char *)owner + field->offset;
    char number[ES_NUMBER_TEXT];
    const char *word = "";
    switch (field->type) {
    case ES_FIELD_NUMBER: word = number_text(field, *(const double *)member, number); break;
    case ES_FIELD_INTEGER: word = es_number_text(*(const int *)member, number); break;
    case ES_FIELD_SWITCH: word = *(const bool *)member ? "on" : "off"; break;
    case ES_FIELD_CHOICE:
        if (es_field_choice(field, *(const int *)member, text)) return text;
        word = field->blank ? field->blank : "";
        break;
    case ES_FIELD_COLOUR: print_colour(field, *(const es_rgb *)member, text); return text;
    case ES_FIELD_STRING: word = member; break;
    }
    es_format(text, ES_FIELD_TEXT, "%s", word);
    return text;
}

static void describe_range(const es_field *field, const char *what, char text[ES_FIELD_TEXT]) {
    char low[ES_NUMBER_TEXT], high[ES_NUMBER_TEXT];
    es_format(text, ES_FIELD_TEXT, "%s from %s to %s", what, number_text(field, field->low, low),
              number_text(field, field->high, high));
    if (field->unit) es_append(text, ES_FIELD_TEXT, " ", "%s", field->unit);
}

char *es_field_accepts(const es_field *field, char text[ES_FIELD_TEXT]) {
    char choice[ES_FIELD_TEXT];
    text[0] = '\0';
    switch (field->type) {
    case ES_FIELD_NUMBER: describe_range(field, "a number", text); break;
    case ES_FIELD_INTEGER: describe_range(field, "a whole number", text); break;
    case ES_FIELD_COLOUR: describe_range(field, "R,G,B or one grey, each", text); break;
    case ES_FIELD_SWITCH: es_append(text, ES_FIELD_TEXT, "", "on or off"); break;
    case ES_FIELD_CHOICE:
        for (int i = 0; es_field_choice(field, i, choice); i++)
            es_append(text, ES_FIELD_TEXT, ", ", "%s", choice);
        break;
    case ES_FIELD_STRING:
        for (int i = 0; es_field_choice(&(es_field){.choices = field->words}, i, choice); i++)
            es_append(text, ES_FIELD_TEXT, ", ", "%s%s", i ? "" : "off, or any of ", choice);
        if (!field->words)
            es_format(text, ES_FIELD_TEXT, "%s, in up to %zu bytes", field->choices ? field->choices : "text",
                      field->size - 1);
        break;
    }
    if (field->word) es_append(text, ES_FIELD_TEXT, ", ", "%s", field->word);
    if (field->blank) es_append(text, ES_FIELD_TEXT, ", or ", "%s", field->blank);
    return text;
}

es_status es_field_refuse(const es_field *field, const char *text, es_error *error) {
    char accepted[ES_FIELD_TEXT], name[ES_FIELD_TEXT];
    const char *last = strrchr(field->key, '.');
    const bool has_both = field->alias && strcmp(field->alias, last ? last + 1 : field->key) != 0;
    es_format(name, sizeof name, has_both ? "%s (%s)" : "%s", field->key, field->alias);
    return es_fail(error, ES_BAD_INPUT, "%s: \"%.80s\" is not accepted; give %s", name, text,
                   es_field_accepts(field, accepted));
}
