/* The live view's exposure, through the calls that a host makes. */
#include "support/expect.h"

#include <string.h>

#include "api/view.h"
#include "support/picture.h"
#include "support/screen.h"

enum { WIDTH = 96, HEIGHT = 54 };
static const double FRAME_S = 0.05;

typedef struct screen {
    es_view *view;
    test_screen target;
} screen;

static int open_screen(void **state) {
    static screen live;
    use_graphics();
    live =
        (screen){.view = open_view(
                     "--at Moon --time 2025-06-21T12:00Z --phase 20 --fill 0.5 --mode automatic --size %dx%d",
                     WIDTH, HEIGHT)};
    live.target = screen_open(WIDTH, HEIGHT);
    *state = &live;
    return 0;
}

static int close_screen(void **state) {
    screen *live = *state;
    screen_close(&live->target);
    es_view_close(live->view);
    return 0;
}

static es_readout draw(screen *live, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        es_view_advance(live->view, FRAME_S);
        expect_ok(es_view_draw(live->view, live->target.framebuffer, &error));
        es_gpu_wait();
    }
    return live->view->frame.readout;
}

static void set(screen *live, const char *key, const char *value) {
    expect_ok(es_view_set(live->view, key, value, &error));
}

static void it_calibrates_then_meters_and_comes_to_rest(void **state) {
    screen *live = *state;
    assert_int_equal(draw(live, 1).meter, ES_METER_CALIBRATING);
    const es_readout metered = draw(live, 4);
    assert_int_equal(metered.meter, ES_METER_METERED);
    expect_between(metered.ev100, 12, 15); /* the "looney 11" rule gives 13.6 */
    assert_in_range(screen_settle(&live->target, live->view), 0, 10);
}

static void no_curve_gamut_or_overlay_changes_the_reading(void **state) {
    static const char *const CHANGES[][2] = {
        {"curve", "aces"}, {"curve", "crisp"}, {"curve", "linear"},      {"gamut", "p3"},
        {"labels", "40"},  {"orbits", "all"},  {"white-balance", "3000"}};
    screen *live = *state;
    const double cd_m2 = draw(live, 4).metered_cd_m2;
    expect_between(cd_m2, 1000, 10000);
    for (int change = 0; change < ES_COUNT(CHANGES); change++) {
        set(live, CHANGES[change][0], CHANGES[change][1]);
        es_renderer_cut(live->view->graphics.renderer);
        expect_close(draw(live, 3).metered_cd_m2, cd_m2, 1e-3);
    }
}

static void turning_to_the_dark_adapts_slowly_unless_the_meter_is_held(void **state) {
    screen *live = *state;
    const double bright = draw(live, 4).ev100;
    set(live, "display.hold", "on");
    es_view_look(live->view, 2 * WIDTH, 0);
    const es_readout held = draw(live, 5);
    assert_int_equal(held.meter, ES_METER_HELD);
    expect_near(held.ev100, bright, 0);
    set(live, "display.hold", "off");
    expect_between(bright - draw(live, 10).ev100, 1, 5);
}

static void a_scrub_or_a_change_of_mode_starts_again(void **state) {
    screen *live = *state;
    draw(live, 3);
    set(live, "time", "2025-06-28T12:00Z");
    assert_int_equal(draw(live, 1).meter, ES_METER_CALIBRATING);
    assert_int_equal(draw(live, 2).meter, ES_METER_METERED);
    set(live, "mode", "manual");
    assert_int_equal(draw(live, 1).meter, ES_METER_OFF);
    set(live, "mode", "automatic");
    assert_int_equal(draw(live, 1).meter, ES_METER_CALIBRATING);
}

static void releasing_a_staged_shot_restores_the_viewer_s_choice(void **state) {
    screen *live = *state;
    const es_readout before = draw(live, 4);
    es_view_stage(live->view, 9, true, true);
    expect_contains(draw(live, 1).text, "Pinned by the host at EV 9.0");
    assert_string_equal(es_view_get(live->view, "mode"), "automatic");
    es_view_release_stage(live->view);
    assert_string_equal(draw(live, 4).text, before.text);
}

static void a_cut_never_smears(void **state) {
    static uint8_t first[HEIGHT][WIDTH][4], later[HEIGHT][WIDTH][4];
    screen *live = *state;
    expect_ok(es_view_set_json(live->view, "{\"mode\": \"manual\", \"shutter\": 2, \"iso\": 0.05}", &error));
    draw(live, 1);
    expect_ok(es_view_fly_to(live->view, "Venus", 0, &error));
    draw(live, 1);
    memcpy(first, screen_read(&live->target), sizeof first);
    draw(live, 1);
    memcpy(later, screen_read(&live->target), sizeof later);
    assert_in_range(first[HEIGHT / 2][WIDTH / 2][1], 10, 255);
    assert_memory_equal(first, later, sizeof first);
}

#define ON_SCREEN(test) cmocka_unit_test_setup_teardown(test, open_screen, close_screen)

static void a_cut_starts_again_and_a_small_step_does_not(void **state) {
    static const char *const CUTS[][2] = {{"zoom", "4"},    {"fov", "60"},     {"distance", "40r"},
                                          {"phase", "150"}, {"heading", "90"}, {"target", "Earth"}};
    screen *live = *state;
    draw(live, 3);
    set(live, "zoom", "1.05");
    es_view_dolly(live->view, 1.1);
    assert_int_equal(draw(live, 1).meter, ES_METER_METERED);
    for (int cut = 0; cut < ES_COUNT(CUTS); cut++) {
        set(live, CUTS[cut][0], CUTS[cut][1]);
        assert_int_equal(draw(live, 1).meter, ES_METER_CALIBRATING);
        assert_int_equal(draw(live, 2).meter, ES_METER_METERED);
    }
    es_view_dolly(live->view, 10);
    assert_int_equal(draw(live, 1).meter, ES_METER_CALIBRATING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_SCREEN(it_calibrates_then_meters_and_comes_to_rest),
        ON_SCREEN(no_curve_gamut_or_overlay_changes_the_reading),
        ON_SCREEN(turning_to_the_dark_adapts_slowly_unless_the_meter_is_held),
        ON_SCREEN(a_scrub_or_a_change_of_mode_starts_again),
        ON_SCREEN(releasing_a_staged_shot_restores_the_viewer_s_choice),
        ON_SCREEN(a_cut_never_smears),
        ON_SCREEN(a_cut_starts_again_and_a_small_step_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
