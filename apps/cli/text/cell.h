/* Text in the CSV files that we write. */
#ifndef ES_CLI_TEXT_CELL_H
#define ES_CLI_TEXT_CELL_H

#include <stdio.h>

/* Writes one cell, so that a spreadsheet shows it as the text that it is and never runs it as a formula. */
void cell_write_text(FILE *out, const char *text);

#endif
