/* iCalendar files, as RFC 5545 lays them out. */
#ifndef ES_CLI_TEXT_ICALENDAR_H
#define ES_CLI_TEXT_ICALENDAR_H

#include <stdio.h>

#include "earthshine/status.h"

/* Times are as answers have them: "2025-03-08T20:30:00", and then Z or an offset. */
typedef struct icalendar_entry {
    const char *summary, *description;
    const char *start, *end; /* no end makes it an instant */
    double latitude_deg, longitude_deg;
} icalendar_entry;

typedef struct icalendar {
    FILE *out;
    int entries;
} icalendar;

icalendar icalendar_begin(FILE *out);
/* ES_BAD_INPUT for a year outside 1 to 9999, which the format cannot hold. */
es_status icalendar_add(icalendar *calendar, const icalendar_entry *entry, es_error *error);
void icalendar_end(const icalendar *calendar);

#endif
