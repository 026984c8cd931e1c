/* A night from noon to noon, laid out for a chart. Places along it are shares of its length. */
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "base/number.h"
#include "query/almanac/lunation.h"
#include "query/planning/answer.h"
#include "query/planning/moments.h"
#include "time/zone.h"

enum { STEPS = 288, STEP_S = 300 };

typedef struct chart {
    const es_question *question;
    char object_name[ES_NAME_TEXT];
    es_day day;
    cJSON *json;
} chart;

static es_instant instant_at(const chart *c, double seconds) {
    return es_instant_after(c->day.watch.start.at, seconds);
}

/* "21:05" on the zone's clock. */
static const char *clock_at(const chart *c, double seconds, char text[ES_TIME_TEXT]) {
    const es_instant at = instant_at(c, seconds + 30);
    if (es_time_local(c->question->host, c->question->here.settings.zone, at, text, NULL) != ES_OK)
        es_time_rounded(at, text);
    char *clock = strchr(text, 'T') + 1;
    clock[strlen("21:05")] = '\0';
    return clock;
}

static void add_steps(const chart *c) {
    cJSON *steps = cJSON_AddArrayToObject(c->json, "steps");
    for (int step = 0; step < STEPS; step++) {
        char text[ES_TIME_TEXT];
        cJSON *row = es_answer_row(steps);
        es_answer_utc(row, "utc", instant_at(c, step * STEP_S));
        es_answer_text(row, "clock", clock_at(c, step * STEP_S, text));
    }
}

static void add_curves(const chart *c) {
    static const char *const keys[ES_DAY_ROLES] = {"sun", "moon", "centre", "object"};
    const char *const names[ES_DAY_ROLES] = {"Sun", "Moon", "Galactic centre", c->object_name};
    cJSON *curves = cJSON_AddArrayToObject(c->json, "curves");
    for (int role = 0; role < c->day.course_count; role++) {
        cJSON *row = es_answer_row(curves);
        es_answer_text(row, "key", keys[role]);
        es_answer_text(row, "name", names[role]);
        cJSON *altitudes = cJSON_AddArrayToObject(row, "alt_deg");
        for (int step = 0; step <= STEPS && altitudes; step++) {
            const es_horizontal toward =
                es_watch_horizontal(&c->day.watch, &c->day.courses[role].passage.target, step * STEP_S);
            cJSON_AddItemToArray(
                altitudes,
                es_json_number(round(es_question_refracted(c->question, toward.altitude) / ES_DEGREE * 10) /
                               10));
        }
    }
}

static void add_spans(const chart *c, cJSON *list, const char *key, const es_spans *spans) {
    const es_spans shown = es_spans_within(spans, c->day.night);
    for (const es_span *span = shown.each; span < shown.each + shown.count; span++) {
        char text[ES_TIME_TEXT];
        cJSON *row = es_answer_row(list);
        es_answer_text(row, "key", key);
        es_answer_number(row, "from", span->from_s / ES_DAY_S, 5);
        es_answer_number(row, "to", span->to_s / ES_DAY_S, 5);
        es_answer_text(row, "start", clock_at(c, span->from_s, text));
        es_answer_text(row, "end", clock_at(c, span->to_s, text));
    }
}

/* Each band is where the Sun is above a level, so each lies over the one before. */
static void add_bands(const chart *c) {
    static const char *const keys[ES_SUN_LEVELS] = {"astronomical", "nautical", "blue", "golden", "day"};
    const es_day *day = &c->day;
    cJSON *bands = cJSON_AddArrayToObject(c->json, "bands"),
          *windows = cJSON_AddArrayToObject(c->json, "windows");
    for (int level = 0; level < ES_SUN_LEVELS; level++)
        add_spans(c, bands, keys[level], &day->sun_above[level]);
    add_spans(c, windows, "darkness", &day->darkness);
    add_spans(c, windows, "moonless", &day->moonless);
    add_spans(c, windows, "centre", &day->courses[ES_DAY_CENTRE].window);
    if (day->course_count > ES_DAY_OBJECT)
        add_spans(c, windows, "object", &day->courses[ES_DAY_OBJECT].window);
}

static es_status add_moments(const chart *c, es_error *error) {
    es_moment moments[ES_MOST_MOMENTS];
    const int count = es_day_moments(&c->day, c->object_name, moments);
    cJSON *list = cJSON_AddArrayToObject(c->json, "moments");
    for (const es_moment *moment = moments; moment < moments + count; moment++) {
        char text[ES_TIME_TEXT];
        cJSON *row = es_answer_row(list);
        es_answer_text(row, "key", moment->key);
        es_answer_text(row, "title", moment->shot.label);
        es_answer_text(row, "clock", clock_at(c, moment->seconds, text));
        ES_TRY(es_shot_add_link(c->question, &moment->shot, row, "link", error));
    }
    return ES_OK;
}

/* Noon is half a day before the night's midnight, on a whole step of the clock. */
static es_status find_noon(const es_question *q, int day_number, es_instant *noon, es_error *error) {
    ES_TRY(es_question_midnight(q, day_number + 1, noon, error));
    es_civil civil = es_civil_of(es_instant_after(*noon, -ES_DAY_S / 2));
    civil.second = round(civil.second / STEP_S) * STEP_S;
    *noon = es_instant_of_local(civil, 0);
    return ES_OK;
}

static es_status find_night(const es_question *q, int *day_number, es_instant *noon, es_error *error) {
    const es_instant at = q->here.settings.time;
    es_days named;
    if (q->date[0]) {
        ES_TRY(es_question_date(q, "date", q->date, &named, error));
        return find_noon(q, *day_number = named.first, noon, error);
    }
    ES_TRY(es_question_day(q, at, day_number, error));
    ES_TRY(find_noon(q, *day_number, noon, error));
    return es_seconds_between(*noon, at) > -1e-3 ? ES_OK : find_noon(q, --*day_number, noon, error);
}

static es_status write_chart(chart *c, es_error *error) {
    const es_question *q = c->question;
    const es_span whole = {0, ES_DAY_S};
    char date[ES_TIME_TEXT];
    es_instant noon;
    int day_number = 0;
    if (q->object[0])
        ES_TRY(es_object_identify(q->here.system.world, q->subject, c->object_name, NULL, error));
    ES_TRY(find_night(q, &day_number, &noon, error));
    ES_TRY(es_question_find_day(q, noon, whole, whole, &c->day, error));
    es_answer_text(c->json, "date", es_date_text(day_number, date));
    es_answer_text(c->json, "previous", es_date_text(day_number - 1, date));
    es_answer_text(c->json, "next", es_date_text(day_number + 1, date));
    es_answer_utc(c->json, "end", instant_at(c, ES_DAY_S));
    es_answer_clock(q, c->json, day_number);
    es_answer_text(c->json, "moon_phase", es_moon_phase_of(&q->here.system, noon, ES_DAY_S).name);
    es_answer_number(c->json, "moon_illuminated", es_moon_lit(&q->here.system, instant_at(c, ES_DAY_S / 2)),
                     3);
    add_steps(c);
    add_curves(c);
    add_bands(c);
    return add_moments(c, error);
}

static es_status answer_night(es_question *question, cJSON **answer, es_error *error) {
    ES_TRY(es_question_stand(question, error));
    chart *c = calloc(1, sizeof *c);
    if (!c) return es_out_of_memory(error);
    c->question = question;
    c->json = *answer = cJSON_CreateObject();
    const es_status status = write_chart(c, error);
    free(c);
    return status;
}

es_status es_plan_night(const es_world *world, const es_observatory *from, const cJSON *question,
                        cJSON **answer, es_error *error) {
    return es_question_ask(answer_night, true, world, from, question, answer, error);
}
