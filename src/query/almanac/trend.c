#include "query/almanac/trend.h"

#include <math.h>

/* False position, with the Anderson-Bjorck weight on an end that stays. */
double es_trend_crossing(es_trend trend, double level, es_trend_point a, es_trend_point b) {
    a.value -= level, b.value -= level;
    for (int pass = 0; pass < 60 && b.value != 0; pass++) {
        const double step_s = b.value * (a.seconds - b.seconds) / (b.value - a.value);
        if (pass > 1 && fabs(step_s) < 0.02) return b.seconds + step_s;
        es_trend_point next = es_trend_at(trend, b.seconds + step_s);
        next.value -= level;
        const double weight = 1 - next.value / b.value;
        if ((next.value > 0) != (b.value > 0))
            a = b;
        else
            a.value *= weight > 0 ? weight : 0.5;
        b = next;
    }
    return b.seconds;
}

typedef struct slope {
    es_trend trend;
    double reach_s;
} slope;

static double rise_across(const void *user, double seconds) {
    const slope *of = user;
    return es_trend_at(of->trend, seconds + of->reach_s).value -
           es_trend_at(of->trend, seconds - of->reach_s).value;
}

double es_trend_turning(es_trend trend, double from_s, double to_s) {
    const es_trend rise = {rise_across, &(slope){trend, (to_s - from_s) / 500}};
    const es_trend_point a = es_trend_at(rise, from_s), b = es_trend_at(rise, to_s);
    return (a.value > 0) == (b.value > 0) ? NAN : es_trend_crossing(rise, 0, a, b);
}

double es_trend_lowest(es_trend trend, double from_s, double to_s) {
    const double turning_s = es_trend_turning(trend, from_s, to_s);
    if (!isnan(turning_s)) return turning_s;
    return es_trend_at(trend, from_s).value < es_trend_at(trend, to_s).value ? from_s : to_s;
}
