#include "query/almanac/passage.h"

/* The sky turns 5 arcminutes in this time, so no gap in the hills that could show the Sun is missed. */
static const double skyline_step_s = 20;

static es_horizontal followed_point(const es_passage *passage, double seconds) {
    const es_observer observer = es_watch_observer(&passage->watch, seconds);
    const es_sight sight = es_see_target(&observer, &passage->target);
    es_horizontal toward = es_horizontal_of(&observer, sight.apparent);
    if (es_is_body(passage->target.object, ES_LUNA))
        toward.altitude += es_angular_radius(observer.system, passage->target.object, sight.distance_m);
    return toward;
}

static double altitude_sine(const void *passage, double seconds) {
    return sin(followed_point(passage, seconds).altitude);
}

static void insert(es_passage *passage, es_trend_point point) {
    int slot = passage->count++;
    for (; slot > 0 && passage->points[slot - 1].seconds > point.seconds; slot--)
        passage->points[slot] = passage->points[slot - 1];
    passage->points[slot] = point;
}

/* It looks a step past each end, so that a turning just inside shows. */
void es_passage_follow(es_passage *passage, const es_watch *watch, const es_sky_target *target,
                       double length_s) {
    const es_trend trend = {altitude_sine, passage};
    const double step_s = length_s / ES_PASSAGE_STEPS;
    passage->watch = *watch;
    passage->target = *target;
    passage->count = 0;
    es_trend_point before = es_trend_at(trend, -step_s), here = es_trend_at(trend, 0);
    for (int step = 0; step <= ES_PASSAGE_STEPS; step++) {
        const es_trend_point after = es_trend_at(trend, (step + 1) * step_s);
        insert(passage, here);
        if ((here.value > before.value) != (after.value > here.value)) {
            const double turning_s = es_trend_turning(trend, before.seconds, after.seconds);
            if (turning_s > 0 && turning_s < length_s) insert(passage, es_trend_at(trend, turning_s));
        }
        before = here, here = after;
    }
}

static void add_crossing(es_spans *spans, es_trend trend, double level, es_trend_point a, es_trend_point b) {
    if ((a.value > level) != (b.value > level))
        es_spans_switch(spans, es_trend_crossing(trend, level, a, b), b.value > level);
}

es_spans es_passage_above(const es_passage *passage, double altitude) {
    const es_trend trend = {altitude_sine, passage};
    es_spans spans = {0};
    es_spans_switch(&spans, -INFINITY, passage->points[0].value > sin(altitude));
    for (int i = 1; i < passage->count; i++)
        add_crossing(&spans, trend, sin(altitude), passage->points[i - 1], passage->points[i]);
    return spans;
}

static double limb_of(const es_passage *passage) {
    return es_is_body(passage->target.object, ES_SUN) ? 16 * ES_DEGREE / 60 : 0;
}

typedef struct over_skyline {
    const es_passage *passage;
    const es_horizon *horizon;
    double lowest, highest;
} over_skyline;

static double clearance(const void *user, double seconds) {
    const over_skyline *over = user;
    const es_horizontal toward = followed_point(over->passage, seconds);
    return toward.altitude + limb_of(over->passage) - es_horizon_altitude(over->horizon, toward.azimuth);
}

/* Small steps are needed only while it is between the skyline's lowest and highest altitudes. */
static double safe_step_s(const over_skyline *over, double seconds) {
    const double altitude = followed_point(over->passage, seconds).altitude + limb_of(over->passage);
    const double fastest_rad_s = 1.05 * ES_TAU / ES_DAY_S;
    return fmax(skyline_step_s, fmax(altitude - over->highest, over->lowest - altitude) / fastest_rad_s);
}

es_spans es_passage_up(const es_passage *passage, const es_horizon *horizon) {
    if (!horizon->skyline) return es_passage_above(passage, horizon->level - limb_of(passage));
    over_skyline over = {passage, horizon, INFINITY, -INFINITY};
    for (int i = 0; i < horizon->count; i++) {
        over.lowest = fmin(over.lowest, horizon->skyline[i]);
        over.highest = fmax(over.highest, horizon->skyline[i]);
    }
    const es_trend trend = {clearance, &over};
    es_trend_point here = es_trend_at(trend, 0);
    es_spans spans = {0};
    es_spans_switch(&spans, -INFINITY, here.value > 0);
    while (here.seconds < passage->points[passage->count - 1].seconds) {
        const es_trend_point next = es_trend_at(trend, here.seconds + safe_step_s(&over, here.seconds));
        add_crossing(&spans, trend, 0, here, next);
        here = next;
    }
    return spans;
}

double es_passage_highest(const es_passage *passage, es_span span) {
    const es_trend trend = {altitude_sine, passage};
    const es_trend_point first = es_trend_at(trend, span.from_s), last = es_trend_at(trend, span.to_s);
    es_trend_point highest = first.value > last.value ? first : last;
    for (const es_trend_point *point = passage->points; point < passage->points + passage->count; point++)
        if (point->seconds > span.from_s && point->seconds < span.to_s && point->value > highest.value)
            highest = *point;
    return highest.seconds;
}
