#include "query/almanac/day.h"

static es_status follow(es_day *day, es_day_role role, es_error *error) {
    es_course *course = &day->courses[role];
    es_sky_target target;
    ES_TRY(es_target_of(day->watch.start.system, day->objects[role], day->watch.start.at, &target, error));
    es_passage_follow(&course->passage, &day->watch, &target, fmax(day->day.to_s, day->night.to_s));
    course->up = es_passage_up(&course->passage, &day->horizon);
    return ES_OK;
}

static void find_darkness(es_day *day) {
    const es_spans dark = es_spans_not(&day->sun_above[ES_LEVEL_ASTRONOMICAL]);
    /* A Moon behind a hill still lights the sky, so the skyline plays no part here. */
    const es_spans moon_up = es_passage_above(&day->courses[ES_DAY_MOON].passage, day->horizon.level);
    const es_spans moon_down = es_spans_not(&moon_up);
    day->darkness = es_spans_within(&dark, day->night);
    day->moonless = es_spans_and(&day->darkness, &moon_down);
}

es_status es_day_find(es_day *day, es_error *error) {
    static const double level_degrees[ES_SUN_LEVELS] = {-18, -12, -6, -4, 6};
    for (int role = 0; role < day->course_count; role++) ES_TRY(follow(day, role, error));
    for (int level = 0; level < ES_SUN_LEVELS; level++)
        day->sun_above[level] =
            es_passage_above(&day->courses[ES_DAY_SUN].passage, level_degrees[level] * ES_DEGREE);
    find_darkness(day);
    for (es_course *course = day->courses + ES_DAY_CENTRE; course < day->courses + day->course_count;
         course++) {
        const es_spans high = es_passage_above(&course->passage, day->least_altitude);
        const es_spans seen = es_spans_and(&course->up, &high);
        course->window = es_spans_and(&seen, &day->moonless);
    }
    return ES_OK;
}
