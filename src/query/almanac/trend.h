/* Where a smooth function of time crosses a level, and where it is lowest. */
#ifndef ES_QUERY_ALMANAC_TREND_H
#define ES_QUERY_ALMANAC_TREND_H

typedef struct es_trend {
    double (*value)(const void *user, double seconds);
    const void *user;
} es_trend;

typedef struct es_trend_point {
    double seconds, value;
} es_trend_point;

static inline es_trend_point es_trend_at(es_trend trend, double seconds) {
    return (es_trend_point){seconds, trend.value(trend.user, seconds)};
}

/* To a twentieth of a second. The two points lie on either side of the level. */
double es_trend_crossing(es_trend trend, double level, es_trend_point a, es_trend_point b);

/* Where its slope is zero; NAN if that has one sign at both ends. */
double es_trend_turning(es_trend trend, double from_s, double to_s);

/* Its one trough, or else the lower end. */
double es_trend_lowest(es_trend trend, double from_s, double to_s);

#endif
