#include "query/almanac/lunation.h"

#include "astro/motion/orbit.h"
#include "query/almanac/trend.h"

/* Apparent, eastward, in [0, 2 pi). */
static double longitude_from_sun(const es_system *sol, const es_sky_target *target, es_instant at) {
    const es_observer centre = es_geocentre(sol, at);
    const es_mat3 ecliptic = es_icrf_to_ecliptic();
    const double apart = es_longitude(es_apply(ecliptic, es_see_target(&centre, target).apparent)) -
                         es_longitude(es_apply(ecliptic, es_see(&centre, ES_SUN).apparent));
    return fmod(apart + ES_TAU, ES_TAU);
}

typedef struct goal {
    const es_system *sol;
    const es_sky_target *target;
    double longitude;
    es_instant from;
} goal;

static double past_goal(const void *user, double seconds) {
    const goal *g = user;
    const double longitude = longitude_from_sun(g->sol, g->target, es_instant_after(g->from, seconds));
    return remainder(longitude - g->longitude, ES_TAU);
}

double es_longitude_reached(const es_system *sol, const es_sky_target *target, double longitude,
                            es_instant from, double length_s) {
    const es_trend trend = {past_goal, &(goal){sol, target, longitude, from}};
    const es_trend_point a = es_trend_at(trend, 0), b = es_trend_at(trend, length_s);
    const bool crosses = (a.value > 0) != (b.value > 0) && fabs(a.value - b.value) < ES_PI;
    return crosses ? es_trend_crossing(trend, 0, a, b) : NAN;
}

double es_moon_lit(const es_system *sol, es_instant at) {
    const es_observer centre = es_geocentre(sol, at);
    return (1 + cos(es_see(&centre, ES_LUNA).phase_angle)) / 2;
}

es_moon_phase es_moon_phase_of(const es_system *sol, es_instant from, double length_s) {
    static const char *const names[] = {"new",  "waxing_crescent", "first_quarter", "waxing_gibbous",
                                        "full", "waning_gibbous",  "last_quarter",  "waning_crescent"};
    const es_sky_target moon = es_target_of_body(ES_LUNA);
    const int passed = (int)(longitude_from_sun(sol, &moon, from) / (ES_PI / 2)) % 4;
    const double exact_s = es_longitude_reached(sol, &moon, (passed + 1) * ES_PI / 2, from, length_s);
    return (es_moon_phase){names[(2 * passed + (isnan(exact_s) ? 1 : 2)) % 8], exact_s};
}
