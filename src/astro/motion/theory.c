#include "astro/motion/theory.h"

#include <erfa.h>

static const double EARTH_STEP_DAYS = 5, MOON_STEP_DAYS = 1;

typedef es_state series(double day);

static es_state state_of_erfa(double pv[2][3]) {
    return (es_state){es_scale((es_vec3){pv[0][0], pv[0][1], pv[0][2]}, ES_AU_M),
                      es_scale((es_vec3){pv[1][0], pv[1][1], pv[1][2]}, ES_AU_M / ES_DAY_S)};
}

static es_state earth_series(double day) {
    double pv[2][3], barycentric[2][3];
    eraEpv00(day, 0, pv, barycentric);
    return state_of_erfa(pv);
}

/* eraMoon98 has a weaker tidal braking than DE431, which is within 0.02 arcsec a century squared of the one
 * that Delta-T assumes. The lead was fitted to the Swiss Ephemeris over 1000 BC to AD 4000. */
double es_theory_moon_lead_s(double day) {
    const double centuries_from_1800 = 2 + (day - ES_J2000_JD) / 36525;
    return 0.106 * es_square(centuries_from_1800);
}

static es_state moon_series(double day) {
    double pv[2][3];
    eraMoon98(day, -es_theory_moon_lead_s(day) / ES_DAY_S, pv);
    return state_of_erfa(pv);
}

static es_state node_state(es_theory_cache *cache, series *sum, double step_days, double day) {
    struct es_theory_node *node = &cache->nodes[(unsigned long)lround(day / step_days) % ES_THEORY_NODES];
    if (!node->filled || node->day != day) *node = (struct es_theory_node){true, day, sum(day)};
    return node->state;
}

/* The quintic that has the positions and velocities of three nodes, at x = -1, 0 and 1. Neighbouring pieces
 * share an end, so the path is smooth. */
static es_state interpolate(es_theory_cache *cache, series *sum, double step_days, es_instant at) {
    const double middle_day = (2 * floor(at.day / (2 * step_days)) + 1) * step_days;
    const double x = (at.day - middle_day + at.fraction) / step_days, step_s = step_days * ES_DAY_S;
    const double lagrange[3] = {x * (x - 1) / 2, 1 - x * x, x * (x + 1) / 2};
    const double lagrange_slope[3] = {x - 0.5, -2 * x, x + 0.5};
    const es_vec3 middle_m = node_state(cache, sum, step_days, middle_day).position_m;
    es_state state = {0};
    for (int node = -1; node <= 1; node++) {
        const es_state given = node_state(cache, sum, step_days, middle_day + node * step_days);
        const es_vec3 place_m = es_sub(given.position_m, middle_m);
        /* Hermite's form: each node's line, weighted by the square of its Lagrange polynomial. */
        const es_vec3 slope_m = es_add_scaled(es_scale(given.velocity_m_s, step_s), place_m, -3 * node);
        const es_vec3 line_m = es_add_scaled(place_m, slope_m, x - node);
        const double weight = es_square(lagrange[node + 1]);
        const double weight_slope = 2 * lagrange[node + 1] * lagrange_slope[node + 1];
        state.position_m = es_add_scaled(state.position_m, line_m, weight);
        state.velocity_m_s =
            es_add_scaled(es_add_scaled(state.velocity_m_s, slope_m, weight), line_m, weight_slope);
    }
    return (es_state){es_add(middle_m, state.position_m), es_scale(state.velocity_m_s, 1 / step_s)};
}

es_state es_theory_earth(es_theory_cache *cache, es_instant at) {
    return interpolate(cache, earth_series, EARTH_STEP_DAYS, at);
}

es_state es_theory_moon(es_theory_cache *cache, es_instant at) {
    return interpolate(cache, moon_series, MOON_STEP_DAYS, at);
}

es_state es_theory_planet(int planet, es_instant at) {
    double pv[2][3];
    eraPlan94(at.day, at.fraction, planet, pv);
    return state_of_erfa(pv);
}
