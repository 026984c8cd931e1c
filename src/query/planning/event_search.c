#include "query/planning/event_search.h"

#include <string.h>

#include "base/number.h"
#include "base/text/fold.h"
#include "base/typed.h"
#include "time/calendar.h"
#include "time/zone.h"

#define BIT(kind) (1U << (kind))
#define ECLIPSES (BIT(ES_SOLAR_ECLIPSE) | BIT(ES_LUNAR_ECLIPSE))
#define TRANSITS (BIT(ES_MERCURY_TRANSIT) | BIT(ES_VENUS_TRANSIT))

/* `*cursor` is in folded text, where any punctuation is a space. */
static unsigned scan_kind(const char **cursor) {
    static const struct {
        const char *words;
        unsigned kinds;
    } groups[] = {
        {"eclipse|eclipses", ECLIPSES}, {"transit|transits", TRANSITS}, {"phase|phases", BIT(ES_MOON_PHASE)}};
    for (int kind = 0; kind < ES_EVENT_KINDS; kind++) {
        const es_key name = es_fold(es_event_kind_name(kind));
        char words[3 * ES_KEY_TEXT];
        es_format(words, sizeof words, "%s|%ss", name.text, name.text);
        if (es_typed_word(cursor, words)) return BIT(kind);
    }
    for (int i = 0; i < ES_COUNT(groups); i++)
        if (es_typed_word(cursor, groups[i].words)) return groups[i].kinds;
    return 0;
}

static unsigned usual_kinds(bool anywhere) {
    unsigned kinds = 0;
    for (int kind = 0; kind < ES_EVENT_KINDS; kind++) {
        const es_event_rules *rules = es_event_kind_rules(kind);
        if (rules->is_usual && (rules->needs_no_site || !anywhere)) kinds |= BIT(kind);
    }
    return kinds;
}

static double longest_years(unsigned kinds) {
    double years = ES_MOST_EVENT_YEARS;
    for (int kind = 0; kind < ES_EVENT_KINDS; kind++) {
        const double most = es_event_kind_rules(kind)->most_years;
        if (kinds & BIT(kind) && most > 0) years = fmin(years, most);
    }
    return years;
}

static es_status read_kinds(const es_question *q, bool anywhere, unsigned *kinds, es_error *error) {
    const es_key text = es_fold(q->kind);
    const bool has_mark = !isnan(q->azimuth);
    *kinds = has_mark ? BIT(ES_ALIGNMENT) : q->kind[0] ? 0 : usual_kinds(anywhere);
    for (const char *at = text.text; *at || !*kinds; at += *at == ' ') {
        const unsigned more = scan_kind(&at);
        const es_field *field = es_question_fields;
        while (strcmp(field->key, "kind") != 0) field++;
        if (!more)
            return es_fail(error, ES_BAD_INPUT, "kind: \"%.80s\" is not accepted; give %s", q->kind,
                           field->choices);
        *kinds |= more;
    }
    if (!has_mark && (*kinds & BIT(ES_ALIGNMENT) || !isnan(q->altitude)))
        return es_fail(error, ES_BAD_INPUT, "azimuth: an alignment needs one, from 0 to 360 deg");
    for (int kind = 0; kind < ES_EVENT_KINDS && anywhere; kind++)
        if (*kinds & BIT(kind) && !es_event_kind_rules(kind)->needs_no_site)
            return es_fail(error, ES_BAD_INPUT, "site: the kind %s needs one; give LAT,LON or a city",
                           es_event_kind_name(kind));
    return ES_OK;
}

static es_status read_span(const es_question *q, es_event_search *search, es_error *error) {
    const char *start = q->from[0] ? q->from : q->date;
    const double most_years = longest_years(search->kinds);
    const char *end = q->to[0] || q->days ? q->to : q->date;
    es_days last;
    search->from = q->here.settings.time;
    if (start[0]) ES_TRY(es_question_time(q, q->from[0] ? "from" : "date", start, &search->from, error));
    search->to =
        es_instant_after(search->from, (q->days ? q->days : fmin(365, most_years * 365.25)) * ES_DAY_S);
    if (end[0]) ES_TRY(es_question_time(q, "to", end, &search->to, error));
    if (end[0] && es_question_date(q, "to", end, &last, NULL) == ES_OK) {
        es_instant midnight[2];
        ES_TRY(es_zone_instants(q->host, q->here.settings.zone, (es_civil){last.last + 1, 0}, midnight,
                                &(int){0}, error));
        search->to = midnight[0];
    }
    const double years = es_seconds_between(search->from, search->to) / ES_YEAR_S;
    if (years <= 0) return es_fail(error, ES_BAD_INPUT, "to: '%s' is not after the search's start", end);
    if (!es_time_in_range(es_instant_after(search->to, -ES_DAY_S)))
        return es_fail(error, ES_BAD_INPUT, "to: years run up to %d", ES_LAST_YEAR);
    /* The last date is included, and the clocks may have changed on the way. */
    if (years <= most_years + 1.5 * ES_DAY_S / ES_YEAR_S) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: that is %.1f years; this search covers at most %.4g",
                   q->days ? "days" : "to", ceil(10 * years) / 10, most_years);
}

es_status es_event_search_of(es_question *q, es_event_search *search, es_error *error) {
    const es_observatory *here = &q->here;
    const double mark_altitude = isnan(q->altitude) ? 0 : q->altitude * ES_DEGREE;
    *search = (es_event_search){
        .sol = &here->system,
        .anywhere = !q->has_site,
        .place = q->eye,
        .hidden_too = q->all,
        .has_object = q->object[0] != '\0',
        .object = q->subject,
        .conjunction_within = (isnan(q->within) ? 3 : q->within) * ES_DEGREE,
        .faintest_vmag = isnan(q->magnitude) ? 3 : q->magnitude,
        .mark = {q->azimuth * ES_DEGREE,
                 mark_altitude - (q->has_air ? es_air_drop(&q->air, q->eye.height_m, mark_altitude) : 0)},
        .mark_within = (isnan(q->within) ? 0.5 : q->within) * ES_DEGREE,
        .red_spot_deg = here->settings.environment.red_spot_deg,
    };
    ES_TRY(read_kinds(q, search->anywhere, &search->kinds, error));
    ES_TRY(read_span(q, search, error));
    if (!search->anywhere || !es_is_solar(es_observatory_object(here))) ES_TRY(es_question_stand(q, error));
    search->horizon = search->anywhere ? es_level_horizon(0) : q->horizon;
    return ES_OK;
}
