/* The live view settles to the still, and a move never waits for that. */
#include <stdlib.h>
#include <string.h>

#include "support/expect.h"
#include "support/picture.h"
#include "support/screen.h"

/* Tall enough that a still takes several strips. */
enum { WIDTH = 256, HEIGHT = 400, BYTES = 4 * WIDTH * HEIGHT };
static uint8_t expected[BYTES];

static double psnr_db(const uint8_t *a, const uint8_t *b) {
    double squares = 0;
    for (int at = 0; at < BYTES; at++) squares += at % 4 < 3 ? (a[at] - b[at]) * (a[at] - b[at]) : 0;
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / fmax(squares, 1));
}

static es_view *open_live(const char *fields) {
    return open_view("%s --size %dx%d --quality medium", fields, WIDTH, HEIGHT);
}

/* Frames this slow make each do the least that it may. */
static void draw(es_view *view, test_screen *screen, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        es_view_advance(view, 0.1);
        expect_ok(es_view_draw(view, screen->framebuffer, &error));
    }
}

static void photograph(es_view *view) {
    expect_ok(es_view_set(view, "quality", "high", &error));
    expect_ok(es_view_photograph(view, WIDTH, HEIGHT, expected, &error));
}

static void at_rest_it_becomes_the_still_and_then_draws_nothing(void **state) {
    static const char *const SHOTS[] = {
        "--preset moon-base --focus 3 --fstop 1.4",
        "--preset cumulus",
        "--site 46.5,8 --time 2025-08-01T17:00Z --pitch 5 --clouds 0.4 --clouds.base 300 --mode "
        "automatic --labels 18",
        "--site -30,20 --time 2025-08-01T22:00Z --pitch 20 --terrain off --mode manual --shutter 900 --fov "
        "30",
    };
    test_screen screen = screen_open(WIDTH, HEIGHT);
    for (int shot = 0; shot < ES_COUNT(SHOTS); shot++) {
        es_view *view = open_live(SHOTS[shot]);
        int frames = 0;
        for (; es_view_wants_frame(view) && frames < 500; frames++) draw(view, &screen, 1);
        assert_in_range(frames, 4, 499);
        es_view_advance(view, 1000);
        assert_false(es_view_wants_frame(view));
        photograph(view);
        expect_between(psnr_db(screen_read(&screen), expected), 55, 200);
        es_view_close(view);
    }
    screen_close(&screen);
}

static void a_tracked_exposure_of_the_ground_comes_to_rest(void **state) {
    test_screen screen = screen_open(64, 40);
    es_view *view = open_view("--preset andromeda --aim Sirius --size 64x40 --quality medium");
    int frames = 0;
    for (; es_view_wants_frame(view) && frames < 400; frames++) draw(view, &screen, 1);
    assert_in_range(frames, 2, 399);
    es_view_close(view);
    screen_close(&screen);
}

static void a_move_shows_in_the_very_next_frame(void **state) {
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *direct = open_live("--preset moon-base"), *interrupted = open_live("--preset moon-base");
    es_view_look(direct, 40, 0);
    draw(direct, &screen, 1);
    memcpy(expected, screen_read(&screen), BYTES);

    draw(interrupted, &screen, 5);
    assert_true(es_view_wants_frame(interrupted));
    expect_between(psnr_db(screen_read(&screen), expected), 0, 30);
    es_view_look(interrupted, 40, 0);
    draw(interrupted, &screen, 1);
    expect_between(psnr_db(screen_read(&screen), expected), 55, 200);
    es_view_close(direct);
    es_view_close(interrupted);
    screen_close(&screen);
}

static void a_clock_that_barely_moves_it_never_brings_the_draft_back(void **state) {
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view = open_live("--preset moon-base --mode automatic --noise off");
    es_view_set_clock_rate(view, 1);
    screen_settle(&screen, view);
    memcpy(expected, screen_read(&screen), BYTES);
    int drawn = 0;
    for (int tick = 0; tick < 100; tick++) {
        es_view_advance(view, 0.1);
        if (!es_view_wants_frame(view)) continue;
        expect_ok(es_view_draw(view, screen.framebuffer, &error));
        expect_between(psnr_db(screen_read(&screen), expected), 45, 200);
        drawn++;
    }
    assert_in_range(drawn, 1, 50);
    es_view_close(view);
    screen_close(&screen);
}

static void a_photograph_meanwhile_does_not_spoil_it(void **state) {
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view = open_live("--preset blue-marble");
    draw(view, &screen, 2);
    assert_true(es_view_wants_frame(view));
    expect_ok(es_view_photograph(view, 40, 30, expected, &error));
    screen_settle(&screen, view);
    photograph(view);
    expect_between(psnr_db(screen_read(&screen), expected), 55, 200);
    es_view_close(view);
    screen_close(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_rest_it_becomes_the_still_and_then_draws_nothing),
        cmocka_unit_test(a_tracked_exposure_of_the_ground_comes_to_rest),
        cmocka_unit_test(a_move_shows_in_the_very_next_frame),
        cmocka_unit_test(a_clock_that_barely_moves_it_never_brings_the_draft_back),
        cmocka_unit_test(a_photograph_meanwhile_does_not_spoil_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
