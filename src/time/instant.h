/* An instant of Terrestrial Time. */
#ifndef ES_TIME_INSTANT_H
#define ES_TIME_INSTANT_H

#include <math.h>

#include "base/units.h"

/* A TT Julian date in two parts, as ERFA takes it: a whole `day` and a `fraction` in [0, 1).
 * These functions keep the fraction on a grid of 2^-51 days (38 ps), so that text can name it exactly. */
typedef struct es_instant {
    double day, fraction;
} es_instant;

static inline es_instant es_instant_of_jd(double first, double second) {
    const double rest = (2 + ((first - floor(first)) + (second - floor(second)))) - 2;
    return (es_instant){floor(first) + floor(second) + floor(rest), rest - floor(rest)};
}
static inline es_instant es_instant_after(es_instant at, double seconds) {
    const double days = floor(seconds / ES_DAY_S);
    return es_instant_of_jd(at.day + days, at.fraction + (seconds - days * ES_DAY_S) / ES_DAY_S);
}
static inline double es_seconds_between(es_instant from, es_instant to) {
    return (to.day - from.day) * ES_DAY_S + (to.fraction - from.fraction) * ES_DAY_S;
}
static inline double es_days_since_j2000(es_instant at) {
    return (at.day - ES_J2000_JD) + at.fraction;
}

#endif
