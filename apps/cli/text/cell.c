#include "text/cell.h"

#include <stdbool.h>
#include <string.h>

#include <csv.h>

/* A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. */
static const char formula_starts[] = "=+-@\t\r";

enum { CELL_TEXT = 16384 };

void cell_write_text(FILE *out, const char *text) {
    /* A date with a long year starts with its sign. */
    const bool is_date = strlen(text) >= strlen("+012000-01-01") && !text[strspn(text, "0123456789+-:.TZ")];
    const char first = text[strspn(text, " ")];
    char guarded[CELL_TEXT];
    snprintf(guarded, sizeof guarded, "%s%s", first && strchr(formula_starts, first) && !is_date ? "'" : "",
             text);
    if (strpbrk(guarded, ",;\"\t\r\n"))
        csv_fwrite(out, guarded, strlen(guarded));
    else
        fputs(guarded, out);
}
