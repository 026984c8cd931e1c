#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "base/random.h"
#include "support/data.h"
#include "support/picture.h"
#include "support/screen.h"

static test_screen screen;

static void draw(es_view *view) {
    if (!screen.framebuffer) screen = screen_open(32, 18);
    expect_ok(es_view_draw(view, screen.framebuffer, &error));
}

static void act_at_random(es_view *view, es_random *random) {
    static const char *const places[] = {"Moon", "Io", "Sirius", "Mercury"};
    const double x = es_random_between(random, -9, 9), y = es_random_between(random, -9, 9);
    switch ((int)es_random_between(random, 0, 100)) {
    case 0: expect_ok(es_view_fly_to(view, places[(int)es_random_between(random, 0, 4)], 0.5, &error)); break;
    case 1: es_view_drop(view, "10,20", 0.5, NULL); break;
    case 2: expect_ok(es_view_set(view, "time", "1999-08-11T11:00Z", &error)); break;
    case 3: es_view_set_clock_rate(view, 1e4 * x); break;
    case 4: es_view_undo(view); break;
    case 5: es_view_reset_clock(view); break;
    case 6: es_view_dolly(view, exp(x / 5)); break;
    case 7: es_view_walk(view, x, y, 0, false); break;
    case 8: es_view_pick(view, 16 + x, 9 + y, 3); break;
    default: (x > 0 ? es_view_drag : es_view_look)(view, view->journey.duration_s > 0 ? NAN : x, y);
    }
}

static void a_thousand_frames_of_looking_leave_the_world_unchanged(void **state) {
    es_world *world = NULL;
    es_view *view = NULL;
    es_random random = {6, 0};
    expect_ok(es_world_open(test_host(), &world, &error));
    const uint64_t hash = es_world_hash(world);
    expect_ok(es_view_open(world, &view, &error));
    expect_ok(es_view_set_json(
        view,
        "{\"at\": \"Moon\", \"size\": \"32x18\", \"quality\": \"low\", \"terrain\": \"off\", \"air\": false, "
        "\"mode\": \"manual\", \"shutter\": 1e-4, \"glare\": 0, \"fov\": 20, \"seed\": 7, \"orbits\": true}",
        &error));
    view->history.count = 0;
    for (int frame = 0; frame < 1000; frame++) {
        act_at_random(view, &random);
        es_view_advance(view, 1.0 / 60);
        draw(view);
    }
    es_view_close(view);
    assert_true(es_world_hash(world) == hash);

    /* The hash is one that would have noticed. */
    es_world_set_seed(world, 1);
    assert_true(es_world_hash(world) != hash);
    es_world_close(world);
}

static void any_acts_leave_a_picture_whose_link_opens_again(void **state) {
    static const char *const edits[] = {"{\"at\": \"Phobos\"}",
                                        "{\"at\": \"Sun\"}",
                                        "{\"at\": \"Vega\"}",
                                        "{\"at\": \"Saturn\", \"target\": \"Titan\"}",
                                        "{\"at\": \"Halley\", \"target\": \"Sun\"}",
                                        "{\"at\": \"M31\"}",
                                        "{\"site\": \"90,0\"}",
                                        "{\"site\": \"-3,179.9,100\", \"pitch\": 90}",
                                        "{\"elevation\": -90}",
                                        "{\"distance\": \"100 ly\"}",
                                        "{\"distance\": \"1.2r\"}",
                                        "{\"height\": 0}",
                                        "{\"fov\": 0.001}",
                                        "{\"fov\": 170}",
                                        "{\"phase\": 180}",
                                        "{\"aim\": \"Sun\"}",
                                        "{\"projection\": \"equirect\"}",
                                        "{\"projection\": \"rectilinear\"}",
                                        "{\"track\": true}"};
    es_random random = {8, 0};
    es_view *view = open_view("--time 2025-01-01T00:00Z --size 32x18"), *other = open_view("--size 32x18");
    for (int step = 0; step < 3000; step++) {
        if (step % 4 == 0)
            es_view_travel(view, edits[(int)es_random_between(&random, 0, ES_COUNT(edits))], step % 8 ? 1 : 0,
                           NULL);
        else
            act_at_random(view, &random);
        es_view_advance(view, es_random_between(&random, 0, 0.6));
        const es_pose shown = es_observatory_pose(es_view_shown(view), view->picture.settings.time);
        expect_between(es_length(shown.observer.offset_m), 1, 1e19);
        expect_near(es_dot(es_cross(shown.icrf_to_camera.row[0], shown.icrf_to_camera.row[1]),
                           shown.icrf_to_camera.row[2]),
                    1, 1e-9);
        if (step % 3) continue;
        expect_ok(es_view_open_picture(other, es_view_link(view), &error));
        assert_string_equal(es_view_link(other), es_view_link(view));
    }
    es_view_close(view);
    es_view_close(other);
}

static void staging_overrides_the_viewer_and_releasing_restores_them(void **state) {
    es_view *view = open_view("--at Moon --time 2025-01-01T00:00Z --size 32x18 --mode manual --curve crisp "
                              "--fstop 8 --shutter 1/64 --view exposed");
    float pixels[3][32 * 18 * 4];
    use_graphics();
    char *link = strdup(es_view_link(view));
    for (int step = 0; step < 3; step++) {
        if (step == 1) es_view_stage(view, 14, false, true);
        if (step == 2) es_view_release_stage(view);
        expect_ok(es_view_photograph_floats(view, 32, 18, pixels[step], &error));
        draw(view);
        expect_contains(es_view_status(view), step == 1 ? "\"set_by\":\"host\"" : "\"set_by\":\"lens\"");
        assert_int_equal(view->frame.readout.policy.curve, step == 1 ? ES_CURVE_ACES : ES_CURVE_CRISP);
        assert_string_equal(es_view_link(view), link);
    }
    const int middle = (9 * 32 + 16) * 4 + 1;
    expect_close(pixels[1][middle] / pixels[0][middle], 0.25, 1e-4); /* f/8 at 1/64 s is EV 12 */
    assert_memory_equal(pixels[0], pixels[2], sizeof pixels[0]);
    free(link);

    screen_settle(&screen, view);
    es_view_advance(view, 100);
    assert_false(es_view_wants_frame(view));
    es_view_drag(view, 1, 0);
    assert_true(es_view_wants_frame(view));
    es_view_close(view);
}

static void a_hosts_cube_stands_in_for_the_curve_until_that_is_set(void **state) {
    static const char red[] = "LUT_1D_SIZE 2\n1 0 0\n1 0 0\n";
    es_view *view = open_view("--at Moon --time 2025-01-01T00:00Z --mode manual --iso 1 --terrain off");
    uint8_t pixels[4 * 4 * 4];
    use_graphics();
    expect_ok(es_view_read_cube(view, "red.cube", (es_bytes){(const uint8_t *)red, strlen(red)}, &error));
    assert_int_equal(es_view_read_cube(view, "cut.cube", (es_bytes){(const uint8_t *)red, 20}, NULL),
                     ES_BAD_INPUT);
    for (int cubed = 1; cubed >= 0; cubed--) {
        expect_ok(es_view_photograph(view, 4, 4, pixels, &error));
        assert_int_equal(pixels[0] > 250 && pixels[1] < 5, cubed);
        expect_ok(es_view_set(view, "curve", "neutral", &error));
    }
    es_view_close(view);
}

static void undo_takes_back_only_what_the_edit_changed(void **state) {
    es_view *view = open_view("--at Mars --azimuth 10 --time 2025-01-01T00:00Z");
    assert_false(es_view_undo(view));
    expect_ok(es_view_set(view, "bortle", "5", &error));
    es_view_drag(view, 50, 0);
    const double azimuth = view->picture.settings.framing.orbit.azimuth;
    assert_true(es_view_undo(view));
    assert_string_equal(es_view_get(view, "bortle"), "none");
    expect_near(view->picture.settings.framing.orbit.azimuth, azimuth, 0);
    assert_true(es_view_redo(view));
    assert_string_equal(es_view_get(view, "bortle"), "5");

    expect_ok(es_view_set(view, "site", "Paris", &error));
    assert_true(es_view_undo(view));
    assert_int_equal(view->picture.subject, ES_MARS);
    expect_near(view->picture.settings.framing.orbit.azimuth, azimuth, 0);
    es_view_close(view);
}

static void a_call_that_fails_changes_nothing(void **state) {
    static const char *const edits[] = {"{\"zoom\": 3, \"at\": \"Xqzzy\"}",
                                        "{\"zoom\": 3, \"distance\": \"1 km\"}",
                                        "{\"at\": \"Sun\", \"site\": \"0,0\"}",
                                        "{\"at\": \"Jupiter\", \"site\": \"summit\"}",
                                        "{\"at\": \"Moon\", \"site\": \"Paris\"}",
                                        "{\"target\": \"Sirius\"}",
                                        "{\"zone\": \"Mars/Olympus\"}",
                                        "{\"fov\": 180}",
                                        "{\"at\": \"Sun\", \"phase\": 10}",
                                        "{\"dem\": \"a.hgt\"}",
                                        "[1]",
                                        "{"};
    es_view *view = open_view("--at Mars --time 2025-01-01T00:00Z");
    char *before = strdup(es_view_values(view));
    for (int i = 0; i < ES_COUNT(edits); i++) {
        assert_int_equal(es_view_set_json(view, edits[i], NULL), ES_BAD_INPUT);
        assert_string_equal(es_view_values(view), before);
    }
    assert_int_equal(es_view_fly_to(view, "Io", NAN, NULL), ES_BAD_INPUT);
    es_view_dolly(view, NAN);
    es_view_drag(view, INFINITY, 0);
    assert_string_equal(es_view_values(view), before);
    assert_false(es_view_undo(view));
    free(before);
    es_view_close(view);
}

static void overlays_recede_for_a_drop_and_a_cancelled_one_stays_in_orbit(void **state) {
    es_view *view = open_view("--at Moon --time 2025-01-01T00:00Z --terrain off");
    expect_contains(es_view_aim_drop(view, 900, 500), "\"curve\":[[");
    es_view_advance(view, 1);
    expect_contains(es_view_status(view), "\"overlay_opacity\":0,");
    es_view_cancel_drop(view);
    es_view_advance(view, 1);
    expect_contains(es_view_status(view), "\"overlay_opacity\":1,");
    expect_contains(es_view_status(view), "\"arm\":\"orbit\"");
    expect_ok(es_view_drop(view, "1,2", 8, &error));
    es_view_advance(view, 4);
    expect_contains(es_view_status(view), "\"overlay_opacity\":0,");
    es_view_advance(view, 5);
    expect_contains(es_view_status(view), "\"overlay_opacity\":1,");
    assert_string_equal(es_view_aim_drop(view, 900, 500), "null");
    es_view_close(view);
}

static void a_flight_goes_on_through_a_viewer_s_edit(void **state) {
    es_view *view = open_view("--at Earth --time 2025-06-21T12:00Z");
    expect_ok(es_view_fly_to(view, "Saturn", 4, &error));
    es_view_advance(view, 1);
    expect_ok(
        es_view_set_json(view, "{\"render_scale\": 0.5, \"size\": \"640x480\", \"labels\": 8}", &error));
    assert_true(es_view_in_motion(view));
    expect_ok(es_view_set(view, "at", "Mars", &error));
    assert_false(es_view_in_motion(view));
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_goes_on_through_a_viewer_s_edit),
        cmocka_unit_test(a_thousand_frames_of_looking_leave_the_world_unchanged),
        cmocka_unit_test(any_acts_leave_a_picture_whose_link_opens_again),
        cmocka_unit_test(staging_overrides_the_viewer_and_releasing_restores_them),
        cmocka_unit_test(a_hosts_cube_stands_in_for_the_curve_until_that_is_set),
        cmocka_unit_test(undo_takes_back_only_what_the_edit_changed),
        cmocka_unit_test(a_call_that_fails_changes_nothing),
        cmocka_unit_test(overlays_recede_for_a_drop_and_a_cancelled_one_stays_in_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
