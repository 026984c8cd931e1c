#include "time/zone.h"

#include "base/typed.h"
#include "earthshine/status.h"

enum { HOUR = 3600 };

/* +1, +01, +0100, +01:00, or with seconds as local mean times have them. */
static bool scan_signed(const char **cursor, int *offset_s) {
    const char *at = *cursor + (**cursor == ' ');
    if (*at != '+' && *at != '-') return false;
    const int sign = *at++ == '-' ? -1 : 1;
    int parts[3] = {0};
    const int digits = es_typed_digits(&at, &parts[0]);
    if (digits == 0 || digits > 4) return false;
    if (digits > 2) parts[1] = parts[0] % 100, parts[0] /= 100;
    for (int part = 1; digits <= 2 && part < 3 && *at == ':'; part++) {
        at++;
        if (es_typed_digits(&at, &parts[part]) != 2) return false;
    }
    if (parts[0] > 18 || parts[1] > 59 || parts[2] > 59) return false;
    *offset_s = sign * (parts[0] * HOUR + parts[1] * 60 + parts[2]);
    *cursor = at;
    return true;
}

bool es_offset_scan(const char **cursor, int *offset_s) {
    const bool named = es_typed_word(cursor, "z|utc|ut|gmt");
    if (named) *offset_s = 0;
    return scan_signed(cursor, offset_s) || named;
}

static es_status offset_at(const es_host *host, const char *zone, double unix_s, int *offset_s,
                           es_error *error) {
    char plain[32];
    const char *rest = plain;
    *offset_s = 0;
    if (!zone || !*zone) return ES_OK;
    if (es_typed_plain(zone, plain, sizeof plain) && es_offset_scan(&rest, offset_s) && !*rest) return ES_OK;
    if (!host || !host->zone_offset)
        return es_fail(error, ES_BAD_INPUT,
                       "this host has no time zones: give an offset such as +01:00 for '%s'", zone);
    const es_status status = host->zone_offset(host->user, zone, unix_s, offset_s);
    if (status == ES_OK) return ES_OK;
    return es_fail(
        error, status,
        "there is no time zone '%s': give an IANA name such as Europe/Paris, or an offset such as +01:00",
        zone);
}

es_status es_zone_offset(const es_host *host, const char *zone, es_instant at, int *offset_s,
                         es_error *error) {
    /* To the millisecond, so that rounding cannot put the instant of a change before it. */
    return offset_at(host, zone, round(es_unix_of(at) * 1e3) / 1e3, offset_s, error);
}

es_instant es_instant_of_local(es_civil local, int offset_s) {
    const double second = local.second - offset_s, days = floor(second / ES_DAY_S);
    return es_instant_of_civil((es_civil){local.day + (int)days, second - days * ES_DAY_S});
}

es_status es_zone_instants(const es_host *host, const char *zone, es_civil local, es_instant at[2],
                           int *count, es_error *error) {
    const double clock_s = (local.day - ES_UNIX_EPOCH_DAY) * ES_DAY_S + local.second;
    int offsets[2];
    ES_TRY(offset_at(host, zone, clock_s - ES_DAY_S, &offsets[0], error));
    ES_TRY(offset_at(host, zone, clock_s + ES_DAY_S, &offsets[1], error));
    at[0] = at[1] = es_instant_of_local(local, offsets[0]);
    *count = offsets[0] == offsets[1];
    for (int i = 0; i < 2 && offsets[0] != offsets[1]; i++) {
        int actual = 0;
        ES_TRY(offset_at(host, zone, clock_s - offsets[i], &actual, error));
        if (actual == offsets[i]) at[(*count)++] = es_instant_of_local(local, actual);
    }
    return ES_OK;
}

es_status es_zone_day(const es_host *host, const char *zone, es_instant at, int *day_number,
                      es_error *error) {
    int offset_s = 0;
    ES_TRY(es_zone_offset(host, zone, at, &offset_s, error));
    *day_number = ES_UNIX_EPOCH_DAY + (int)floor((es_unix_of(at) + offset_s + 1e-3) / ES_DAY_S);
    return ES_OK;
}
