#include <stdlib.h>

#include "base/number.h"
#include "earthshine/status.h"
#include "time/calendar.h"
#include "time/text.h"
#include "time/zone.h"

char *es_date_text(int day_number, char text[ES_TIME_TEXT]) {
    const es_date date = es_date_of(day_number, ES_GREGORIAN);
    const bool plain = date.year >= 0 && date.year <= 9999;
    es_format(text, ES_TIME_TEXT, plain ? "%04d-%02d-%02d" : "%+07d-%02d-%02d", date.year, date.month,
              date.day);
    return text;
}

char *es_date_in_words(int day_number, char text[ES_TIME_NOTE]) {
    const bool old = es_date_of(day_number, ES_GREGORIAN).year < 1583;
    const es_date date = es_date_of(day_number, old ? ES_JULIAN : ES_GREGORIAN);
    char iso[ES_TIME_TEXT], year[ES_TIME_TEXT];
    if (date.year > 0)
        es_format(year, sizeof year, "%d", date.year);
    else
        es_format(year, sizeof year, "%d BC (astronomical year %d)", 1 - date.year, date.year);
    const int length = es_format(text, ES_TIME_NOTE, "%d %s %s", date.day, es_month_name(date.month), year);
    if (old)
        es_format(text + length, ES_TIME_NOTE - length, " Julian, %s Gregorian, day number %d",
                  es_date_text(day_number, iso), day_number);
    return text;
}

char *es_offset_text(int offset_s, char text[ES_TIME_TEXT]) {
    const int size = abs(offset_s);
    const int length =
        es_format(text, ES_TIME_TEXT, "%c%02d:%02d", offset_s < 0 ? '-' : '+', size / 3600, size / 60 % 60);
    if (size % 60) es_format(text + length, ES_TIME_TEXT - length, ":%02d", size % 60);
    return text;
}

static char *write_stamp(es_instant at, int decimals, int offset_s, const char *suffix,
                         char text[ES_TIME_TEXT]) {
    enum { DAY = 86400 };
    const es_civil civil = es_civil_of(at);
    const long long ticks_a_second = llround(pow(10, decimals));
    long long ticks = llround((civil.second - floor(civil.second)) * (double)ticks_a_second);
    int day = civil.day, second = (int)civil.second + (int)(ticks / ticks_a_second);
    ticks %= ticks_a_second;
    const bool leaping = second == DAY && es_day_has_leap_second(day);
    if (second >= DAY && !leaping) day++, second = 0;
    second += offset_s - leaping;
    if (second < 0) day--, second += DAY;
    if (second >= DAY) day++, second -= DAY;

    char date[ES_TIME_TEXT], fraction[ES_TIME_TEXT] = "";
    if (decimals > 0) es_format(fraction, sizeof fraction, ".%0*lld", decimals, ticks);
    es_format(text, ES_TIME_TEXT, "%sT%02d:%02d:%02d%s%s", es_date_text(day, date), second / 3600,
              second / 60 % 60, second % 60 + leaping, fraction, suffix);
    return text;
}

char *es_time_rounded(es_instant at, char text[ES_TIME_TEXT]) {
    return write_stamp(at, 0, 0, "Z", text);
}

char *es_time_text(es_instant at, char text[ES_TIME_TEXT]) {
    at = es_instant_of_jd(at.day, at.fraction);
    for (int decimals = 0; decimals <= 12; decimals += 3) {
        es_instant back;
        if (es_time_parse(NULL, write_stamp(at, decimals, 0, "Z", text), NULL, &back, NULL) == ES_OK &&
            back.day == at.day && back.fraction == at.fraction)
            return text;
    }
    /* Rounding in the time scales leaves a rare instant that no civil stamp reaches. */
    const bool borrow = at.day < 0 && at.fraction > 0;
    char fraction[ES_NUMBER_TEXT];
    es_format(fraction, sizeof fraction, "%.17f", borrow ? 1 - at.fraction : at.fraction);
    es_format(text, ES_TIME_TEXT, "JD %s%.0f%s TT", at.day < 0 ? "-" : "", fabs(at.day + borrow),
              fraction + 1);
    return text;
}

es_status es_time_local(const es_host *host, const char *zone, es_instant at, char text[ES_TIME_TEXT],
                        es_error *error) {
    char offset[ES_TIME_TEXT];
    int offset_s = 0;
    ES_TRY(es_zone_offset(host, zone, at, &offset_s, error));
    write_stamp(at, 0, offset_s, zone && *zone ? es_offset_text(offset_s, offset) : "Z", text);
    return ES_OK;
}
