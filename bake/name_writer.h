/* Writes a table of es_name_row. Start it as {.row_size = sizeof(es_name_row)}. */
#ifndef BAKE_NAME_WRITER_H
#define BAKE_NAME_WRITER_H

#include "astro/system.h"
#include "table_writer.h"

/* The order in which an object's names are given is the order in which they are shown. */
void add_name(table_writer *names, es_system_id id, const char *text, double rank);
void add_names(table_writer *names, es_system_id id, const char *texts, double rank); /* between '|' */

/* Leaves out a name that its object has already, and frees the table. */
void write_names(table_writer *names, const char *file);

#endif
