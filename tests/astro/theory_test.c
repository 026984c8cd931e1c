#include <erfa.h>

#include "astro/motion/theory.h"
#include "base/random.h"
#include "support/expect.h"

static es_vec3 scaled(const double vector[3], double unit) {
    return (es_vec3){vector[0] * unit, vector[1] * unit, vector[2] * unit};
}

static void expect_state(es_state state, double pv[2][3], double within_m, double within_m_s) {
    expect_between(es_length(es_sub(state.position_m, scaled(pv[0], ES_AU_M))), 0, within_m);
    expect_between(es_length(es_sub(state.velocity_m_s, scaled(pv[1], ES_AU_M / ES_DAY_S))), 0, within_m_s);
}

static void interpolation_follows_the_series_in_any_year(void **state) {
    es_theory_cache earth = {0}, moon = {0};
    for (int trial = 0; trial < 1000; trial++) {
        const double years = (double)(es_hash(1, (uint64_t)trial) % 30000000) / 1000 - 15000;
        const es_instant at = es_instant_of_jd(ES_J2000_JD, 365.25 * years);
        double pv[2][3], barycentric[2][3];
        eraEpv00(at.day, at.fraction, pv, barycentric);
        expect_state(es_theory_earth(&earth, at), pv, 10e3, 0.1);
        eraMoon98(at.day, at.fraction - es_theory_moon_lead_s(at.day + at.fraction) / ES_DAY_S, pv);
        expect_state(es_theory_moon(&moon, at), pv, 150, 0.02);
    }
}

static void no_answer_depends_on_earlier_questions(void **state) {
    es_theory_cache used = {0};
    for (int step = 0; step < 200; step++) {
        const es_instant at = es_instant_of_jd(-40, step * 37 % 200 * 0.7);
        const es_state fresh = es_theory_moon(&(es_theory_cache){0}, at), again = es_theory_moon(&used, at);
        assert_memory_equal(&fresh, &again, sizeof fresh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(interpolation_follows_the_series_in_any_year),
                                       cmocka_unit_test(no_answer_depends_on_earlier_questions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
