/* Users' text files a line at a time, in constant memory, and CSV as spreadsheets save it: with a byte-order
 * mark, any line ending, title rows, and commas, semicolons or tabs. */
#ifndef ES_BASE_TEXT_CSV_H
#define ES_BASE_TEXT_CSV_H

#include <stdbool.h>

#include "earthshine/host.h"

enum { ES_CSV_LINE = 16384, ES_CSV_CELLS = 256, ES_CSV_COLUMNS = 24, ES_CSV_TITLE_LINES = 100 };

/* A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. */
#define ES_CSV_FORMULA_STARTS "=+-@\t\r"

typedef struct es_csv {
    es_stream stream;
    char buffer[1 << 16];
    size_t next, end;
    bool ended, after_return;

    long line_number; /* of `line`, from 1 */
    char line[ES_CSV_LINE];

    bool row_a_line; /* set where no cell holds a line break, so that a stray quote spoils one row */
    char delimiter;
    char header[ES_CSV_LINE];
    int header_cells, cell_of[ES_CSV_COLUMNS]; /* -1 for a column that the header lacks */

    long row_line; /* where the row in `cells` began */
    int cell_count;
    const char *cells[ES_CSV_CELLS];
    char text[ES_CSV_LINE];
    size_t text_used;
    bool row_ended, overflowed;
} es_csv;

/* It reads from `*left`, which it shortens. */
es_stream es_stream_of(es_bytes *left);

es_status es_csv_open(es_stream stream, es_csv **opened, es_error *error);
void es_csv_close(es_csv *csv);

/* The next line that has something on it and is no # comment. `*read` is false at the end. */
es_status es_csv_next_line(es_csv *csv, bool *read, es_error *error);

/* Takes the line as a header, with the delimiter that finds the most columns. Each column is a list of the
 * names that it may have, best first, folded as es_fold does: "lat deg|latitude". */
es_status es_csv_read_header(es_csv *csv, const char *const *columns, int count, es_error *error);
bool es_csv_has(const es_csv *csv, int column);

/* The next row that has something in it. ES_BAD_INPUT is for this row alone, unless `*read` is false. */
es_status es_csv_next_row(es_csv *csv, bool *read, es_error *error);

/* Trimmed; empty if the header or the row lacks it. */
const char *es_csv_cell(const es_csv *csv, int column);

/* With a decimal point or a decimal comma. An empty cell leaves `*value` alone. */
es_status es_csv_number(const es_csv *csv, int column, const char *name, double *value, es_error *error);
/* The same in `unit`, which the cell may follow with that or another: "35 m", "1,200.5 ft". */
es_status es_csv_quantity(const es_csv *csv, int column, const char *name, const char *unit, double *value,
                          es_error *error);

#endif
