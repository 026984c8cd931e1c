#include "query/planning/event_search.h"

#include <string.h>

#include "base/number.h"
#include "base/text/fold.h"
#include "base/typed.h"

#define BIT(kind) (1U << (kind))
#define ECLIPSES (BIT(ES_SOLAR_ECLIPSE) | BIT(ES_LUNAR_ECLIPSE))
#define TRANSITS (BIT(ES_MERCURY_TRANSIT) | BIT(ES_VENUS_TRANSIT))

/* `*cursor` is in folded text, where any punctuation is a space. */
static unsigned scan_kind(const char **cursor) {
    static const struct {
        const char *words;
        unsigned kinds;
    } groups[] = {{"eclipse|eclipses", ECLIPSES},
                  {"transit|transits", TRANSITS},
                  {"pass|passes", BIT(ES_SATELLITE_PASS)},
                  {"phase|phases", BIT(ES_MOON_PHASE)}};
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

static int usual_days(unsigned kinds) {
    int days = 365;
    for (int kind = 0; kind < ES_EVENT_KINDS; kind++) {
        const int usual = es_event_kind_rules(kind)->usual_days;
        if (kinds & BIT(kind) && usual > 0 && usual < days) days = usual;
    }
    return days;
}

static es_status read_kinds(const es_question *q, bool anywhere, unsigned *kinds, es_error *error) {
    const es_key text = es_fold(q->kind);
    const bool has_mark = !isnan(q->azimuth);
    const bool of_satellite = q->object[0] && es_is_satellite(q->subject.body);
    *kinds = has_mark       ? BIT(ES_ALIGNMENT)
             : q->kind[0]   ? 0
             : of_satellite ? BIT(ES_SATELLITE_PASS)
                            : usual_kinds(anywhere);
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
    ES_TRY(es_question_span(q, usual_days(search->kinds), longest_years(search->kinds), &search->from,
                            &search->to, error));
    if (!search->anywhere || !es_is_solar(es_observatory_object(here))) ES_TRY(es_question_stand(q, error));
    search->horizon = search->anywhere ? es_level_horizon(0) : q->horizon;
    return ES_OK;
}
