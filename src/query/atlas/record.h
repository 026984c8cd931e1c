/* Everything that is on record about an object, and what is not. */
#ifndef ES_QUERY_ATLAS_RECORD_H
#define ES_QUERY_ATLAS_RECORD_H

#include "query/atlas/entry.h"

enum { ES_ROW_TEXT = 192, ES_MOST_RECORD_ROWS = 96, ES_MOST_OTHER_NAMES = 32 };

typedef struct es_record_row {
    const char *group; /* its title; a group's rows stand together */
    char key[ES_NAME_TEXT], label[ES_NAME_TEXT];
    enum { ES_ROW_GAP, ES_ROW_NUMBER, ES_ROW_WORDS, ES_ROW_FLAG } type;
    char text[ES_ROW_TEXT]; /* as it is shown, or a gap's reason */
    const char *basis;      /* "measured", "estimated" or "projected" */
    const char *unit;       /* or "" */
    double value;           /* a number, or a flag's 0 or 1; else NAN */
} es_record_row;

typedef struct es_record {
    es_entry entry;
    char summary[ES_ROW_TEXT];
    es_instant at;
    int name_count, row_count;
    char names[ES_MOST_OTHER_NAMES][ES_NAME_TEXT];
    es_record_row rows[ES_MOST_RECORD_ROWS];
} es_record;

/* May be ES_PENDING. */
es_status es_record_of(const es_world *world, es_seed seed, es_object object, es_instant at,
                       es_record *record, es_error *error);

/* The first row with that key that has data, or NULL. */
const es_record_row *es_record_row_named(const es_record *record, const char *key);

#endif
