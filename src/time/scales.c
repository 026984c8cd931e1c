#include "time/scales.h"

#include <erfa.h>

#include "time/calendar.h"

enum { FIRST_UTC_DAY = 2441318 }; /* 1972-01-01 */
static const double tt_minus_tai_s = 32.184;

static double tai_minus_utc(int day) {
    const es_date date = es_date_of(day, ES_GREGORIAN);
    double seconds = 0;
    eraDat(date.year, date.month, date.day, 0, &seconds); /* years past its table are "dubious", and fine */
    return seconds;
}

/* The instant at which Terrestrial Time itself has this reading. */
static es_instant tt_reading(int day, double second) {
    return es_instant_after((es_instant){day - 1, 0.5}, second);
}

static es_civil reading_behind_tt(es_instant at, double lag_s) {
    const double second = (at.fraction + 0.5) * ES_DAY_S - lag_s;
    const double days = floor(second / ES_DAY_S);
    return (es_civil){(int)(at.day + days), second - days * ES_DAY_S};
}

bool es_day_has_leap_second(int day) {
    return day >= FIRST_UTC_DAY && tai_minus_utc(day + 1) > tai_minus_utc(day);
}

es_instant es_instant_of_civil(es_civil civil) {
    if (civil.day >= FIRST_UTC_DAY)
        return tt_reading(civil.day, civil.second + tai_minus_utc(civil.day) + tt_minus_tai_s);
    es_instant at = tt_reading(civil.day, civil.second);
    for (int pass = 0; pass < 4; pass++) at = tt_reading(civil.day, civil.second + es_delta_t(at));
    return at;
}

es_civil es_civil_of(es_instant at) {
    /* TT is ahead, so the date is TT's own or the one before. */
    const int tt_day = reading_behind_tt(at, 0).day;
    for (int day = tt_day; day >= FIRST_UTC_DAY && day >= tt_day - 1; day--) {
        const double second = es_seconds_between(es_instant_of_civil((es_civil){day, 0}), at);
        if (second >= 0) return (es_civil){day, second};
    }
    return reading_behind_tt(at, es_delta_t(at));
}

es_instant es_instant_rounded(es_instant at, int parts_a_second) {
    es_civil civil = es_civil_of(es_instant_after(at, 0.5 / parts_a_second));
    const double minute_s = 60 * floor(fmin(civil.second, ES_DAY_S - 1) / 60);
    civil.second = minute_s + floor((civil.second - minute_s) * parts_a_second) / parts_a_second;
    return es_instant_of_civil(civil);
}

es_instant es_instant_of_unix(double unix_s) {
    const double days = floor(unix_s / ES_DAY_S);
    return es_instant_of_civil((es_civil){ES_UNIX_EPOCH_DAY + (int)days, unix_s - days * ES_DAY_S});
}

double es_unix_of(es_instant at) {
    const es_civil civil = es_civil_of(at);
    return (civil.day - ES_UNIX_EPOCH_DAY) * ES_DAY_S + civil.second;
}

double es_tdb_minus_tt(es_instant at) {
    const double anomaly = 6.2401 + 628.3076 * es_days_since_j2000(at) / 36525;
    return 0.001657 * sin(anomaly);
}
