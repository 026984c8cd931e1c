/* The almanac's days, and the chart of a night. */
#include <stdlib.h>
#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "query/json/json.h"
#include "query/planning/almanac.h"

#define HOUR_S 3600.0

typedef struct writer {
    const es_question *question;
    const es_almanac_day *found;
} writer;

static es_instant instant_at(const writer *w, double seconds) {
    return es_instant_after(w->found->day.watch.start.at, seconds);
}

static void add_time(const writer *w, cJSON *json, const char *key, double seconds) {
    if (isfinite(seconds))
        es_answer_local(w->question, json, key, instant_at(w, seconds));
    else
        es_answer_text(json, key, NULL);
}

static es_moment add_moment(const writer *w, cJSON *json, const char *key) {
    const es_moment moment = es_moment_named(&w->found->moments, key, 1);
    add_time(w, json, key, moment.seconds);
    return moment;
}

static void add_crossing(const writer *w, cJSON *json, const char *key) {
    char azimuth_key[ES_NAME_TEXT];
    es_format(azimuth_key, sizeof azimuth_key, "%s_az_deg", key);
    es_answer_degrees(json, azimuth_key, add_moment(w, json, key).azimuth);
}

static void add_course(const writer *w, cJSON *json, es_day_role role) {
    const es_course_keys *keys = &es_courses[role];
    const es_spans up = es_spans_within(&w->found->day.courses[role].up, w->found->day.day);
    add_crossing(w, json, keys->rise);
    es_answer_degrees(json, keys->transit_altitude, add_moment(w, json, keys->transit).altitude);
    add_crossing(w, json, keys->set);
    es_answer_number(json, keys->hours, es_spans_total(&up) / HOUR_S, 3);
}

static void add_window(const writer *w, cJSON *json, es_window window) {
    add_moment(w, json, es_windows[window].start);
    add_moment(w, json, es_windows[window].end);
    es_answer_number(json, es_windows[window].hours,
                     es_spans_total(es_day_window(&w->found->day, window)) / HOUR_S, 3);
}

static void add_every_moment(const writer *w, cJSON *list) {
    const es_moments *moments = &w->found->moments;
    for (const es_moment *moment = moments->each; moment < moments->each + moments->count; moment++) {
        cJSON *row = es_answer_row(list);
        es_answer_text(row, "key", moment->key);
        if (moment->nth > 1) es_json_add_number(row, "nth", moment->nth);
        add_time(w, row, "time", moment->seconds);
        if (!isnan(moment->end_s)) add_time(w, row, "end", moment->end_s);
        if (!isnan(moment->azimuth)) es_answer_degrees(row, "az_deg", moment->azimuth);
        if (!isnan(moment->altitude)) es_answer_degrees(row, "alt_deg", moment->altitude);
    }
}

static es_status write_day(const writer *w, cJSON *json, es_error *error) {
    const es_almanac_day *found = w->found;
    const es_day *day = &found->day;
    char date[ES_TIME_TEXT];
    if (!json) return es_out_of_memory(error);
    es_answer_text(json, "date", es_date_text(found->day_number, date));
    es_answer_clock(w->question, json, found->day_number);
    add_time(w, json, "from", 0);
    add_time(w, json, "to", day->day.to_s);
    es_answer_number(json, "lat_deg", day->watch.place.latitude / ES_DEGREE, 8);
    es_answer_number(json, "lon_deg", day->watch.place.longitude / ES_DEGREE, 8);
    es_answer_text(json, "horizon", day->horizon.skyline ? "skyline" : "level");
    es_answer_degrees(json, "dip_deg", es_level_horizon(0).level - day->horizon.level);
    for (int i = 0; i < ES_TWILIGHTS; i++) add_moment(w, json, es_twilights[i].morning);
    add_course(w, json, ES_DAY_SUN);
    for (int i = ES_TWILIGHTS - 1; i >= 0; i--) add_moment(w, json, es_twilights[i].evening);
    add_course(w, json, ES_DAY_MOON);
    es_answer_text(json, "moon_phase", found->moon_phase.name);
    add_time(w, json, "moon_phase_time", found->moon_phase.exact_s);
    es_answer_number(json, "moon_illuminated", found->moon_lit, 3);
    add_window(w, json, ES_DARKNESS);
    add_window(w, json, ES_MOONLESS);
    add_course(w, json, ES_DAY_CENTRE);
    add_window(w, json, ES_CENTRE_WINDOW);
    if (day->course_count > ES_DAY_OBJECT) {
        es_answer_text(json, "object", w->question->object_name);
        add_course(w, json, ES_DAY_OBJECT);
        add_window(w, json, ES_OBJECT_WINDOW);
    }
    cJSON *links = cJSON_AddObjectToObject(json, "links");
    for (const es_day_picture *picture = found->pictures.each;
         picture < found->pictures.each + found->pictures.count; picture++)
        ES_TRY(es_answer_link(w->question, links, picture->key, &picture->plan, error));
    add_every_moment(w, cJSON_AddArrayToObject(json, "moments"));
    return ES_OK;
}

static es_status write_days(const es_almanac *almanac, es_almanac_day *found, cJSON *list, es_error *error) {
    const es_question *q = almanac->question;
    for (int index = 0; index < almanac->count; index++) {
        bool exists = false;
        ES_TRY(es_almanac_get(almanac, index, found, &exists, error));
        if (exists) ES_TRY(write_day(&(writer){q, found}, es_answer_row(list), error));
        es_world_progress(q->here.system.world, "days", index + 1, almanac->count);
    }
    if (list->child) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "date: %s left that date out of its calendar", q->here.settings.zone);
}

static es_status answer_almanac(es_question *question, cJSON **answer, es_error *error) {
    es_almanac almanac;
    ES_TRY(es_almanac_begin(question, &almanac, error));
    es_almanac_day *found = calloc(1, sizeof *found);
    cJSON *list = *answer = cJSON_CreateArray();
    const es_status status =
        found && list ? write_days(&almanac, found, list, error) : es_out_of_memory(error);
    free(found);
    if (status != ES_OK || almanac.is_list) return status;
    *answer = cJSON_DetachItemFromArray(list, 0);
    cJSON_Delete(list);
    return ES_OK;
}

es_status es_plan_almanac(const es_world *world, const es_observatory *from, const cJSON *question,
                          cJSON **answer, es_error *error) {
    return es_question_ask(answer_almanac, true, world, from, question, answer, error);
}

/* "21:05" on the zone's clock, to the nearest minute. */
static void add_clock(const writer *w, cJSON *json, const char *key, double seconds) {
    char text[ES_TIME_TEXT];
    char *clock = strchr(es_question_stamp(w->question, instant_at(w, seconds + 30), text), 'T') + 1;
    clock[strlen("21:05")] = '\0';
    es_answer_text(json, key, clock);
}

static void add_curves(const writer *w, const es_night *night, cJSON *curves) {
    static const char *const keys[ES_DAY_ROLES] = {"sun", "moon", "centre", "object"};
    const char *const names[ES_DAY_ROLES] = {"Sun", "Moon", "Galactic centre", w->question->object_name};
    for (int role = 0; role < w->found->day.course_count; role++) {
        cJSON *row = es_answer_row(curves);
        es_answer_text(row, "key", keys[role]);
        es_answer_text(row, "name", names[role]);
        cJSON *altitudes = cJSON_AddArrayToObject(row, "alt_deg");
        for (int step = 0; step <= ES_NIGHT_STEPS && altitudes; step++)
            cJSON_AddItemToArray(altitudes,
                                 es_json_number(round(night->altitudes[role][step] / ES_DEGREE * 10) / 10));
    }
}

static void add_spans(const writer *w, cJSON *list, const char *key, const es_spans *spans) {
    const es_spans shown = es_spans_within(spans, w->found->day.night);
    for (const es_span *span = shown.each; span < shown.each + shown.count; span++) {
        cJSON *row = es_answer_row(list);
        es_answer_text(row, "key", key);
        es_answer_number(row, "from", span->from_s / ES_DAY_S, 5);
        es_answer_number(row, "to", span->to_s / ES_DAY_S, 5);
        add_clock(w, row, "start", span->from_s);
        add_clock(w, row, "end", span->to_s);
    }
}

/* Each band is where the Sun is above a level, so each lies over the one before. */
static void add_bands(const writer *w, cJSON *json) {
    static const char *const levels[ES_SUN_LEVELS] = {"astronomical", "nautical", "blue", "golden", "day"};
    static const char *const names[ES_WINDOWS] = {"darkness", "moonless", "centre", "object"};
    const es_day *day = &w->found->day;
    cJSON *bands = cJSON_AddArrayToObject(json, "bands"), *windows = cJSON_AddArrayToObject(json, "windows");
    for (int level = 0; level < ES_SUN_LEVELS; level++)
        add_spans(w, bands, levels[level], &day->sun_above[level]);
    for (int window = 0; window < ES_WINDOWS; window++)
        add_spans(w, windows, names[window], es_day_window(day, window));
}

static es_status write_night(const es_question *question, const es_night *night, cJSON *json,
                             es_error *error) {
    const es_almanac_day *found = &night->hours;
    const writer *w = &(writer){question, found};
    char date[ES_TIME_TEXT];
    es_answer_text(json, "date", es_date_text(found->day_number, date));
    es_answer_text(json, "previous", es_date_text(found->day_number - 1, date));
    es_answer_text(json, "next", es_date_text(found->day_number + 1, date));
    es_answer_utc(json, "end", instant_at(w, ES_DAY_S));
    es_answer_clock(question, json, found->day_number);
    es_answer_text(json, "moon_phase", found->moon_phase.name);
    es_answer_number(json, "moon_illuminated", found->moon_lit, 3);
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (int step = 0; step < ES_NIGHT_STEPS; step++) {
        cJSON *row = es_answer_row(steps);
        es_answer_utc(row, "utc", instant_at(w, step * ES_NIGHT_STEP_S));
        add_clock(w, row, "clock", step * ES_NIGHT_STEP_S);
    }
    add_curves(w, night, cJSON_AddArrayToObject(json, "curves"));
    add_bands(w, json);
    cJSON *moments = cJSON_AddArrayToObject(json, "moments");
    for (const es_day_picture *picture = found->pictures.each;
         picture < found->pictures.each + found->pictures.count; picture++) {
        cJSON *row = es_answer_row(moments);
        es_answer_text(row, "key", picture->key);
        es_answer_text(row, "title", picture->plan.label);
        add_clock(w, row, "clock", picture->seconds);
        ES_TRY(es_answer_link(question, row, "link", &picture->plan, error));
    }
    return ES_OK;
}

static es_status answer_night(es_question *question, cJSON **answer, es_error *error) {
    es_night *night = calloc(1, sizeof *night);
    es_status status = night ? es_night_find(question, night, error) : es_out_of_memory(error);
    if (status == ES_OK) status = write_night(question, night, *answer = cJSON_CreateObject(), error);
    free(night);
    return status;
}

es_status es_plan_night(const es_world *world, const es_observatory *from, const cJSON *question,
                        cJSON **answer, es_error *error) {
    return es_question_ask(answer_night, true, world, from, question, answer, error);
}
