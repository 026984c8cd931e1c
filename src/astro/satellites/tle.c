/* Two-line elements. Columns count from 1, as in CelesTrak's description of the format. */
#include <string.h>

#include "astro/satellites/formats.h"
#include "base/number.h"
#include "base/typed.h"
#include "time/calendar.h"

enum { COLUMNS = 69, LINE_TEXT = 160 };

typedef struct card {
    char text[LINE_TEXT];
} card;

/* Where each of a line's words ends. A launch's, which may be missing, is aligned to the left instead. */
static const int WORD_ENDS[2][9] = {{1, 8, 17, 32, 43, 52, 61, 63, 69}, {1, 7, 16, 25, 33, 42, 51, 63, 69}};

/* Web pages and mail close up runs of spaces, so this puts each word back in its columns. */
static card realigned(const card *closed) {
    const bool is_first = closed->text[0] == '1';
    const char *word = closed->text;
    card made = {{0}};
    memset(made.text, ' ', COLUMNS);
    for (int i = 0; i < ES_COUNT(WORD_ENDS[0]); i++) {
        const int end = WORD_ENDS[!is_first][i], room = end - (i ? WORD_ENDS[!is_first][i - 1] : 0);
        int length = (int)strcspn(word, " ");
        const char *point = memchr(word, '.', (size_t)length);
        const bool is_launch = is_first && i == 2;
        if (is_launch && point) continue;
        if (!is_first && i == 7 && point && length > point - word + 9) length = (int)(point - word) + 9;
        if (length > room - is_launch) return *closed;
        memcpy(made.text + (is_launch ? end - room + 1 : end - length), word, (size_t)length);
        word += length + (int)strspn(word + length, " ");
    }
    return made;
}

static card card_of(const char *line) {
    card plain = {{0}};
    int length = 0;
    for (; *line && length < LINE_TEXT - 1; line++) {
        const bool is_hard_space = !strncmp(line, "\u00a0", 2);
        line += is_hard_space;
        const bool is_space = is_hard_space || strchr(" \t\"", *line);
        if (length || !is_space) plain.text[length++] = (char)(is_space ? ' ' : *line);
    }
    while (length && plain.text[length - 1] == ' ') plain.text[--length] = '\0';
    return length < COLUMNS && !strstr(plain.text, "  ") ? realigned(&plain) : plain;
}

/* 1 or 2, and 0 for a name. A line that was cut short is still known by its number. */
static int kind_of(const card *line) {
    const char *text = line->text;
    const char *number = text + 1 + strspn(text + 1, " ");
    const bool has_number =
        *number && (es_is_digit(*number) || (es_is_digit(number[1]) && es_is_digit(number[2])));
    return (text[0] == '1' || text[0] == '2') && text[1] == ' ' && has_number && strchr(text, '.')
               ? text[0] - '0'
               : 0;
}

bool es_is_tle_line(const char *line) {
    const card read = card_of(line);
    return kind_of(&read);
}

static char *cut(const card *line, int first, int last, char text[COLUMNS]) {
    const char *from = line->text + first - 1;
    const int spaces = (int)strspn(from, " "), length = last - first + 1 - spaces;
    es_format(text, COLUMNS, "%.*s", length > 0 ? length : 0, from + spaces);
    return text;
}

/* `lead` is what the format leaves out before it. */
static es_status read_number(const card *line, int first, int last, const char *lead, const char *what,
                             double *value, es_error *error) {
    char text[COLUMNS], whole[2 * COLUMNS];
    es_format(whole, sizeof whole, "%s%.*s", lead, last - first + 1, line->text + first - 1);
    for (char *space = whole; *lead && (space = strchr(space, ' '));) *space = '0';
    if (es_number_parse(whole, value) && !strpbrk(whole, "eE")) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s, in columns %d to %d, is \"%s\" and no number", what, first, last,
                   cut(line, first, last, text));
}

/* Past 99,999 a letter stands for the first two digits, but never I or O. 0 if it is no number. */
static int catalogue_number(const card *line) {
    static const char LEADS[] = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    int number = 0;
    for (int column = 3; column <= 7; column++) {
        const char letter = line->text[column - 1],
                   *digit = strchr(LEADS, letter == ' ' && !number ? '0' : letter);
        if (!letter || !digit || (column > 3 && digit - LEADS > 9)) return 0;
        number = 10 * number + (int)(digit - LEADS);
    }
    return number;
}

static es_status check_line(const card *line, es_error *error) {
    const char *text = line->text;
    const int length = (int)strlen(text);
    if (length < COLUMNS - 1)
        return es_fail(error, ES_BAD_INPUT, "it has %d of the format's %d columns", length, COLUMNS);
    const bool aligned = text[0] == '1'
                             ? text[23] == '.' && text[34] == '.' && text[61] == ' '
                             : text[11] == '.' && text[20] == '.' && text[46] == '.' && text[54] == '.';
    if (!aligned) return es_fail(error, ES_BAD_INPUT, "its figures are not in the format's columns");
    int sum = 0;
    for (int i = 0; i < COLUMNS - 1; i++) sum += es_is_digit(text[i]) ? text[i] - '0' : text[i] == '-';
    if (es_is_digit(text[COLUMNS - 1]) && text[COLUMNS - 1] - '0' != sum % 10)
        return es_fail(error, ES_BAD_INPUT,
                       "its checksum is %c and its digits give %d, so one has been changed",
                       text[COLUMNS - 1], sum % 10);
    return catalogue_number(line) ? ES_OK
                                  : es_fail(error, ES_BAD_INPUT, "columns 3 to 7 are no catalogue number");
}

/* The first launch was in 1957. */
static int full_year(int two_digits) {
    return two_digits + (two_digits < 57 ? 2000 : 1900);
}

static es_status read_first(const card *line, es_given_set *set, es_error *error) {
    const char *text = line->text;
    double year = 0, day = 0, exponent = 0;
    ES_TRY(check_line(line, error));
    ES_TRY(read_number(line, 19, 20, "0", "the year", &year, error));
    ES_TRY(read_number(line, 21, 32, "", "the day", &day, error));
    ES_TRY(read_number(line, 55, 59, text[53] == '-' ? "-0." : "0.", "the drag", &set->drag, error));
    ES_TRY(read_number(line, 61, 61, text[59] == '-' ? "-" : "0", "the drag's exponent", &exponent, error));
    if (day < 1 || day >= 367) return es_fail(error, ES_BAD_INPUT, "a year has no day %.0f", floor(day));
    if (text[62] == '4')
        return es_fail(error, ES_BAD_INPUT, "it is of type 4, SGP4-XP, which is another model");
    set->drag *= pow(10, exponent);
    set->day = es_day_number((es_date){full_year((int)year), 1, 1}, ES_GREGORIAN) + (int)day - 1;
    set->second = (day - floor(day)) * ES_DAY_S;
    if (strspn(text + 9, "0123456789") == 5)
        es_format(set->row.launch, ES_LAUNCH_TEXT, "%d-%.*s",
                  full_year(10 * (text[9] - '0') + text[10] - '0'),
                  (int)fmin(6, (double)strcspn(text + 11, " ")), text + 11);
    return ES_OK;
}

static es_status read_second(const card *line, es_given_set *set, es_error *error) {
    es_mean_orbit *orbit = &set->orbit;
    ES_TRY(check_line(line, error));
    if (catalogue_number(line) != set->row.number)
        return es_fail(error, ES_BAD_INPUT, "it is of satellite %d, and the line before it of %d",
                       catalogue_number(line), set->row.number);
    ES_TRY(read_number(line, 9, 16, "", "the inclination", &orbit->inclination, error));
    ES_TRY(read_number(line, 18, 25, "", "the node", &orbit->node, error));
    ES_TRY(read_number(line, 27, 33, "0.", "the eccentricity", &orbit->eccentricity, error));
    ES_TRY(read_number(line, 35, 42, "", "the argument of perigee", &orbit->perigee, error));
    ES_TRY(read_number(line, 44, 51, "", "the mean anomaly", &orbit->anomaly, error));
    return read_number(line, 53, 63, "", "the mean motion", &orbit->motion, error);
}

typedef struct reading {
    es_set_list *list;
    es_given_set set;
    bool has_first;
    es_error fault; /* of the first line, if it has a message */
} reading;

static es_status end_set(reading *r, const char *fault, es_error *error) {
    const es_status status =
        es_set_list_add(r->list, &r->set, r->fault.message[0] ? r->fault.message : fault, error);
    *r = (reading){.list = r->list};
    return status;
}

static const char NO_SECOND[] = "a first line has no second line after it";

static es_status take_line(reading *r, const char *text, long number, es_error *error) {
    const card line = card_of(text);
    const int kind = kind_of(&line);
    if (r->has_first && kind != 2) ES_TRY(end_set(r, NO_SECOND, error));
    if (!kind) {
        es_given_name(&r->set, text + (strncmp(text, "0 ", 2) ? 0 : 2));
        return ES_OK;
    }
    if (!r->fault.message[0]) r->set.line = number;
    if (!r->has_first) r->set.row.number = catalogue_number(&line);
    if (kind == 1) {
        r->has_first = true;
        read_first(&line, &r->set, &r->fault);
        return ES_OK;
    }
    es_error fault;
    if (!r->has_first) return end_set(r, "a second line has no first line before it", error);
    return end_set(r, read_second(&line, &r->set, &fault) == ES_OK ? NULL : fault.message, error);
}

es_status es_tle_read(es_csv *lines, const char *name, es_set_list *list, es_error *error) {
    reading r = {.list = list};
    ES_TRY(take_line(&r, name, 0, error));
    for (bool read = true; read;) {
        ES_TRY(take_line(&r, lines->line, lines->line_number, error));
        ES_TRY(es_csv_next_line(lines, &read, error));
    }
    return r.has_first ? end_set(&r, NO_SECOND, error) : ES_OK;
}
