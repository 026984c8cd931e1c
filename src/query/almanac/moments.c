#include "query/almanac/moments.h"

#include <string.h>

const es_course_keys es_courses[ES_DAY_ROLES] = {
    {"sunrise", "solar_noon", "noon_alt_deg", "sunset", "daylight_hours"},
    {"moonrise", "moon_transit", "moon_transit_alt_deg", "moonset", "moon_up_hours"},
    {"galactic_centre_rise", "galactic_centre_transit", "galactic_centre_transit_alt_deg",
     "galactic_centre_set", "galactic_centre_up_hours"},
    {"rise", "transit", "transit_alt_deg", "set", "up_hours"}};

const es_twilight_keys es_twilights[ES_TWILIGHTS] = {
    {"astronomical_dawn", "astronomical_dusk", ES_LEVEL_ASTRONOMICAL, ES_LEVEL_ASTRONOMICAL},
    {"nautical_dawn", "nautical_dusk", ES_LEVEL_NAUTICAL, ES_LEVEL_NAUTICAL},
    {"civil_dawn", "civil_dusk", ES_LEVEL_CIVIL, ES_LEVEL_CIVIL},
    {"morning_blue_hour_start", "evening_blue_hour_end", ES_LEVEL_CIVIL, ES_LEVEL_BLUE},
    {"morning_blue_hour_end", "evening_blue_hour_start", ES_LEVEL_BLUE, ES_LEVEL_CIVIL},
    {"morning_golden_hour_start", "evening_golden_hour_end", ES_LEVEL_BLUE, ES_LEVEL_GOLDEN},
    {"morning_golden_hour_end", "evening_golden_hour_start", ES_LEVEL_GOLDEN, ES_LEVEL_BLUE}};

const es_window_keys es_windows[ES_WINDOWS] = {
    {"darkness_start", "darkness_end", "darkness_hours"},
    {"moonless_start", "moonless_end", "moonless_hours"},
    {"galactic_centre_window_start", "galactic_centre_window_end", "galactic_centre_window_hours"},
    {"window_start", "window_end", "window_hours"}};

const es_spans *es_day_window(const es_day *day, es_window window) {
    if (window == ES_DARKNESS) return &day->darkness;
    if (window == ES_MOONLESS) return &day->moonless;
    return &day->courses[window == ES_CENTRE_WINDOW ? ES_DAY_CENTRE : ES_DAY_OBJECT].window;
}

static es_moment moment_at(const char *key, int nth, double seconds) {
    return (es_moment){key, nth, seconds, NAN, NAN, NAN};
}

static void insert(es_moments *moments, es_moment moment) {
    if (moments->count == ES_MOST_MOMENTS) return;
    int slot = moments->count++;
    for (; slot > 0 && moments->each[slot - 1].seconds > moment.seconds; slot--)
        moments->each[slot] = moments->each[slot - 1];
    moments->each[slot] = moment;
}

static void add_course(const es_day *day, es_day_role role, es_moments *moments) {
    const es_course *course = &day->courses[role];
    const es_sky_target *target = &course->passage.target;
    for (int setting = 0; setting < 2; setting++) {
        double times[ES_MOST_SPANS];
        const int count = es_spans_edges(&course->up, day->day, setting, times);
        const bool last_counts = setting && day->horizon.skyline;
        for (int i = 0; i < count; i++) {
            es_moment moment = moment_at(setting ? es_courses[role].set : es_courses[role].rise,
                                         1 + (i + last_counts) % count, times[i]);
            moment.azimuth = es_watch_horizontal(&day->watch, target, times[i]).azimuth;
            insert(moments, moment);
        }
    }
    /* Nothing in the sky comes round in less than this, short of an asteroid that grazes the Earth. */
    const double shortest_round_s = 0.9 * ES_DAY_S;
    double from_s = 0;
    for (int nth = 1; from_s < day->day.to_s; nth++) {
        es_moment moment =
            moment_at(es_courses[role].transit, nth, es_watch_reaches(&day->watch, target, 0, from_s));
        if (!(moment.seconds < day->day.to_s)) return;
        moment.altitude = es_watch_horizontal(&day->watch, target, moment.seconds).altitude;
        insert(moments, moment);
        from_s = fmax(from_s, moment.seconds) + shortest_round_s;
    }
}

/* A blue or golden hour ends when the Sun leaves its band, at either side. */
static double hour_end(const es_day *day, const es_twilight_keys *twilight, double start_s) {
    const bool rising = twilight->level < twilight->other_end;
    const es_spans below_top = es_spans_not(&day->sun_above[rising ? twilight->other_end : twilight->level]);
    const es_spans band =
        es_spans_and(&day->sun_above[rising ? twilight->level : twilight->other_end], &below_top);
    for (const es_span *span = band.each; span < band.each + band.count; span++)
        if (span->from_s == start_s && isfinite(span->to_s)) return span->to_s;
    return NAN;
}

static void add_twilight(const es_day *day, const es_twilight_keys *twilight, bool evening,
                         es_moments *moments) {
    double times[ES_MOST_SPANS];
    const int count = es_spans_edges(&day->sun_above[twilight->level], day->day, evening, times);
    for (int i = 0; i < count; i++) {
        es_moment moment = moment_at(evening ? twilight->evening : twilight->morning, 1 + i, times[i]);
        moment.end_s = hour_end(day, twilight, times[i]);
        insert(moments, moment);
    }
}

static void add_window(const es_day *day, es_window window, es_moments *moments) {
    const es_spans *spans = es_day_window(day, window);
    const es_span longest = es_spans_longest(spans);
    int others = 0;
    for (const es_span *span = spans->each; span < spans->each + spans->count; span++) {
        const int nth = span->from_s == longest.from_s ? 1 : 2 + others++;
        es_moment start = moment_at(es_windows[window].start, nth, span->from_s);
        start.end_s = span->to_s;
        insert(moments, start);
        insert(moments, moment_at(es_windows[window].end, nth, span->to_s));
    }
}

void es_moments_find(const es_day *day, es_moments *moments) {
    moments->count = 0;
    for (int role = 0; role < day->course_count; role++) add_course(day, role, moments);
    for (int i = 0; i < ES_TWILIGHTS; i++) add_twilight(day, &es_twilights[i], false, moments);
    for (int i = ES_TWILIGHTS - 1; i >= 0; i--) add_twilight(day, &es_twilights[i], true, moments);
    for (int window = 0; window < ES_WINDOWS; window++)
        if (window != ES_OBJECT_WINDOW || day->course_count > ES_DAY_OBJECT) add_window(day, window, moments);
}

es_moment es_moment_named(const es_moments *moments, const char *key, int nth) {
    for (const es_moment *moment = moments->each; moment < moments->each + moments->count; moment++)
        if (moment->nth == nth && strcmp(moment->key, key) == 0) return *moment;
    return moment_at(key, nth, NAN);
}
