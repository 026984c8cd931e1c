#include "support/expect.h"

#include "api/view.h"
#include "base/random.h"
#include "query/almanac/prospect.h"
#include "rig/attitude.h"
#include "rig/wheel.h"
#include "support/picture.h"

#define PLACE "--site 51.4769,0 --time 2025-06-21T12:00Z --size 800x600 "

static es_vec3 seen_at(const es_observatory *observatory, double x, double y) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    return es_unapply(es_observatory_pose(observatory, observatory->settings.time).icrf_to_camera,
                      es_unproject(&projection, x, y));
}

static void zooming_in_keeps_what_is_under_the_pointer(void **state) {
    es_random random = {5, 0};
    for (int trial = 0; trial < 20; trial++) {
        es_view *view = open_view(PLACE "--projection %s --heading %f --pitch %f",
                                  trial % 2 ? "stereographic" : "rectilinear",
                                  es_random_between(&random, 0, 360), es_random_between(&random, -10, 50));
        const double x = es_random_between(&random, 0, 800), y = es_random_between(&random, 0, 600);
        const es_vec3 before = seen_at(&view->picture, x, y);
        for (int step = 0; step < 30; step++) es_act_zoom(&view->picture, 1.2, x, y);
        expect_near(es_angle(seen_at(&view->picture, x, y), before), 0, 1e-7);
        es_view_close(view);
    }
}

static void zooming_out_ends_at_the_whole_sky(void **state) {
    es_view *view = open_view(PLACE);
    for (int step = 0; step < 30; step++) es_act_zoom(&view->picture, 0.8, 10, 10);
    const es_vec3 up =
        es_observatory_pose(&view->picture, view->picture.settings.time).observer.icrf_to_horizon.row[2];
    assert_int_equal(view->picture.settings.projection, ES_STEREOGRAPHIC);
    expect_between(es_angle(seen_at(&view->picture, 400, 0), up) / ES_DEGREE, 90, 100);
    expect_between(es_angle(seen_at(&view->picture, 400, 600), up) / ES_DEGREE, 90, 100);
    es_view_close(view);
}

static void rising_goes_on_into_orbit_and_faces_the_world(void **state) {
    es_view *view = open_view(PLACE "--pitch 30 --heading 100");
    for (int step = 0; step < 90; step++) es_act_recede(&view->picture, 1.2);
    const es_pose pose = es_observatory_pose(&view->picture, view->picture.settings.time);
    assert_false(pose.on_ground);
    expect_between(es_length(pose.observer.offset_m), 2e7, 1e9);
    expect_near(es_angle(seen_at(&view->picture, 400, 300), es_scale(pose.observer.offset_m, -1)), 0, 0.005);
    es_view_close(view);
}

static es_prospect prospect_of(const es_observatory *observatory, const char *name) {
    es_object object;
    es_prospect prospect;
    expect_ok(es_observatory_resolve(observatory, name, &object, &error));
    expect_ok(es_prospect_of(observatory, object, &prospect, &error));
    return prospect;
}

/* At Greenwich on the solstice the Sun rises at 03:43 and sets at 20:21 UT (HM Nautical Almanac Office). */
static void a_prospect_has_the_present_or_the_next_time_up(void **state) {
    const es_observatory *noon = observatory_of(PLACE);
    const es_prospect sun = prospect_of(noon, "Sun"), antares = prospect_of(noon, "Antares");
    expect_near(sun.up.from_s / 60, 3 * 60 + 43 - 720, 1);
    expect_near(sun.up.to_s / 60, 20 * 60 + 21 - 720, 1);
    assert_false(sun.under_horizon);
    assert_true(antares.under_horizon);
    expect_between(antares.up.from_s / 3600, 6, 8);
    assert_string_equal(antares.constellation->name, "Scorpius");
    assert_true(isinf(prospect_of(noon, "Polaris").up.to_s));
    assert_true(prospect_of(noon, "Canopus").under_horizon && isnan(prospect_of(noon, "Canopus").up.from_s));
}

static void at_night_there_is_always_a_first_sight(void **state) {
    es_random random = {9, 0};
    for (int trial = 0; trial < 60; trial++) {
        const es_observatory *midnight =
            observatory_of("--site %f,0 --terrain off --time 2031-%02d-%02dT00:00Z",
                           es_random_between(&random, -55, 55), 1 + trial % 12, 1 + trial % 28);
        const char *name = NULL;
        es_horizontal toward;
        expect_ok(es_first_sight(midnight, &name, &toward, &error));
        expect_between(toward.altitude / ES_DEGREE, 5, 75);
    }
}

/* The first is the W3C's own example of a phone held upright, which faces north at an alpha of 0. */
static void a_phone_points_where_its_back_faces(void **state) {
    static const struct {
        double alpha, beta, gamma, screen, heading, pitch, roll;
    } poses[] = {{0, 90, 0, 0, 0, 0, 0},
                 {270, 120, 0, 0, 90, 30, 0},
                 {90, 0, -90, 90, 0, 0, 0},
                 {270, 0, 90, 270, 0, 0, 0},
                 {90, 0, -90, 0, 0, 0, -90}};
    for (int i = 0; i < ES_COUNT(poses); i++) {
        const es_attitude seen = es_attitude_of(
            es_identity(), es_axes_of_device(poses[i].alpha, poses[i].beta, poses[i].gamma, poses[i].screen));
        expect_near(seen.heading, poses[i].heading, 1e-6);
        expect_near(seen.pitch, poses[i].pitch, 1e-6);
        expect_near(seen.roll, poses[i].roll, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phone_points_where_its_back_faces),
        cmocka_unit_test(zooming_in_keeps_what_is_under_the_pointer),
        cmocka_unit_test(zooming_out_ends_at_the_whole_sky),
        cmocka_unit_test(rising_goes_on_into_orbit_and_faces_the_world),
        cmocka_unit_test(a_prospect_has_the_present_or_the_next_time_up),
        cmocka_unit_test(at_night_there_is_always_a_first_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
