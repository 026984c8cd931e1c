#include "text/icalendar.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STAMP_TEXT = 80 };

/* Lines fold before 75 bytes, and never inside a character or an escape. */
static void write_text(FILE *out, const char *name, const char *text) {
    int column = fprintf(out, "%s:", name);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (column > 70 && (*at & 0xc0) != 0x80) fputs("\r\n ", out), column = 1;
        if (*at == '\n' || strchr("\\;,", *at))
            column += fprintf(out, "\\%c", *at == '\n' ? 'n' : *at);
        else
            column += fprintf(out, "%c", *at < ' ' || *at == 0x7f ? ' ' : *at);
    }
    fputs("\r\n", out);
}

/* 20250308T193000Z. False for a year that it cannot hold. */
static bool write_stamp(time_t at, char stamp[STAMP_TEXT]) {
    struct tm utc;
    gmtime_r(&at, &utc);
    const int year = utc.tm_year + 1900;
    snprintf(stamp, STAMP_TEXT, "%04d%02d%02dT%02d%02d%02dZ", year, utc.tm_mon + 1, utc.tm_mday, utc.tm_hour,
             utc.tm_min, utc.tm_sec);
    return year >= 1 && year <= 9999;
}

static es_status convert_stamp(const char *text, char stamp[STAMP_TEXT], es_error *error) {
    struct tm local = {0};
    int *const parts[] = {&local.tm_year, &local.tm_mon, &local.tm_mday,
                          &local.tm_hour, &local.tm_min, &local.tm_sec};
    char *at = NULL;
    for (int i = 0; i < ES_COUNT(parts); i++) *parts[i] = (int)strtol(at ? at + 1 : text, &at, 10);
    local.tm_year -= 1900, local.tm_mon -= 1;
    /* A local mean time's offset has seconds, which strptime does not read. */
    long offset_s = 0;
    for (int unit_s = *at == '-' ? -3600 : 3600; *at && *at != 'Z'; unit_s /= 60)
        offset_s += unit_s * strtol(at + 1, &at, 10);
    if (write_stamp(timegm(&local) - offset_s, stamp)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "format: iCalendar holds the years 1 to 9999, and not %s; use csv or json", text);
}

/* SplitMix64's mixer. It must never change, since calendars that people have imported hold its results. */
static uint64_t mix(uint64_t seed, uint64_t value) {
    uint64_t z = seed + 0x9e3779b97f4a7c15U * (value + 1);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

icalendar icalendar_begin(FILE *out) {
    fputs("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Earthshine//Almanac//EN\r\n", out);
    return (icalendar){out, 0};
}

es_status icalendar_add(icalendar *calendar, const icalendar_entry *entry, es_error *error) {
    FILE *out = calendar->out;
    char start[STAMP_TEXT], end[STAMP_TEXT], now[STAMP_TEXT];
    ES_TRY(convert_stamp(entry->start, start, error));
    if (entry->end) ES_TRY(convert_stamp(entry->end, end, error));
    write_stamp(time(NULL), now);
    calendar->entries++;
    /* The same entry has the same name in any file, so that importing it again replaces it. */
    uint64_t name =
        mix((uint64_t)llround(entry->latitude_deg * 1e4), (uint64_t)llround(entry->longitude_deg * 1e4));
    for (const char *letter = entry->summary; *letter; letter++) name = mix(name, (uint8_t)*letter);

    fprintf(out, "BEGIN:VEVENT\r\nUID:earthshine-%s-%016" PRIx64 "\r\nDTSTAMP:%s\r\nDTSTART:%s\r\n", start,
            name, now, start);
    if (entry->end && strcmp(end, start) > 0) fprintf(out, "DTEND:%s\r\n", end);
    write_text(out, "SUMMARY", entry->summary);
    if (entry->description && entry->description[0]) write_text(out, "DESCRIPTION", entry->description);
    fprintf(out, "GEO:%.4f;%.4f\r\nTRANSP:TRANSPARENT\r\nEND:VEVENT\r\n", entry->latitude_deg,
            entry->longitude_deg);
    return ES_OK;
}

/* A calendar needs a component. One with no event gets UTC's definition, which adds nothing to a diary. */
void icalendar_end(const icalendar *calendar) {
    if (calendar->entries == 0)
        fputs("BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n"
              "TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n",
              calendar->out);
    fputs("END:VCALENDAR\r\n", calendar->out);
}
