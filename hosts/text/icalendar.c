#include "text/icalendar.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/random.h"
#include "base/typed.h"
#include "time/scales.h"
#include "time/text.h"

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

/* 20250308T193000Z. */
static bool compact(es_instant at, char stamp[ES_TIME_TEXT]) {
    char iso[ES_TIME_TEXT];
    for (const char *letter = es_time_rounded(at, iso); *letter; letter++)
        if (*letter != '-' && *letter != ':') *stamp++ = *letter;
    *stamp = '\0';
    return es_is_digit(iso[0]) && strncmp(iso, "0000", 4) != 0;
}

static es_status read_stamp(const char *text, char stamp[ES_TIME_TEXT], es_error *error) {
    es_instant at;
    ES_TRY(es_time_parse(NULL, text, NULL, &at, error));
    if (compact(at, stamp)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "format: iCalendar holds the years 1 to 9999, and not %s; use csv or json", text);
}

void icalendar_begin(FILE *out) {
    fputs("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Earthshine//Almanac//EN\r\n", out);
}

es_status icalendar_add(FILE *out, const icalendar_entry *entry, es_error *error) {
    char start[ES_TIME_TEXT], end[ES_TIME_TEXT], now[ES_TIME_TEXT];
    ES_TRY(read_stamp(entry->start, start, error));
    if (entry->end) ES_TRY(read_stamp(entry->end, end, error));
    compact(es_instant_of_unix((double)time(NULL)), now);
    /* The same entry has the same name in any file, so that importing it again replaces it. */
    uint64_t name =
        es_hash((uint64_t)llround(entry->latitude_deg * 1e4), (uint64_t)llround(entry->longitude_deg * 1e4));
    for (const char *letter = entry->summary; *letter; letter++) name = es_hash(name, (uint8_t)*letter);

    fprintf(out, "BEGIN:VEVENT\r\nUID:earthshine-%s-%016" PRIx64 "\r\nDTSTAMP:%s\r\nDTSTART:%s\r\n", start,
            name, now, start);
    if (entry->end && strcmp(end, start) > 0) fprintf(out, "DTEND:%s\r\n", end);
    write_text(out, "SUMMARY", entry->summary);
    if (entry->description && entry->description[0]) write_text(out, "DESCRIPTION", entry->description);
    fprintf(out, "GEO:%.4f;%.4f\r\nTRANSP:TRANSPARENT\r\nEND:VEVENT\r\n", entry->latitude_deg,
            entry->longitude_deg);
    return ES_OK;
}

void icalendar_end(FILE *out) {
    fputs("END:VCALENDAR\r\n", out);
}
