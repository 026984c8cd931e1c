#include "camera/distortion.h"

#include "base/vector.h"

static const double LEAST_SLOPE = 0.3, MOST_SLOPE = 3;

double es_distortion_factor(const es_distortion *distortion, double r_squared) {
    const double s = fmin(r_squared, distortion->held), *k = distortion->k;
    return 1 + s * (k[0] + s * (k[1] + s * k[2]));
}

double es_distortion_slope(const es_distortion *distortion, double r_squared) {
    const double s = r_squared, *k = distortion->k;
    return s > distortion->held ? es_distortion_factor(distortion, s)
                                : 1 + s * (3 * k[0] + s * (5 * k[1] + s * 7 * k[2]));
}

es_distortion es_distortion_of(const double k[3], double corner, double reach) {
    enum { STEPS = 200 };
    if (k[0] == 0 && k[1] == 0 && k[2] == 0) return (es_distortion){0};
    const double unit = corner * corner;
    es_distortion distortion = {
        {k[0] / unit, k[1] / (unit * unit), k[2] / (unit * unit * unit)}, INFINITY, 0};
    double held = 0;
    for (int step = 1; step <= STEPS; step++) {
        const double r = 2 * reach * step / STEPS, slope = es_distortion_slope(&distortion, r * r);
        if (slope < LEAST_SLOPE || slope > MOST_SLOPE) break;
        held = r * r;
        distortion.swell = fmax(distortion.swell, 1 / slope - 1);
        if (r * es_distortion_factor(&distortion, held) > reach) break;
    }
    distortion.held = held;
    return distortion;
}

double es_distortion_undoing(const es_distortion *distortion, double drawn_r) {
    const double last = sqrt(distortion->held), outer = es_distortion_factor(distortion, INFINITY);
    if (drawn_r >= last * outer) return 1 / outer;
    double r = drawn_r / outer;
    for (int step = 0; step < 8; step++) {
        const double s = fmin(r * r, distortion->held);
        r -= (r * es_distortion_factor(distortion, s) - drawn_r) / es_distortion_slope(distortion, s);
        r = es_clamp(r, 0, last);
    }
    return 1 / es_distortion_factor(distortion, r * r);
}
