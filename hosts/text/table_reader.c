#include "text/table_reader.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include <csv.h>

#include "base/field.h"
#include "base/fold.h"
#include "base/number.h"
#include "base/typed.h"

static const char formula_starts[] = "=+-@\t\r", DIGITS[] = "0123456789";

es_status sheet_open(const char *path, sheet **opened, es_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) return es_fail(error, ES_BAD_INPUT, "it cannot be read: %s", strerror(errno));
    *opened = calloc(1, sizeof **opened);
    if (*opened) return (*opened)->file = file, ES_OK;
    if (file != stdin) fclose(file);
    return es_out_of_memory(error);
}

void sheet_close(sheet *s) {
    if (s && s->file != stdin) fclose(s->file);
    free(s);
}

static es_status read_line(sheet *s, bool *read, es_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t length = 0;
    int byte;
    *read = false;
    s->line_number++;
    while ((byte = getc_unlocked(s->file)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == 0)
            return es_fail(error, ES_BAD_INPUT, "it is not UTF-8 text; unpack it, or save it as CSV UTF-8");
        if (length == SHEET_LINE - 1)
            return es_fail(error, ES_BAD_INPUT, "line %ld is longer than %d bytes", s->line_number,
                           SHEET_LINE - 1);
        s->line[length++] = (char)byte;
        if (length == 3 && memcmp(s->line, byte_order_mark, 3) == 0) length = 0;
    }
    if (ferror(s->file)) return es_fail(error, ES_BAD_INPUT, "it cannot be read: %s", strerror(errno));
    s->line[length] = '\0';
    *read = length > 0 || byte != EOF;
    if (byte == '\r' && (byte = getc_unlocked(s->file)) != '\n') ungetc(byte, s->file);
    return ES_OK;
}

es_status sheet_next_line(sheet *s, bool *read, es_error *error) {
    char first;
    do {
        ES_TRY(read_line(s, read, error));
        first = s->line[strspn(s->line, " \t,;\"\x1a")];
    } while (*read && (first == '\0' || s->line[0] == '#' || strncmp(s->line, "```", 3) == 0));
    return ES_OK;
}

static void take_cell(void *text, size_t length, void *user) {
    sheet *s = user;
    s->overflowed |= s->cell_count == SHEET_CELLS || s->text_used + length >= SHEET_LINE;
    if (s->overflowed) return;
    char *cell = s->text + s->text_used;
    s->text_used += 1 + es_format(cell, length + 1, "%.*s", (int)length, length ? (const char *)text : "");
    for (char *hard_space; (hard_space = strstr(cell, "\u00a0"));) memset(hard_space, ' ', strlen("\u00a0"));
    while (length > 0 && cell[length - 1] == ' ') cell[--length] = '\0';
    cell += strspn(cell, " ");
    s->cells[s->cell_count++] = cell + (cell[0] == '\'' && cell[1] && strchr(formula_starts, cell[1]));
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((sheet *)user)->row_ended = true;
}

/* With `may_go_on`, a quoted cell may hold line breaks. `*read` is false if the file ends inside one. */
static es_status split(sheet *s, bool may_go_on, bool *read, es_error *error) {
    struct csv_parser parser;
    es_status status = ES_OK;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)s->delimiter);
    s->row_line = s->line_number;
    s->cell_count = 0, s->text_used = 0;
    s->row_ended = s->overflowed = false;
    for (*read = true; *read && status == ES_OK; status = read_line(s, read, error)) {
        csv_parse(&parser, s->line, strlen(s->line), take_cell, end_row, s);
        csv_parse(&parser, "\n", 1, take_cell, end_row, s);
        if (s->row_ended || !may_go_on || csv_get_buffer_size(&parser) > SHEET_LINE) break;
    }
    csv_free(&parser);
    if (status != ES_OK || s->row_ended) return status;
    *read = false;
    return es_fail(error, ES_BAD_INPUT, "line %ld: a quotation mark is never closed", s->row_line);
}

/* The cell that has the column's best name, or -1. */
static int find_column(const sheet *s, const char *names, bool *twice) {
    char name[ES_FIELD_TEXT];
    int found = -1;
    for (int i = 0; found < 0 && es_field_choice(&(es_field){.choices = names}, i, name); i++)
        for (int cell = 0; cell < s->cell_count; cell++) {
            if (strcmp(es_fold(s->cells[cell]).text, name) != 0) continue;
            *twice = found >= 0;
            found = cell;
        }
    return found;
}

/* How many are found. `*doubled` becomes a cell whose name another has too. */
static int match_columns(sheet *s, char delimiter, const char *const *columns, int count, int *doubled) {
    bool read;
    int found = 0;
    s->delimiter = delimiter;
    split(s, false, &read, NULL);
    for (int column = 0; column < count; column++) {
        bool twice = false;
        s->cell_of[column] = find_column(s, columns[column], &twice);
        found += s->cell_of[column] >= 0;
        if (twice) *doubled = s->cell_of[column];
    }
    return found;
}

static es_status too_many_cells(const sheet *s, es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "line %ld: a row has at most %d cells and %d bytes", s->row_line,
                   SHEET_CELLS, SHEET_LINE - 1);
}

es_status sheet_read_header(sheet *s, const char *const *columns, int count, es_error *error) {
    char best = ',';
    int most = 0, doubled = -1;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        const int found = match_columns(s, *delimiter, columns, count, &doubled);
        if (found > most) most = found, best = *delimiter;
    }
    doubled = -1;
    match_columns(s, best, columns, count, &doubled);
    if (most > 0 && s->overflowed) return too_many_cells(s, error);
    s->header_cells = s->cell_count;
    memcpy(s->header, s->line, sizeof s->header);
    if (doubled < 0) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "line %ld: two columns are called \"%.40s\"; rename one",
                   s->line_number, s->cells[doubled]);
}

bool sheet_has(const sheet *s, int column) {
    return s->cell_of[column] >= 0;
}

es_status sheet_next_row(sheet *s, bool *read, es_error *error) {
    do { /* files that were joined repeat their header */
        ES_TRY(sheet_next_line(s, read, error));
    } while (*read && strcmp(s->line, s->header) == 0);
    if (!*read) return ES_OK;
    ES_TRY(split(s, true, read, error));
    while (s->cell_count > s->header_cells && !s->cells[s->cell_count - 1][0]) s->cell_count--;
    if (s->overflowed) return too_many_cells(s, error);
    if (s->cell_count <= s->header_cells) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "line %ld: it has more cells than the header's %d; put quotes round a cell with '%c' in it",
        s->row_line, s->header_cells, s->delimiter);
}

const char *sheet_cell(const sheet *s, int column) {
    const int cell = s->cell_of[column];
    return cell >= 0 && cell < s->cell_count ? s->cells[cell] : "";
}

/* Whether a cell other than `own` is a plain number with `mark` in it. */
static bool row_uses(const sheet *s, const char *own, char mark) {
    for (int i = 0; i < s->cell_count; i++) {
        const char *cell = s->cells[i], *found = cell + strspn(cell, "+-0123456789");
        if (cell != own && *found == mark && es_is_digit(found[1]) && !strpbrk(found + 1, ".,")) return true;
    }
    return false;
}

/* "1.200" and "1,200" are 1.2 or 1200. Their mark is a decimal one only if the rest of the row agrees. */
static bool is_ambiguous(const sheet *s, const char *cell, const char *digits) {
    const size_t whole = strspn(digits, DIGITS);
    const char mark = digits[whole];
    if (whole < 1 || whole > 3 || digits[0] == '0' || (mark != '.' && mark != ',') ||
        strspn(digits + whole + 1, DIGITS) != 3 || digits[whole + 4] == 'e')
        return false;
    if (row_uses(s, cell, mark == '.' ? ',' : '.')) return true;
    return !row_uses(s, cell, mark) && (mark == ',' || s->delimiter == ';');
}

/* Removes the marks between thousands, where they can be nothing else: 1 200, 1'200, 1.200,5, 1,200,000. */
static void ungroup(char *digits) {
    char *first = digits + strspn(digits, DIGITS), *end = first;
    const char mark = *first;
    if (first == digits || first > digits + 3 || !mark || !strchr(" '.,", mark)) return;
    while (*end == mark && strspn(end + 1, DIGITS) == 3) end += 4;
    if (*end == mark && es_is_digit(end[1])) return;
    if (strchr(".,", mark) && end == first + 4 && *end != '.' && *end != ',') return;
    for (; end > first; end -= 4) memmove(end - 4, end - 3, strlen(end - 3) + 1);
}

es_status sheet_quantity(const sheet *s, int column, const char *name, const char *unit, double *value,
                         es_error *error) {
    const char *cell = sheet_cell(s, column);
    char text[2 * ES_NUMBER_TEXT] = "";
    const bool fits = es_typed_plain(cell, text, sizeof text);
    if (fits && !text[0]) return ES_OK;
    char *digits = text + strspn(text, "+-");
    ungroup(digits);
    if (is_ambiguous(s, cell, digits))
        return es_fail(error, ES_BAD_INPUT,
                       "%s: \"%.40s\" is ambiguous; write it with no mark between thousands, and with other "
                       "than three decimals",
                       name, cell);
    if (strchr(text, ',')) *strchr(text, ',') = '.';
    const es_field with_unit = {
        .key = name, .size = sizeof *value, .unit = unit, .low = -DBL_MAX, .high = DBL_MAX};
    if (fits &&
        (unit ? es_field_parse(&with_unit, text, value, NULL) == ES_OK : es_number_parse(text, value)))
        return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: \"%.40s\" is not a plain number, such as 1234.5", name, cell);
}

es_status sheet_number(const sheet *s, int column, const char *name, double *value, es_error *error) {
    return sheet_quantity(s, column, name, NULL, value, error);
}

void sheet_write_text(FILE *out, const char *text) {
    /* A date with a long year starts with its sign. */
    const bool is_date = strlen(text) >= strlen("+012000-01-01") && !text[strspn(text, "0123456789+-:.TZ")];
    const char first = text[strspn(text, " ")];
    char guarded[SHEET_LINE];
    es_format(guarded, sizeof guarded, "%s%s", first && strchr(formula_starts, first) && !is_date ? "'" : "",
              text);
    if (strpbrk(guarded, ",;\"\t\r\n"))
        csv_fwrite(out, guarded, strlen(guarded));
    else
        fputs(guarded, out);
}
