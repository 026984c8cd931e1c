/* What the formats have in common. */
#include <string.h>

#include "astro/motion/orbit.h"
#include "astro/orbit_files/formats.h"
#include "base/number.h"
#include "base/text/utf8.h"
#include "base/typed.h"
#include "time/calendar.h"

void es_orbit_row_begin(es_orbit_row *row, long line) {
    row->body = (es_minor_body){.size = sizeof row->body,
                                .name = row->name,
                                .perihelion_jd = NAN,
                                .perihelion_au = NAN,
                                .magnitude = NAN,
                                .slope = NAN,
                                .epoch_jd = NAN};
    row->name[0] = '\0';
    row->line = line;
}

void es_orbit_row_name(es_orbit_row *row, const char *text) {
    es_minor_body *body = &row->body;
    text += strspn(text, " ");
    body->is_comet = es_is_comet_name(text);
    body->number = 0;
    size_t length = strlen(text);
    if (!body->is_comet) {
        text += *text == '(';
        if (!es_is_provisional(text) && es_typed_digits(&text, &body->number) > 0)
            text += strspn(text, ") (");
        length = strcspn(text, "()");
    }
    if (length >= sizeof row->name) length = sizeof row->name - 1;
    while (length > 0 && text[length - 1] == ' ') length--;
    memcpy(row->name, text, length);
    row->name[length] = '\0';
    /* An accent in an older encoding must not spoil the JSON that the name goes into. */
    for (char *bad = row->name + es_utf8_span(row->name); *bad; bad += es_utf8_span(bad)) *bad = '?';
    if (!length && body->number) es_format(row->name, sizeof row->name, "(%d)", body->number);
}

void es_orbit_row_perihelion(es_orbit_row *row, double axis_au, double anomaly_deg) {
    es_minor_body *body = &row->body;
    if (isnan(body->perihelion_au)) body->perihelion_au = axis_au * (1 - body->eccentricity);
    if (!isnan(body->perihelion_jd)) return;
    const double axis_m = fabs(body->perihelion_au / (1 - body->eccentricity)) * ES_AU_M;
    const double anomaly = (body->eccentricity < 1 ? remainder(anomaly_deg, 360) : anomaly_deg) * ES_DEGREE;
    body->perihelion_jd = body->epoch_jd - anomaly * axis_m * sqrt(axis_m / ES_SUN_GM_M3_S2) / ES_DAY_S;
}

es_status es_orbit_date(double year, double month, double day, double *jd, es_error *error) {
    if (!(year >= ES_FIRST_YEAR && year <= ES_LAST_YEAR && month >= 1 && month <= 12 && day >= 0 && day < 32))
        return es_fail(error, ES_BAD_INPUT, "there is no day %g of month %g in %g", day, month, year);
    const es_date first = {(int)year, (int)month, 1};
    *jd = es_day_number(first, year < 1583 ? ES_JULIAN : ES_GREGORIAN) - 1.5 + day;
    return ES_OK;
}
