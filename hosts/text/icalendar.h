/* iCalendar files, as RFC 5545 lays them out. */
#ifndef ES_TEXT_ICALENDAR_H
#define ES_TEXT_ICALENDAR_H

#include <stdio.h>

#include "earthshine/status.h"

/* Times are ISO 8601 with an offset. */
typedef struct icalendar_entry {
    const char *summary, *description;
    const char *start, *end; /* no end makes it an instant */
    double latitude_deg, longitude_deg;
} icalendar_entry;

void icalendar_begin(FILE *out);
/* ES_BAD_INPUT for a year outside 1 to 9999, which the format cannot hold. */
es_status icalendar_add(FILE *out, const icalendar_entry *entry, es_error *error);
void icalendar_end(FILE *out);

#endif
