#include "base/text/csv.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include <csv.h>

#include "base/field.h"
#include "base/number.h"
#include "base/text/fold.h"
#include "base/typed.h"

static const char DIGITS[] = "0123456789";

static es_status read_bytes(void *user, void *bytes, size_t most, size_t *size, es_error *error) {
    (void)error;
    es_bytes *left = user;
    *size = left->size < most ? left->size : most;
    if (*size) memcpy(bytes, left->data, *size);
    left->data += *size, left->size -= *size;
    return ES_OK;
}

es_stream es_stream_of(es_bytes *left) {
    return (es_stream){left, read_bytes};
}

es_status es_csv_open(es_stream stream, es_csv **opened, es_error *error) {
    *opened = calloc(1, sizeof **opened);
    if (!*opened) return es_out_of_memory(error);
    (*opened)->stream = stream;
    return ES_OK;
}

void es_csv_close(es_csv *csv) {
    free(csv);
}

/* Leaves some bytes at `csv->next`, unless the file has ended. A zero byte follows them. */
static es_status fill(es_csv *csv, es_error *error) {
    if (csv->next < csv->end || csv->ended) return ES_OK;
    size_t size = 0;
    ES_TRY(csv->stream.read(csv->stream.user, csv->buffer, sizeof csv->buffer - 1, &size, error));
    csv->next = 0, csv->end = size, csv->ended = size == 0;
    csv->buffer[size] = '\0';
    return ES_OK;
}

/* Copies up to the line's end, and leaves that at `csv->next`. */
static es_status copy_line(es_csv *csv, size_t *length, es_error *error) {
    do {
        ES_TRY(fill(csv, error));
        const size_t count = strcspn(csv->buffer + csv->next, "\r\n");
        if (csv->next + count < csv->end && !csv->buffer[csv->next + count])
            return es_fail(error, ES_BAD_INPUT, "it is not UTF-8 text; unpack it, or save it as CSV UTF-8");
        if (*length + count >= ES_CSV_LINE)
            return es_fail(error, ES_BAD_INPUT, "line %ld is longer than %d bytes", csv->line_number,
                           ES_CSV_LINE - 1);
        memcpy(csv->line + *length, csv->buffer + csv->next, count);
        *length += count, csv->next += count;
    } while (csv->next == csv->end && !csv->ended);
    csv->line[*length] = '\0';
    return ES_OK;
}

static es_status read_line(es_csv *csv, bool *read, es_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t length = 0;
    *read = false;
    csv->line_number++;
    ES_TRY(fill(csv, error));
    csv->next += csv->after_return && csv->buffer[csv->next] == '\n';
    ES_TRY(copy_line(csv, &length, error));
    if (!strncmp(csv->line, byte_order_mark, 3)) memmove(csv->line, csv->line + 3, length - 2);
    *read = length > 0 || !csv->ended;
    csv->after_return = csv->buffer[csv->next] == '\r';
    csv->next += !csv->ended;
    return ES_OK;
}

es_status es_csv_next_line(es_csv *csv, bool *read, es_error *error) {
    char first;
    do {
        ES_TRY(read_line(csv, read, error));
        first = csv->line[strspn(csv->line, " \t,;\"\x1a")];
    } while (*read && (first == '\0' || csv->line[0] == '#' || strncmp(csv->line, "```", 3) == 0));
    return ES_OK;
}

static void take_cell(void *text, size_t length, void *user) {
    es_csv *csv = user;
    csv->overflowed |= csv->cell_count == ES_CSV_CELLS || csv->text_used + length >= ES_CSV_LINE;
    if (csv->overflowed) return;
    char *cell = csv->text + csv->text_used;
    if (length) memcpy(cell, text, length);
    cell[length] = '\0';
    csv->text_used += length + 1;
    for (char *hard_space; (hard_space = strstr(cell, "\u00a0"));) memset(hard_space, ' ', strlen("\u00a0"));
    while (length > 0 && cell[length - 1] == ' ') cell[--length] = '\0';
    cell += strspn(cell, " ");
    csv->cells[csv->cell_count++] =
        cell + (cell[0] == '\'' && cell[1] && strchr(ES_CSV_FORMULA_STARTS, cell[1]));
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((es_csv *)user)->row_ended = true;
}

/* With `may_go_on`, a quoted cell may hold line breaks. `*read` is false if the file ends inside one. */
static es_status split(es_csv *csv, bool may_go_on, bool *read, es_error *error) {
    struct csv_parser parser;
    es_status status = ES_OK;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)csv->delimiter);
    csv->row_line = csv->line_number;
    csv->cell_count = 0, csv->text_used = 0;
    csv->row_ended = csv->overflowed = false;
    for (*read = true; *read && status == ES_OK; status = read_line(csv, read, error)) {
        csv_parse(&parser, csv->line, strlen(csv->line), take_cell, end_row, csv);
        csv_parse(&parser, "\n", 1, take_cell, end_row, csv);
        if (csv->row_ended || !may_go_on || csv_get_buffer_size(&parser) > ES_CSV_LINE) break;
    }
    csv_free(&parser);
    if (status != ES_OK || csv->row_ended) return status;
    *read = !may_go_on;
    return es_fail(error, ES_BAD_INPUT, "line %ld: a quotation mark is never closed", csv->row_line);
}

/* The cell that has the column's best name, or -1. */
static int find_column(const es_csv *csv, const char *names, bool *twice) {
    char name[ES_FIELD_TEXT];
    int found = -1;
    for (int i = 0; found < 0 && es_field_choice(&(es_field){.choices = names}, i, name); i++)
        for (int cell = 0; cell < csv->cell_count; cell++) {
            if (strcmp(es_fold(csv->cells[cell]).text, name) != 0) continue;
            *twice = found >= 0;
            found = cell;
        }
    return found;
}

/* How many are found. `*doubled` becomes a cell whose name another has too. */
static int match_columns(es_csv *csv, char delimiter, const char *const *columns, int count, int *doubled) {
    bool read;
    int found = 0;
    csv->delimiter = delimiter;
    split(csv, false, &read, NULL);
    for (int column = 0; column < count; column++) {
        bool twice = false;
        csv->cell_of[column] = find_column(csv, columns[column], &twice);
        found += csv->cell_of[column] >= 0;
        if (twice) *doubled = csv->cell_of[column];
    }
    return found;
}

static es_status too_many_cells(const es_csv *csv, es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "line %ld: a row has at most %d cells and %d bytes", csv->row_line,
                   ES_CSV_CELLS, ES_CSV_LINE - 1);
}

es_status es_csv_read_header(es_csv *csv, const char *const *columns, int count, es_error *error) {
    char best = ',';
    int most = 0, doubled = -1;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        const int found = match_columns(csv, *delimiter, columns, count, &doubled);
        if (found > most) most = found, best = *delimiter;
    }
    doubled = -1;
    match_columns(csv, best, columns, count, &doubled);
    if (most > 0 && csv->overflowed) return too_many_cells(csv, error);
    csv->header_cells = csv->cell_count;
    memcpy(csv->header, csv->line, sizeof csv->header);
    if (doubled < 0) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "line %ld: two columns are called \"%.40s\"; rename one",
                   csv->line_number, csv->cells[doubled]);
}

bool es_csv_has(const es_csv *csv, int column) {
    return csv->cell_of[column] >= 0;
}

es_status es_csv_next_row(es_csv *csv, bool *read, es_error *error) {
    do { /* files that were joined repeat their header */
        ES_TRY(es_csv_next_line(csv, read, error));
    } while (*read && strcmp(csv->line, csv->header) == 0);
    if (!*read) return ES_OK;
    ES_TRY(split(csv, !csv->row_a_line, read, error));
    while (csv->cell_count > csv->header_cells && !csv->cells[csv->cell_count - 1][0]) csv->cell_count--;
    if (csv->overflowed) return too_many_cells(csv, error);
    if (csv->cell_count <= csv->header_cells) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "line %ld: it has more cells than the header's %d; put quotes round a cell with '%c' in it",
        csv->row_line, csv->header_cells, csv->delimiter);
}

const char *es_csv_cell(const es_csv *csv, int column) {
    const int cell = csv->cell_of[column];
    return cell >= 0 && cell < csv->cell_count ? csv->cells[cell] : "";
}

/* Whether a cell other than `own` is a plain number with `mark` in it. */
static bool row_uses(const es_csv *csv, const char *own, char mark) {
    for (int i = 0; i < csv->cell_count; i++) {
        const char *cell = csv->cells[i], *digits = cell + strspn(cell, "+-"),
                   *found = digits + strspn(digits, DIGITS);
        if (cell != own && *found == mark && es_is_digit(found[1]) && !strpbrk(found + 1, ".,")) return true;
    }
    return false;
}

/* "1.200" and "1,200" are 1.2 or 1200. Their mark is a decimal one only if the rest of the row agrees. */
static bool is_ambiguous(const es_csv *csv, const char *cell, const char *digits) {
    const size_t whole = strspn(digits, DIGITS);
    const char mark = digits[whole];
    if (whole < 1 || whole > 3 || digits[0] == '0' || (mark != '.' && mark != ',') ||
        strspn(digits + whole + 1, DIGITS) != 3 || digits[whole + 4] == 'e')
        return false;
    if (row_uses(csv, cell, mark == '.' ? ',' : '.')) return true;
    return !row_uses(csv, cell, mark) && (mark == ',' || csv->delimiter == ';');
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

es_status es_csv_quantity(const es_csv *csv, int column, const char *name, const char *unit, double *value,
                          es_error *error) {
    const char *cell = es_csv_cell(csv, column);
    char text[2 * ES_NUMBER_TEXT] = "";
    const bool fits = es_typed_plain(cell, text, sizeof text);
    if (fits && !text[0]) return ES_OK;
    char *digits = text + strspn(text, "+-");
    ungroup(digits);
    if (is_ambiguous(csv, cell, digits))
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

es_status es_csv_number(const es_csv *csv, int column, const char *name, double *value, es_error *error) {
    return es_csv_quantity(csv, column, name, NULL, value, error);
}
