/* What the planning commands share: flags become a question, whose answer takes one of several forms. */
#ifndef ES_CLI_PLANNER_H
#define ES_CLI_PLANNER_H

#include <stdio.h>

#include "command.h"
#include "text/icalendar.h"

#define PLANNER_FIELDS                                                                                       \
    "site time zone height terrain dem horizon lens fov mode bortle skyglow ephemeris orbits_file"
// clang-format off
#define PLANNER_OPTIONS(formats) \
    {"format", 0, "FORMAT", formats "; by default the output file's, or table"}, \
    {"output", 'o', "FILE", "Write to a file, and not to the standard output"}
// clang-format on

/* Each takes the answer as a list. */
typedef struct planner_forms {
    const char *command; /* for es_view_ask */
    void (*write_table)(FILE *out, const cJSON *list, bool is_list);
    es_status (*write_csv)(FILE *out, const cJSON *list, es_error *error);
    es_status (*write_entries)(icalendar *calendar, const cJSON *row, es_error *error);
    es_status (*find_link)(const invocation *call, const cJSON *list, const char **link, es_error *error);
    const char *formats; /* those that it has: the first few of table|json|csv|ics|gpx|geojson */
} planner_forms;

/* A `find_link` for a list whose rows are numbered from 1. */
es_status planner_numbered_link(const invocation *call, const cJSON *list, const char **link,
                                es_error *error);

/* For es_host.progress: a question that takes over a second says how far it has come. */
void planner_progress(void *user, const char *things, int done, int total);

es_status planner_run(invocation *call, const planner_forms *forms, es_error *error);

/* The question that the flags ask, with the operand as its object. The caller deletes the answer. */
es_status planner_ask(invocation *call, const char *name, cJSON **answer, es_error *error);

/* Parses and frees the library's answer. The caller deletes the result. */
es_status answer_parse(char *text, cJSON **answer, es_error *error);

/* An answer's members: NULL and NAN where they are null or absent. */
const char *answer_text(const cJSON *row, const char *key);
double answer_number(const cJSON *row, const char *key);

/* Writes a value as a CSV cell; a null, or no value, as an empty one. */
void answer_write_cell(FILE *out, const cJSON *value);

/* A CSV header, and those members of each row. */
void answer_write_rows(FILE *out, const cJSON *list, const char *const *columns, int count);

/* The clock of an ISO stamp, with "+1" or "-1" after it if its date is not `date`; "-" for NULL. */
enum { CLOCK_TEXT = 24 };
const char *answer_clock(const char *stamp, const char *date, bool with_seconds, char text[CLOCK_TEXT]);

#endif
