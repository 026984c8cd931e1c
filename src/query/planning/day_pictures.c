#include "query/planning/day_pictures.h"

#include "base/number.h"

/* Vertical fields of lenses of 20, 24, 50, 70 and 200 mm. */
static const double CENTRE_FOV_DEG = 61.9, HOUR_FOV_DEG = 53, OBJECT_FOV_DEG = 26.9, SUN_FOV_DEG = 19,
                    MOON_FOV_DEG = 6.8;

typedef struct picture_list {
    const es_day *day;
    const es_moments *moments;
    es_day_pictures *pictures;
} picture_list;

static es_day_picture *add(const picture_list *list, const char *key, const char *label, es_day_role role,
                           double seconds, double fov_deg) {
    if (isnan(seconds)) return NULL;
    const es_day *day = list->day;
    es_day_picture *slot = &list->pictures->each[list->pictures->count++];
    for (; slot > list->pictures->each && slot[-1].seconds > seconds; slot--) *slot = slot[-1];
    *slot = (es_day_picture){.seconds = seconds,
                             .plan = {.label = label,
                                      .at = es_instant_after(day->watch.start.at, seconds),
                                      .object = day->objects[role],
                                      .other = day->objects[role],
                                      .fov_deg = fov_deg,
                                      .with_horizon = true,
                                      .mode = role <= ES_DAY_MOON ? ES_MODE_AUTOMATIC : ES_MODE_ENHANCED}};
    es_format(slot->key, sizeof slot->key, "%s", key);
    return slot;
}

/* At the instant of rising there is nothing to see, so the picture is of the whole disc just clear. */
static void add_crossings(const picture_list *list, es_day_role role, bool setting, const char *label) {
    const char *key = setting ? es_courses[role].set : es_courses[role].rise;
    const double clear_s = 4 * 60 / fmax(0.25, cos(list->day->watch.place.latitude));
    for (int nth = 1;; nth++) {
        es_day_picture *picture =
            add(list, key, label, role, es_moment_named(list->moments, key, nth).seconds,
                role == ES_DAY_SUN ? SUN_FOV_DEG : MOON_FOV_DEG);
        if (!picture) return;
        picture->plan.at = es_instant_after(picture->plan.at, setting ? -clear_s : clear_s);
        if (nth > 1) es_format(picture->key, sizeof picture->key, "%s_%d", key, nth);
    }
}

/* Halfway from one moment to the first of another name that follows it. */
static void add_hour(const picture_list *list, const char *key, const char *label, const char *from,
                     const char *to) {
    const double from_s = es_moment_named(list->moments, from, 1).seconds;
    double to_s = -INFINITY;
    for (int nth = 1; to_s <= from_s; nth++) to_s = es_moment_named(list->moments, to, nth).seconds;
    add(list, key, label, ES_DAY_SUN, (from_s + to_s) / 2, HOUR_FOV_DEG);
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

void es_day_pictures_find(const es_day *day, const es_moments *moments, const char *object_name,
                          es_day_pictures *pictures) {
    const picture_list list = {day, moments, pictures};
    pictures->count = 0;
    add_crossings(&list, ES_DAY_SUN, false, "Sunrise");
    add_crossings(&list, ES_DAY_SUN, true, "Sunset");
    add_crossings(&list, ES_DAY_MOON, false, "Moonrise");
    add_crossings(&list, ES_DAY_MOON, true, "Moonset");
    add_hour(&list, "morning_blue_hour", "Morning blue hour", "morning_blue_hour_start",
             "morning_blue_hour_end");
    add_hour(&list, "morning_golden_hour", "Morning golden hour", "sunrise", "morning_golden_hour_end");
    add_hour(&list, "evening_golden_hour", "Evening golden hour", "evening_golden_hour_start", "sunset");
    add_hour(&list, "evening_blue_hour", "Evening blue hour", "evening_blue_hour_start",
             "evening_blue_hour_end");
    add(&list, "galactic_centre", "The galactic centre", ES_DAY_CENTRE, best_of_night(day, ES_DAY_CENTRE),
        CENTRE_FOV_DEG);
    if (day->course_count > ES_DAY_OBJECT)
        add(&list, "object", object_name, ES_DAY_OBJECT, best_of_night(day, ES_DAY_OBJECT), OBJECT_FOV_DEG);
}
