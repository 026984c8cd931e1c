/* Instants to and from text. A `zone` is an IANA name or a fixed offset such as "+05:45"; NULL or "" is UTC.
 * The host is needed only for IANA names and for `now`, and may otherwise be NULL. */
#ifndef ES_TIME_TEXT_H
#define ES_TIME_TEXT_H

#include <stdbool.h>

#include "earthshine/host.h"
#include "time/instant.h"

enum { ES_TIME_TEXT = 48, ES_ZONE_TEXT = 64, ES_TIME_NOTE = 256 };

/* Reads ISO 8601, `now`, `JD 2451545.0 TT`, or a date and clock as people write them. A time with no offset
 * of its own is local to `zone`. The message quotes the text but leaves naming the field to the caller. */
es_status es_time_parse(const es_host *host, const char *text, const char *zone, es_instant *at,
                        es_error *error);

/* The same, and `note` says how the text was taken where that is not plain from it: in which zone, or on
 * which calendar. It is empty otherwise. */
es_status es_time_read(const es_host *host, const char *text, const char *zone, es_instant *at,
                       char note[ES_TIME_NOTE], es_error *error);

/* Julian day numbers, with both ends included. */
typedef struct es_days {
    int first, last;
} es_days;

/* A date alone, or a whole month or year. `today` is the date in `zone`. */
es_status es_days_parse(const es_host *host, const char *text, const char *zone, es_days *days,
                        es_error *error);

/* Whether `at` lies in the years that times may have. */
bool es_time_in_range(es_instant at);

/* The shortest ISO 8601 stamp with Z that reads back as exactly `at`, or else a Julian date that does.
 * Returns `text`. */
char *es_time_text(es_instant at, char text[ES_TIME_TEXT]);

/* ISO 8601 with Z, to the nearest second. Returns `text`. */
char *es_time_rounded(es_instant at, char text[ES_TIME_TEXT]);

/* ISO 8601 on the zone's clock, with its offset, to the nearest second. */
es_status es_time_local(const es_host *host, const char *zone, es_instant at, char text[ES_TIME_TEXT],
                        es_error *error);

/* An ISO 8601 date. Returns `text`. */
char *es_date_text(int day_number, char text[ES_TIME_TEXT]);

/* "8 March 2025". Before 1583 it gives the date on both calendars, and its day number. Returns `text`. */
char *es_date_in_words(int day_number, char text[ES_TIME_NOTE]);

/* "+05:45". Returns `text`. */
char *es_offset_text(int offset_s, char text[ES_TIME_TEXT]);

#endif
