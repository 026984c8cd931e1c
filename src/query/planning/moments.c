#include "query/planning/moments.h"

#include "astro/address.h"
#include "astro/world.h"

es_status es_question_find_day(const es_question *question, es_instant start, es_span day_span,
                               es_span night_span, es_day *day, es_error *error) {
    const es_system *sol = &question->here.system;
    ES_TRY(es_world_prepare(sol->world, start, error));
    ES_TRY(es_world_prepare(sol->world, es_instant_after(start, night_span.to_s), error));
    if (day->course_count == 0) { /* the first of a run of days */
        day->objects[ES_DAY_SUN] = (es_object){ES_SOL, ES_SUN};
        day->objects[ES_DAY_MOON] = (es_object){ES_SOL, ES_LUNA};
        day->objects[ES_DAY_OBJECT] = question->subject;
        ES_TRY(es_resolve(sol->world, "galactic centre", &day->objects[ES_DAY_CENTRE], error));
    }
    day->course_count = question->object[0] ? ES_DAY_ROLES : ES_DAY_OBJECT;
    day->watch = es_watch_from(sol, question->eye, start);
    day->horizon = question->horizon;
    day->day = day_span, day->night = night_span;
    day->least_altitude = isnan(question->altitude) ? -ES_PI / 2 : question->altitude * ES_DEGREE;
    return es_day_find(day, error);
}

typedef struct moment_list {
    const es_day *day;
    es_moment *moments;
    int count;
} moment_list;

static void add(moment_list *list, const char *key, const char *label, es_day_role role, double seconds,
                double fov_deg) {
    if (isnan(seconds)) return;
    const es_day *day = list->day;
    int slot = list->count++;
    for (; slot > 0 && list->moments[slot - 1].seconds > seconds; slot--)
        list->moments[slot] = list->moments[slot - 1];
    list->moments[slot] = (es_moment){key,
                                      seconds,
                                      {.label = label,
                                       .at = es_instant_after(day->watch.start.at, seconds),
                                       .object = day->objects[role],
                                       .other = day->objects[role],
                                       .fov_deg = fov_deg,
                                       .with_horizon = true,
                                       .light = role <= ES_DAY_MOON ? ES_SHOT_METERED : ES_SHOT_STARRY}};
}

/* At the instant of rising there is nothing to see, so the picture is of the whole disc just clear. */
static void add_rise_and_set(moment_list *list, es_day_role role, const char *const names[4]) {
    const es_course *course = &list->day->courses[role];
    const double clear_s = 4 * 60 / fmax(0.25, cos(list->day->watch.place.latitude));
    for (int setting = 0; setting < 2; setting++) {
        const double seconds = setting ? course->set_s : course->rise_s;
        add(list, names[2 * setting], names[2 * setting + 1], role, seconds, role == ES_DAY_SUN ? 19 : 6.8);
        for (es_moment *moment = list->moments; moment < list->moments + list->count; moment++)
            if (moment->key == names[2 * setting])
                moment->shot.at = es_instant_after(moment->shot.at, setting ? -clear_s : clear_s);
    }
}

/* When it is highest in its window, or failing that in what there is of the night. */
static double best_of_night(const es_day *day, es_day_role role) {
    const es_course *course = &day->courses[role];
    const es_spans dusk = es_spans_not(&day->sun_above[ES_LEVEL_CIVIL]),
                   night = es_spans_within(&dusk, day->night);
    const es_spans choices[] = {course->window, es_spans_and(&course->up, &day->darkness),
                                es_spans_and(&course->up, &night)};
    for (int i = 0; i < (role == ES_DAY_CENTRE ? 1 : ES_COUNT(choices)); i++) {
        if (choices[i].count == 0) continue;
        /* The sky is not at its darkest at the very ends. */
        const es_span span = es_spans_longest(&choices[i]);
        const double margin_s = fmin(1800, (span.to_s - span.from_s) / 3);
        return es_passage_highest(&course->passage, (es_span){span.from_s + margin_s, span.to_s - margin_s});
    }
    return NAN;
}

static double middle_of(double first_s, double second_s) {
    return first_s < second_s ? (first_s + second_s) / 2 : NAN;
}

int es_day_moments(const es_day *day, const char *object_name, es_moment moments[ES_MOST_MOMENTS]) {
    const es_spans *above = day->sun_above;
    moment_list list = {day, moments, 0};
    add_rise_and_set(&list, ES_DAY_SUN, (const char *const[]){"sunrise", "Sunrise", "sunset", "Sunset"});
    add_rise_and_set(&list, ES_DAY_MOON, (const char *const[]){"moonrise", "Moonrise", "moonset", "Moonset"});
    add(&list, "morning_blue_hour", "Morning blue hour", ES_DAY_SUN,
        middle_of(es_spans_first_start(&above[ES_LEVEL_CIVIL], day->day),
                  es_spans_first_start(&above[ES_LEVEL_BLUE], day->day)),
        53);
    add(&list, "morning_golden_hour", "Morning golden hour", ES_DAY_SUN,
        middle_of(day->courses[ES_DAY_SUN].rise_s, es_spans_first_start(&above[ES_LEVEL_GOLDEN], day->day)),
        53);
    add(&list, "evening_golden_hour", "Evening golden hour", ES_DAY_SUN,
        middle_of(es_spans_first_end(&above[ES_LEVEL_GOLDEN], day->day), day->courses[ES_DAY_SUN].set_s), 53);
    add(&list, "evening_blue_hour", "Evening blue hour", ES_DAY_SUN,
        middle_of(es_spans_first_end(&above[ES_LEVEL_BLUE], day->day),
                  es_spans_first_end(&above[ES_LEVEL_CIVIL], day->day)),
        53);
    add(&list, "galactic_centre", "The galactic centre", ES_DAY_CENTRE, best_of_night(day, ES_DAY_CENTRE),
        61.9);
    if (day->course_count > ES_DAY_OBJECT)
        add(&list, "object", object_name, ES_DAY_OBJECT, best_of_night(day, ES_DAY_OBJECT), 26.9);
    return list.count;
}
