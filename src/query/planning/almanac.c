#include "query/planning/almanac.h"

#include "astro/address.h"
#include "astro/world.h"
#include "time/calendar.h"
#include "time/zone.h"

/* The two spans are seconds from `start`. */
static es_status find_day(const es_question *question, es_instant start, es_span day_span, es_span night_span,
                          es_almanac_day *found, es_error *error) {
    es_day *day = &found->day;
    const es_system *sol = &question->here.system;
    ES_TRY(es_world_prepare(sol->world, start, error));
    ES_TRY(es_world_prepare(sol->world, es_instant_after(start, night_span.to_s), error));
    if (day->course_count == 0) { /* the first of a run of days */
        day->objects[ES_DAY_SUN] = es_solar_object(ES_SUN);
        day->objects[ES_DAY_MOON] = es_solar_object(ES_LUNA);
        day->objects[ES_DAY_OBJECT] = question->subject;
        ES_TRY(es_resolve(sol->world, "galactic centre", &day->objects[ES_DAY_CENTRE], error));
    }
    day->course_count = question->object[0] ? ES_DAY_ROLES : ES_DAY_OBJECT;
    day->watch = es_watch_from(sol, question->eye, start);
    day->horizon = question->horizon;
    day->day = day_span, day->night = night_span;
    day->least_altitude = isnan(question->altitude) ? -ES_PI / 2 : question->altitude * ES_DEGREE;
    ES_TRY(es_day_find(day, error));
    es_moments_find(day, &found->moments);
    es_day_pictures_find(day, &found->moments, question->object_name, &found->pictures);
    found->moon_phase = es_moon_phase_of(sol, start, day_span.to_s);
    found->moon_lit = es_moon_lit(sol, es_instant_after(start, day_span.to_s / 2));
    return ES_OK;
}

static es_status read_start(const es_question *q, es_almanac *days, es_error *error) {
    es_days named = {0};
    *days = (es_almanac){
        .question = q, .by_date = true, .start = q->here.settings.time, .is_list = q->to[0] || q->days};
    if (q->date[0]) {
        ES_TRY(es_question_date(q, "date", q->date, &named, error));
    } else if (q->from[0]) {
        ES_TRY(es_question_time(q, "from", q->from, &days->start, error));
        /* From one date to another means whole local days, whatever the clocks do between them. */
        days->by_date = days->is_list && es_question_date(q, "from", q->from, &named, NULL) == ES_OK;
    } else {
        ES_TRY(es_question_day(q, days->start, &named.first, error));
        named.last = named.first;
    }
    days->first_day = named.first;
    days->count = q->days ? q->days : named.last - named.first + 1;
    days->is_list |= days->count > 1;
    return ES_OK;
}

static es_status read_range(const es_question *q, es_almanac *days, es_error *error) {
    ES_TRY(read_start(q, days, error));
    if (q->to[0]) {
        es_instant end;
        es_days named;
        ES_TRY(es_question_time(q, "to", q->to, &end, error));
        if (es_question_date(q, "to", q->to, &named, NULL) == ES_OK)
            end = es_instant_after(end, (named.last - named.first + 1) * ES_DAY_S);
        else
            ES_TRY(es_question_day(q, end, &named.last, error));
        days->count = days->by_date ? named.last - days->first_day + 1
                                    : (int)ceil(es_seconds_between(days->start, end) / ES_DAY_S - 1e-3);
        if (days->count < 1) return es_fail(error, ES_BAD_INPUT, "to: '%s' is before the first day", q->to);
    }
    const int most = q->most_days ? q->most_days : ES_MOST_ALMANAC_DAYS;
    if (days->count <= most) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: that is %d days; an almanac has at most %d",
                   q->days    ? "days"
                   : q->to[0] ? "to"
                              : "date",
                   days->count, most);
}

es_status es_almanac_begin(es_question *question, es_almanac *almanac, es_error *error) {
    ES_TRY(read_range(question, almanac, error));
    const int first_day = almanac->by_date ? almanac->first_day : es_civil_of(almanac->start).day;
    if (es_date_of(first_day + almanac->count - 1, ES_GREGORIAN).year > ES_LAST_YEAR)
        return es_fail(error, ES_BAD_INPUT, "days: years run up to %d", ES_LAST_YEAR);
    return es_question_stand(question, error);
}

/* A date's night is the one that begins on it, from noon to noon. */
es_status es_almanac_get(const es_almanac *almanac, int index, es_almanac_day *found, bool *exists,
                         es_error *error) {
    const es_question *q = almanac->question;
    es_instant start = es_instant_after(almanac->start, index * ES_DAY_S), end;
    es_span day = {0, ES_DAY_S}, night = day;
    found->day_number = almanac->first_day + index;
    if (almanac->by_date) {
        ES_TRY(es_question_midnight(q, found->day_number, &start, error));
        ES_TRY(es_question_midnight(q, found->day_number + 1, &end, error));
        day.to_s = round(es_seconds_between(start, end));
        night = (es_span){day.to_s - ES_DAY_S / 2, day.to_s + ES_DAY_S / 2};
    } else {
        ES_TRY(es_zone_day(q->host, q->here.settings.zone, start, &found->day_number, error));
    }
    *exists = day.to_s > 0;
    if (!*exists) return ES_OK;
    return find_day(q, start, day, night, found, error);
}

/* Noon is half a day before the night's midnight, on a whole step of the clock. */
es_status es_night_noon(const es_question *q, int day_number, es_instant *noon, es_error *error) {
    ES_TRY(es_question_midnight(q, day_number + 1, noon, error));
    es_civil civil = es_civil_of(es_instant_after(*noon, -ES_DAY_S / 2));
    civil.second = round(civil.second / ES_NIGHT_STEP_S) * ES_NIGHT_STEP_S;
    *noon = es_instant_of_local(civil, 0);
    return ES_OK;
}

es_status es_night_begins(const es_question *q, int *day_number, es_instant *noon, es_error *error) {
    const es_instant at = q->here.settings.time;
    es_days named;
    if (q->date[0]) {
        ES_TRY(es_question_date(q, "date", q->date, &named, error));
        return es_night_noon(q, *day_number = named.first, noon, error);
    }
    ES_TRY(es_question_day(q, at, day_number, error));
    ES_TRY(es_night_noon(q, *day_number, noon, error));
    return es_seconds_between(*noon, at) > -1e-3 ? ES_OK : es_night_noon(q, --*day_number, noon, error);
}

es_status es_night_find(es_question *question, es_night *night, es_error *error) {
    const es_span whole = {0, ES_DAY_S};
    const es_day *day = &night->hours.day;
    es_instant noon;
    ES_TRY(es_question_stand(question, error));
    ES_TRY(es_night_begins(question, &night->hours.day_number, &noon, error));
    ES_TRY(find_day(question, noon, whole, whole, &night->hours, error));
    for (int role = 0; role < day->course_count; role++)
        for (int step = 0; step <= ES_NIGHT_STEPS; step++) {
            const es_horizontal toward =
                es_watch_horizontal(&day->watch, &day->courses[role].passage.target, step * ES_NIGHT_STEP_S);
            night->altitudes[role][step] = es_question_refracted(question, toward.altitude);
        }
    return ES_OK;
}
