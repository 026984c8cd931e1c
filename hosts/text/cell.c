#include "text/cell.h"

#include <string.h>

#include <csv.h>

#include "base/csv.h"

void cell_write_text(FILE *out, const char *text) {
    /* A date with a long year starts with its sign. */
    const bool is_date = strlen(text) >= strlen("+012000-01-01") && !text[strspn(text, "0123456789+-:.TZ")];
    const char first = text[strspn(text, " ")];
    char guarded[ES_CSV_LINE];
    snprintf(guarded, sizeof guarded, "%s%s",
             first && strchr(ES_CSV_FORMULA_STARTS, first) && !is_date ? "'" : "", text);
    if (strpbrk(guarded, ",;\"\t\r\n"))
        csv_fwrite(out, guarded, strlen(guarded));
    else
        fputs(guarded, out);
}
