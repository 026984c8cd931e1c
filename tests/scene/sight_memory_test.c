/* The live view's far points are remembered between frames, and must stay where the ephemeris has them. */
#include "support/expect.h"

#include <string.h>

#include "astro/world.h"
#include "base/random.h"
#include "earthshine/almanac.h"
#include "scene/sight_memory.h"
#include "support/picture.h"

static es_sight_memory memory;
static es_system sol;

static const es_instant START = {2460847.5, 0.3};

static int open_sol(void **state) {
    (void)state;
    expect_ok(es_system_open(shared_world(), ES_SOL, &sol, &error));
    memset(&memory, 0, sizeof memory);
    es_sight_memory_turn_to(&memory, &sol);
    return 0;
}

/* Frames of a walk through time and round a planet, with steps of every size. */
static void every_body_stays_within_the_bound(void **state) {
    (void)state;
    es_random random = {.seed = 7};
    int remembered = 0;
    for (int walk = 0; walk < 24; walk++) {
        const int anchor = (const int[]){ES_EARTH, ES_JUPITER, ES_SATURN}[walk % 3];
        const double px_per_radian = pow(10, es_random_between(&random, 2, 6)),
                     step_s = walk % 4 ? pow(10, es_random_between(&random, -3, 1)) : 0,
                     step_radians = pow(10, es_random_between(&random, -6, -1));
        for (int frame = 0; frame < 20; frame++) {
            const es_observer eye =
                es_observer_near(&sol, anchor, es_scale(es_direction(frame * step_radians, 0.2), 2e8),
                                 es_instant_after(START, frame * step_s));
            for (int body = 0; body < sol.body_count; body++) {
                const es_sight recalled = es_sight_recall(&memory, &eye, body, px_per_radian),
                               seen = es_see(&eye, body);
                expect_between(es_angle(recalled.apparent, seen.apparent) * px_per_radian, 0, 0.01);
                remembered += recalled.distance_m != seen.distance_m;
            }
        }
    }
    assert_true(remembered > 1000);
}

static void a_disc_is_never_remembered(void **state) {
    (void)state;
    for (int frame = 0; frame < 3; frame++) {
        const es_observer eye =
            es_observer_on(&sol, ES_EARTH, (es_place){0}, es_instant_after(START, frame * 0.001));
        expect_near(es_sight_recall(&memory, &eye, ES_LUNA, 600).distance_m, es_see(&eye, ES_LUNA).distance_m,
                    0);
    }
}

static void a_new_orbit_shows_at_once(void **state) {
    (void)state;
    es_minor_body given = {.size = sizeof given,
                           .name = "2099 AA",
                           .perihelion_jd = START.day,
                           .perihelion_au = 3,
                           .magnitude = 15};
    const es_observer eye = es_observer_on(&sol, ES_EARTH, (es_place){0}, START);
    for (int au = 3; au <= 4; au++) {
        given.perihelion_au = au;
        expect_ok(es_world_add_minor_body((es_world *)shared_world(), &given, &error));
        expect_ok(es_system_open(shared_world(), ES_SOL, &sol, &error));
        es_sight_memory_turn_to(&memory, &sol);
        expect_close(es_length(es_sight_recall(&memory, &eye, sol.body_count - 1, 600).to_star_m),
                     au * ES_AU_M, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_body_stays_within_the_bound, open_sol),
        cmocka_unit_test_setup(a_disc_is_never_remembered, open_sol),
        cmocka_unit_test_setup(a_new_orbit_shows_at_once, open_sol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
