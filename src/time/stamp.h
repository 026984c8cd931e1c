/* The parts of a typed date and time, before a zone or a calendar has made an instant of them. */
#ifndef ES_TIME_STAMP_H
#define ES_TIME_STAMP_H

#include "time/calendar.h"
#include "time/text.h"

typedef enum es_stamp_scale { ES_STAMP_CIVIL, ES_STAMP_TT, ES_STAMP_TDB } es_stamp_scale;

typedef struct es_stamp {
    bool has_date; /* without one, it is `days_from_today` */
    int day_number, days_from_today;
    int more_days;          /* the rest of the month or the year, where it names no day */
    bool date_needs_saying; /* its calendar, its order or its day had to be supplied */

    bool has_clock;
    int minute_of_day;
    double second; /* of the minute: 60 or more claims a leap second */

    bool has_offset;
    int offset_s;
    char zone[ES_ZONE_TEXT]; /* an IANA name in the text, or empty */
    es_stamp_scale scale;
} es_stamp;

/* `plain` is `text` after es_typed_plain. The message gives the cause without quoting the text. */
es_status es_stamp_scan(const char *plain, es_stamp *stamp, es_error *error);

#endif
