/* Users' text files a line at a time, in constant memory, and CSV as spreadsheets save it: with a byte-order
 * mark, any line ending, title rows, and commas, semicolons or tabs. */
#ifndef ES_TEXT_TABLE_READER_H
#define ES_TEXT_TABLE_READER_H

#include <stdbool.h>
#include <stdio.h>

#include "earthshine/status.h"

enum { SHEET_LINE = 16384, SHEET_CELLS = 256, SHEET_COLUMNS = 24, SHEET_TITLE_LINES = 100 };

typedef struct sheet {
    FILE *file;
    long line_number; /* of `line`, from 1 */
    char line[SHEET_LINE];

    char delimiter;
    char header[SHEET_LINE];
    int header_cells, cell_of[SHEET_COLUMNS]; /* -1 for a column that the header lacks */

    long row_line; /* where the row in `cells` began */
    int cell_count;
    const char *cells[SHEET_CELLS];
    char text[SHEET_LINE];
    size_t text_used;
    bool row_ended, overflowed;
} sheet;

/* "-" is the standard input. */
es_status sheet_open(const char *path, sheet **opened, es_error *error);
void sheet_close(sheet *s);

/* The next line that has something on it and is no # comment. `*read` is false at the end. */
es_status sheet_next_line(sheet *s, bool *read, es_error *error);

/* Takes the line as a header, with the delimiter that finds the most columns. Each column is a list of the
 * names that it may have, best first, folded as es_fold does: "lat deg|latitude". */
es_status sheet_read_header(sheet *s, const char *const *columns, int count, es_error *error);
bool sheet_has(const sheet *s, int column);

/* The next row that has something in it. ES_BAD_INPUT is for this row alone, unless `*read` is false. */
es_status sheet_next_row(sheet *s, bool *read, es_error *error);

/* Trimmed; empty if the header or the row lacks it. */
const char *sheet_cell(const sheet *s, int column);

/* With a decimal point or a decimal comma. An empty cell leaves `*value` alone. */
es_status sheet_number(const sheet *s, int column, const char *name, double *value, es_error *error);
/* The same in `unit`, which the cell may follow with that or another: "35 m", "1,200.5 ft". */
es_status sheet_quantity(const sheet *s, int column, const char *name, const char *unit, double *value,
                         es_error *error);

/* Writes one cell, so that a spreadsheet shows it as the text that it is and never runs it as a formula. */
void sheet_write_text(FILE *out, const char *text);

#endif
