/* A record as it is being written. */
#ifndef ES_QUERY_ATLAS_RECORD_BUILDER_H
#define ES_QUERY_ATLAS_RECORD_BUILDER_H

#include "query/atlas/traits.h"

#define ES_NO_PARALLAX "Hipparcos gave it no usable parallax, so its distance is uncertain"

typedef struct es_sheet {
    cJSON *groups, *rows;
    int gaps;
    const char *basis;   /* of the rows that follow */
    const char *unknown; /* while set, the rows that follow have no data, for this reason */
} es_sheet;

/* Starts a group, and clears `unknown`. */
void es_sheet_group(es_sheet *sheet, const char *title);

/* The unit may be "". The text that is shown takes a handier one for "km", "s" and "Pa". It has `digits`
 * significant ones, or with 0 it is a magnitude. */
void es_sheet_number(es_sheet *sheet, const char *key, const char *label, double value, const char *unit,
                     int digits);
void es_sheet_words(es_sheet *sheet, const char *key, const char *label, const char *words);
void es_sheet_flag(es_sheet *sheet, const char *key, const char *label, bool value);

/* Two rows, whose keys are `key` with "ra" and "dec" after it, in degrees, shown in sexagesimal. */
void es_sheet_direction(es_sheet *sheet, const char *key, const char *label, es_vec3 direction);

/* A row with no data. The reason is in the universe's voice: it speaks of instruments, never of software. */
void es_sheet_gap(es_sheet *sheet, const char *key, const char *label, const char *reason);

/* Sets `unknown` to `reason`, or clears it. */
static inline void es_sheet_unless(es_sheet *sheet, bool missing, const char *reason) {
    sheet->unknown = missing ? reason : NULL;
}

/* The groups that are an object's own. */
void es_describe_star(es_sheet *sheet, const es_system *system, const es_star *star);
void es_describe_body(es_sheet *sheet, const es_system *system, int body, const es_star *star, es_instant at);

#endif
