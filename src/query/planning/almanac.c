#include <stdlib.h>

#include "astro/address.h"
#include "base/number.h"
#include "query/almanac/lunation.h"
#include "query/planning/answer.h"
#include "query/planning/moments.h"
#include "time/calendar.h"
#include "time/zone.h"

#define HOUR_S 3600.0

typedef struct page {
    const es_question *question;
    char object_name[ES_NAME_TEXT];
    es_day day;
    cJSON *json;
} page;

typedef struct range {
    bool by_date; /* local days from `first_day`, or else 24 hours at a time from `start` */
    int first_day;
    es_instant start;
    int count;
    bool is_list;
} range;

static const char *joined(const char *prefix, const char *suffix, char key[ES_NAME_TEXT]) {
    es_format(key, ES_NAME_TEXT, "%s%s", prefix, suffix);
    return key;
}

static void add_time(const page *p, const char *key, double seconds) {
    if (isfinite(seconds))
        es_answer_local(p->question, p->json, key, es_instant_after(p->day.watch.start.at, seconds));
    else
        es_answer_text(p->json, key, NULL);
}

static es_horizontal toward_at(const es_course *course, double seconds) {
    if (isnan(seconds)) return (es_horizontal){NAN, NAN};
    return es_watch_horizontal(&course->passage.watch, &course->passage.target, seconds);
}

static void add_crossing(const page *p, const char *key, const es_course *course, double seconds) {
    char azimuth_key[ES_NAME_TEXT];
    add_time(p, key, seconds);
    es_answer_degrees(p->json, joined(key, "_az_deg", azimuth_key), toward_at(course, seconds).azimuth);
}

static void add_course(const page *p, es_day_role role) {
    static const struct {
        const char *rise, *transit, *altitude, *set, *hours;
    } keys[ES_DAY_ROLES] = {{"sunrise", "solar_noon", "noon_alt_deg", "sunset", "daylight_hours"},
                            {"moonrise", "moon_transit", "moon_transit_alt_deg", "moonset", "moon_up_hours"},
                            {"galactic_centre_rise", "galactic_centre_transit",
                             "galactic_centre_transit_alt_deg", "galactic_centre_set",
                             "galactic_centre_up_hours"},
                            {"rise", "transit", "transit_alt_deg", "set", "up_hours"}};
    const es_course *course = &p->day.courses[role];
    const es_spans up = es_spans_within(&course->up, p->day.day);
    add_crossing(p, keys[role].rise, course, course->rise_s);
    add_time(p, keys[role].transit, course->transit_s);
    es_answer_degrees(p->json, keys[role].altitude, toward_at(course, course->transit_s).altitude);
    add_crossing(p, keys[role].set, course, course->set_s);
    es_answer_number(p->json, keys[role].hours, es_spans_total(&up) / HOUR_S, 3);
}

static void add_twilights(const page *p, bool evening) {
    static const struct {
        const char *morning, *evening;
        es_sun_level level;
    } rows[] = {{"astronomical_dawn", "astronomical_dusk", ES_LEVEL_ASTRONOMICAL},
                {"nautical_dawn", "nautical_dusk", ES_LEVEL_NAUTICAL},
                {"civil_dawn", "civil_dusk", ES_LEVEL_CIVIL},
                {"morning_blue_hour_start", "evening_blue_hour_end", ES_LEVEL_CIVIL},
                {"morning_blue_hour_end", "evening_blue_hour_start", ES_LEVEL_BLUE},
                {"morning_golden_hour_start", "evening_golden_hour_end", ES_LEVEL_BLUE},
                {"morning_golden_hour_end", "evening_golden_hour_start", ES_LEVEL_GOLDEN}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        const int row = evening ? ES_COUNT(rows) - 1 - i : i;
        const es_spans *above = &p->day.sun_above[rows[row].level];
        add_time(p, evening ? rows[row].evening : rows[row].morning,
                 (evening ? es_spans_first_end : es_spans_first_start)(above, p->day.day));
    }
}

static void add_window(const page *p, const char *name, const es_spans *spans) {
    const es_span longest = es_spans_longest(spans);
    char key[ES_NAME_TEXT];
    add_time(p, joined(name, "_start", key), longest.from_s);
    add_time(p, joined(name, "_end", key), longest.to_s);
    es_answer_number(p->json, joined(name, "_hours", key), es_spans_total(spans) / HOUR_S, 3);
}

static void add_moon_phase(const page *p) {
    const es_observer *start = &p->day.watch.start;
    const es_moon_phase phase = es_moon_phase_of(start->system, start->at, p->day.day.to_s);
    es_answer_text(p->json, "moon_phase", phase.name);
    add_time(p, "moon_phase_time", phase.exact_s);
    es_answer_number(p->json, "moon_illuminated",
                     es_moon_lit(start->system, es_instant_after(start->at, p->day.day.to_s / 2)), 3);
}

static es_status add_links(const page *p, es_error *error) {
    es_moment moments[ES_MOST_MOMENTS];
    const int count = es_day_moments(&p->day, p->object_name, moments);
    cJSON *links = cJSON_AddObjectToObject(p->json, "links");
    for (int i = 0; i < count; i++)
        ES_TRY(es_shot_add_link(p->question, &moments[i].shot, links, moments[i].key, error));
    return ES_OK;
}

static es_status write_page(const page *p, int day_number, es_error *error) {
    const es_day *day = &p->day;
    char date[ES_TIME_TEXT];
    es_answer_text(p->json, "date", es_date_text(day_number, date));
    es_answer_clock(p->question, p->json, day_number);
    add_time(p, "from", 0);
    add_time(p, "to", day->day.to_s);
    es_answer_number(p->json, "lat_deg", day->watch.place.latitude / ES_DEGREE, 8);
    es_answer_number(p->json, "lon_deg", day->watch.place.longitude / ES_DEGREE, 8);
    es_answer_text(p->json, "horizon", day->horizon.skyline ? "skyline" : "level");
    es_answer_degrees(p->json, "dip_deg", es_level_horizon(0).level - day->horizon.level);
    add_twilights(p, false);
    add_course(p, ES_DAY_SUN);
    add_twilights(p, true);
    add_course(p, ES_DAY_MOON);
    add_moon_phase(p);
    add_window(p, "darkness", &day->darkness);
    add_window(p, "moonless", &day->moonless);
    add_course(p, ES_DAY_CENTRE);
    add_window(p, "galactic_centre_window", &day->courses[ES_DAY_CENTRE].window);
    if (day->course_count > ES_DAY_OBJECT) {
        es_answer_text(p->json, "object", p->object_name);
        add_course(p, ES_DAY_OBJECT);
        add_window(p, "window", &day->courses[ES_DAY_OBJECT].window);
    }
    return add_links(p, error);
}

/* A date's night is the one that begins on it, from noon to noon. */
static es_status answer_day(page *p, const range *days, int index, cJSON *list, es_error *error) {
    es_instant start = es_instant_after(days->start, index * ES_DAY_S), end;
    es_span day = {0, ES_DAY_S}, night = day;
    int day_number = days->first_day + index;
    if (days->by_date) {
        ES_TRY(es_question_midnight(p->question, day_number, &start, error));
        ES_TRY(es_question_midnight(p->question, day_number + 1, &end, error));
        day.to_s = round(es_seconds_between(start, end));
        if (day.to_s == 0) return ES_OK; /* the zone crossed the date line, and left this date out */
        night = (es_span){day.to_s - ES_DAY_S / 2, day.to_s + ES_DAY_S / 2};
    } else {
        ES_TRY(es_zone_day(p->question->host, p->question->here.settings.zone, start, &day_number, error));
    }
    if (!es_time_in_range(start))
        return es_fail(error, ES_BAD_INPUT, "days: years run up to %d", ES_LAST_YEAR);
    ES_TRY(es_question_find_day(p->question, start, day, night, &p->day, error));
    p->json = es_answer_row(list);
    if (!p->json) return es_out_of_memory(error);
    return write_page(p, day_number, error);
}

static es_status read_start(const es_question *q, range *days, es_error *error) {
    es_days named = {0};
    *days = (range){.by_date = true, .start = q->here.settings.time, .is_list = q->to[0] || q->days};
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

static es_status read_range(const es_question *q, range *days, es_error *error) {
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
    if (days->count <= ES_MOST_ALMANAC_DAYS) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: that is %d days; an almanac has at most %d",
                   q->days ? "days" : "to", days->count, ES_MOST_ALMANAC_DAYS);
}

static es_status write_pages(page *p, const range *days, cJSON *list, es_error *error) {
    const es_question *q = p->question;
    if (q->object[0])
        ES_TRY(es_object_identify(q->here.system.world, q->subject, p->object_name, NULL, error));
    for (int index = 0; index < days->count; index++) ES_TRY(answer_day(p, days, index, list, error));
    if (list->child) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "date: %s left that date out of its calendar", q->here.settings.zone);
}

static es_status answer_almanac(es_question *question, cJSON **answer, es_error *error) {
    range days;
    ES_TRY(read_range(question, &days, error));
    ES_TRY(es_question_stand(question, error));
    page *p = calloc(1, sizeof *p);
    cJSON *list = *answer = cJSON_CreateArray();
    if (p) p->question = question;
    const es_status status = p && list ? write_pages(p, &days, list, error) : es_out_of_memory(error);
    free(p);
    if (status != ES_OK || days.is_list) return status;
    *answer = cJSON_DetachItemFromArray(list, 0);
    cJSON_Delete(list);
    return ES_OK;
}

es_status es_plan_almanac(const es_world *world, const es_observatory *from, const cJSON *question,
                          cJSON **answer, es_error *error) {
    return es_question_ask(answer_almanac, true, world, from, question, answer, error);
}
