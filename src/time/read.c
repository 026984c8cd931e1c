#include <string.h>

#include "base/number.h"
#include "base/typed.h"
#include "earthshine/status.h"
#include "time/stamp.h"
#include "time/zone.h"

enum { LONGEST_TEXT = 160 };

static es_status now_of(const es_host *host, es_instant *at, es_error *error) {
    if (!host || !host->now)
        return es_fail(error, ES_BAD_INPUT, "there is no clock here to say when that is: give a date");
    *at = es_instant_rounded(es_instant_of_unix(host->now(host->user)), 1000);
    return ES_OK;
}

static es_instant tt_of(es_instant reading, es_stamp_scale scale) {
    return scale == ES_STAMP_TDB ? es_instant_after(reading, -es_tdb_minus_tt(reading)) : reading;
}

/* The whole days and their fraction are read apart, so that no digit is lost. */
static es_status read_julian_date(const char *text, double origin, es_instant *at, es_error *error) {
    text += strspn(text, " :=");
    const double sign = *text == '-' ? -1 : 1;
    int whole = 0;
    double fraction = 0;
    text += sign < 0;
    bool read = es_typed_digits(&text, &whole) > 0;
    if (*text == '.' || *text == ',') {
        char digits[LONGEST_TEXT];
        const int count = (int)strspn(++text, "0123456789");
        es_format(digits, sizeof digits, "0.%.*s", count, text);
        read = read && es_number_parse(digits, &fraction);
        text += count;
    }
    text += *text == ' ';
    const es_stamp_scale scale = es_typed_word(&text, "tt|tdt") ? ES_STAMP_TT
                                 : es_typed_word(&text, "tdb")  ? ES_STAMP_TDB
                                                                : ES_STAMP_CIVIL;
    es_typed_word(&text, "utc|ut1|ut");
    if (!read || *text)
        return es_fail(error, ES_BAD_INPUT, "write a Julian date as JD 2451545.0, then TT, TDB or UTC");
    *at = tt_of(es_instant_of_jd(origin + sign * whole, sign * fraction), scale);
    if (scale == ES_STAMP_CIVIL && es_time_in_range(*at))
        *at = es_instant_of_local((es_civil){(int)at->day, (at->fraction + 0.5) * ES_DAY_S}, 0);
    return ES_OK;
}

static es_status read_unix(const char *text, es_instant *at, es_error *error) {
    double unix_s = 0;
    if (!es_number_parse(text, &unix_s) || fabs(unix_s) > 1e12)
        return es_fail(error, ES_BAD_INPUT, "write a Unix time as @ and its seconds, such as @1741462200");
    *at = es_instant_of_unix(unix_s);
    return ES_OK;
}

static es_status settle_day(const es_host *host, const char *zone, es_stamp *stamp, es_error *error) {
    char offset[ES_TIME_TEXT];
    es_instant now;
    if (stamp->has_date) return ES_OK;
    ES_TRY(now_of(host, &now, error));
    ES_TRY(es_zone_day(host, stamp->has_offset ? es_offset_text(stamp->offset_s, offset) : zone, now,
                       &stamp->day_number, error));
    stamp->day_number += stamp->days_from_today;
    return ES_OK;
}

/* A minute's start on the zone's clock. A date alone is the day's first instant, however clocks change. */
static es_status local_minute(const es_host *host, const char *zone, const es_stamp *stamp, es_civil minute,
                              es_instant *at, es_error *error) {
    es_instant found[2];
    int count = 0, offsets[2];
    ES_TRY(es_zone_instants(host, zone, minute, found, &count, error));
    *at = found[0];
    if (count == 1 || !stamp->has_clock) return ES_OK;
    const int hour = stamp->minute_of_day / 60, past = stamp->minute_of_day % 60;
    if (count == 0)
        return es_fail(error, ES_BAD_INPUT,
                       "%02d:%02d does not exist that day in %s, since the clocks go forward over it", hour,
                       past, zone);
    char texts[2][ES_TIME_TEXT];
    for (int i = 0; i < 2; i++) ES_TRY(es_zone_offset(host, zone, found[i], &offsets[i], error));
    return es_fail(error, ES_BAD_INPUT,
                   "%02d:%02d happens twice that day in %s, since the clocks go back: add %s for the first "
                   "or %s for the second",
                   hour, past, zone, es_offset_text(offsets[0], texts[0]),
                   es_offset_text(offsets[1], texts[1]));
}

static es_status instant_of_stamp(const es_host *host, const char *zone, const es_stamp *stamp,
                                  es_instant *at, es_error *error) {
    const es_civil minute = {stamp->day_number, 60.0 * stamp->minute_of_day};
    if (stamp->scale != ES_STAMP_CIVIL) {
        *at = tt_of(es_instant_after((es_instant){minute.day - 1, 0.5}, minute.second + stamp->second),
                    stamp->scale);
        return ES_OK;
    }
    if (stamp->has_offset)
        *at = es_instant_of_local(minute, stamp->offset_s);
    else
        ES_TRY(local_minute(host, zone, stamp, minute, at, error));
    /* Through the UTC minute, so that one instant has one value however it was written. */
    es_civil utc = es_civil_of(es_instant_after(*at, 0.25));
    utc.second = floor(utc.second);
    if (stamp->second >= 60 && !(utc.second == ES_DAY_S - 60 && es_day_has_leap_second(utc.day)))
        return es_fail(error, ES_BAD_INPUT, "there was no leap second then, so the minute ends at second 59");
    *at = es_instant_of_civil((es_civil){utc.day, utc.second + stamp->second});
    return ES_OK;
}

static void write_note(const es_stamp *stamp, const char *zone, char note[ES_TIME_NOTE]) {
    char date[ES_TIME_NOTE];
    const bool zoned = zone && *zone;
    es_format(note, ES_TIME_NOTE, "%s%s%s%s",
              stamp->date_needs_saying ? es_date_in_words(stamp->day_number, date) : "",
              stamp->date_needs_saying && !stamp->has_offset ? "; " : "",
              stamp->has_offset ? ""
              : zoned           ? "local time in "
                                : "UTC, since no offset or zone was given",
              !stamp->has_offset && zoned ? zone : "");
}

static es_status read_plain(const es_host *host, const char *plain, const char *zone, es_instant *at,
                            char note[ES_TIME_NOTE], es_error *error) {
    if (strcmp(plain, "now") == 0) return now_of(host, at, error);
    if (*plain == '@') return read_unix(plain + 1, at, error);
    if (es_typed_word(&plain, "jd")) return read_julian_date(plain, 0, at, error);
    if (es_typed_word(&plain, "mjd")) return read_julian_date(plain, 2400000.5, at, error);
    es_stamp stamp;
    ES_TRY(es_stamp_scan(plain, &stamp, error));
    if (stamp.zone[0]) zone = stamp.zone;
    ES_TRY(settle_day(host, zone, &stamp, error));
    write_note(&stamp, zone, note);
    return instant_of_stamp(host, zone, &stamp, at, error);
}

static es_status make_plain(const char *text, char plain[LONGEST_TEXT], es_error *error) {
    if (es_typed_plain(text, plain, LONGEST_TEXT)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "it is longer than %d characters", LONGEST_TEXT - 1);
}

static es_status quoted(es_status status, const char *text, const char *what, es_error *error) {
    if (status == ES_OK || !error) return status;
    return es_fail(error, status, "'%.80s' is not a usable %s: %s", text, what, error->message);
}

es_status es_time_read(const es_host *host, const char *text, const char *zone, es_instant *at,
                       char note[ES_TIME_NOTE], es_error *error) {
    char plain[LONGEST_TEXT];
    es_instant read = {0};
    note[0] = '\0';
    es_status status = make_plain(text, plain, error);
    if (status == ES_OK) status = read_plain(host, plain, zone, &read, note, error);
    if (status == ES_OK && !es_time_in_range(read))
        status = es_fail(error, ES_BAD_INPUT, "years run from %d to %d", ES_FIRST_YEAR, ES_LAST_YEAR);
    if (status == ES_OK) *at = read;
    return quoted(status, text, "time", error);
}

es_status es_time_parse(const es_host *host, const char *text, const char *zone, es_instant *at,
                        es_error *error) {
    char note[ES_TIME_NOTE];
    return es_time_read(host, text, zone, at, note, error);
}

es_status es_days_parse(const es_host *host, const char *text, const char *zone, es_days *days,
                        es_error *error) {
    char plain[LONGEST_TEXT];
    es_stamp stamp = {0};
    es_status status = make_plain(text, plain, error);
    if (status == ES_OK) status = es_stamp_scan(strcmp(plain, "now") == 0 ? "today" : plain, &stamp, error);
    if (status == ES_OK && stamp.has_clock)
        status = es_fail(error, ES_BAD_INPUT, "give the day alone, with no time of day");
    if (status == ES_OK) status = settle_day(host, zone, &stamp, error);
    if (status == ES_OK) *days = (es_days){stamp.day_number, stamp.day_number + stamp.more_days};
    return quoted(status, text, "date", error);
}

bool es_time_in_range(es_instant at) {
    return at.day >= es_day_number((es_date){ES_FIRST_YEAR, 1, 1}, ES_GREGORIAN) - 1 &&
           at.day < es_day_number((es_date){ES_LAST_YEAR + 1, 1, 1}, ES_GREGORIAN);
}
