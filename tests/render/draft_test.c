/* What a moving view leaves out or keeps from earlier frames must not show. */
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "earthshine/commands.h"
#include "support/picture.h"
#include "support/screen.h"

enum { WIDTH = 480, HEIGHT = 272, BYTES = 4 * WIDTH * HEIGHT };

static uint8_t seen[BYTES], wanted[BYTES];

/* The share of the pixels that are plainly different. */
static double unlike_share(void) {
    int count = 0;
    for (int at = 1; at < BYTES; at += 4) count += abs(seen[at] - wanted[at]) > 24;
    return 4.0 * count / BYTES;
}

static void keep_draft(es_view *view, test_screen *screen, uint8_t *pixels) {
    expect_ok(es_view_draw(view, screen->framebuffer, &error));
    memcpy(pixels, screen_read(screen), BYTES);
}

static void a_turned_view_is_the_one_that_was_set_so(void **state) {
    static const double TURNS_PX[][2] = {{-3, 0}, {6, 1}, {0, -4}, {-2, 5}};
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view = open_view(
        "--site 61.2,7.1 --height 900 --time 2025-06-26T16:00Z --heading 200 --fov 50 --mode manual "
        "--fstop 16 --size %dx%d --quality medium",
        WIDTH, HEIGHT);
    for (int turn = 0; turn < ES_COUNT(TURNS_PX); turn++) {
        for (int frame = 0; frame < 7; frame++) {
            es_view_look(view, TURNS_PX[turn][0], TURNS_PX[turn][1]);
            keep_draft(view, &screen, seen);
        }
        es_view_look(view, 0, 0);
        keep_draft(view, &screen, wanted);
        expect_between(unlike_share(), 0, 0.01);
    }
    es_view_close(view);
    screen_close(&screen);
}

static double room[1 << 20];

static char *command(es_view *view, const char *name, const char *arguments, size_t size) {
    static char text[32];
    char *result = NULL;
    expect_ok(es_view_command(
        view, &(es_command_call){sizeof(es_command_call), ES_CALLER_HOST, name, arguments, room, size},
        &result, &error));
    snprintf(text, sizeof text, "%s", result);
    es_answer_free(result);
    return text;
}

static size_t size_from(es_view *view, const char *name) {
    return strtoul(command(view, name, "{}", sizeof room), NULL, 10);
}

static void ground_that_another_engine_made_is_the_same(void **state) {
    static const char *const SITES[] = {"--site 61.2,7.1 --height 30", "--at Mars --site -9,-72"};
    test_screen screen = screen_open(WIDTH, HEIGHT);
    char arguments[80];
    snprintf(arguments, sizeof arguments, "{\"framebuffer\": %u, \"delegate\": true, \"await\": \"ground\"}",
             screen.framebuffer);
    for (int site = 0; site < ES_COUNT(SITES); site++) {
        const char *format = "%s --time 2025-06-26T16:00Z --fov 50 --mode manual --fstop 16 --size %dx%d";
        es_view *maker = open_view("--at Sun"), *view = open_view(format, SITES[site], WIDTH, HEIGHT);
        assert_string_equal(command(view, "draw", arguments, 0), "\"withheld\"");
        for (bool done = false; !done;) {
            while (size_from(view, "order_patches"))
                command(view, "take_patches", "{}", size_from(maker, "make_patches"));
            done =
                strcmp(command(view, "draw", arguments, 0), "\"whole\"") == 0 && !es_view_wants_frame(view);
        }
        memcpy(seen, screen_read(&screen), BYTES);
        es_view_close(view);
        es_view_close(maker);
        view = open_view(format, SITES[site], WIDTH, HEIGHT);
        while (es_view_wants_frame(view)) keep_draft(view, &screen, wanted);
        assert_memory_equal(seen, wanted, BYTES);
        es_view_close(view);
    }
    screen_close(&screen);
}

/* A fisheye is shaded over all of a body's bounds, and so loses none of it. */
static void bands_leave_out_nothing_of_a_globe_or_its_rings(void **state) {
    static const char *const VIEWS[] = {"--at Saturn --elevation 4 --roll 30",
                                        "--at Saturn --elevation -50 --roll 80", "--at Titan --phase 150",
                                        "--at Phobos --phase 20"};
    for (int i = 0; i < ES_COUNT(VIEWS); i++) {
        const char *format =
            "%s --time 2032-01-01T00:00Z --fov 2 --fill 0.9 --size 300x300 --starlight 0 --zodiacal 0 "
            "--quality medium --projection %s";
        test_picture banded = take_picture(format, VIEWS[i], "rectilinear"),
                     whole = take_picture(format, VIEWS[i], "fisheye");
        const double mean = picture_total(&whole) / (300 * 300);
        int lost = 0;
        for (int at = 0; at < 300 * 300; at++)
            lost += picture_luminance(&banded, at % 300, at / 300) == 0 &&
                    picture_luminance(&whole, at % 300, at / 300) > 0.3 * mean;
        assert_in_range(lost, 0, 2);
        expect_close(picture_total(&banded), picture_total(&whole), 0.005);
        release_picture(&banded), release_picture(&whole);
    }
}

static void a_globes_draft_has_its_photographs_limb(void **state) {
    test_screen screen = screen_open(WIDTH, HEIGHT);
    es_view *view =
        open_view("--at Jupiter --time 2025-06-26T16:00Z --phase 20 --fill 0.9 --starlight 0 --size %dx%d "
                  "--quality medium",
                  WIDTH, HEIGHT);
    keep_draft(view, &screen, seen);
    expect_ok(es_view_photograph(view, WIDTH, HEIGHT, wanted, &error));
    expect_between(unlike_share(), 0, 0.0005);
    es_view_close(view);
    screen_close(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_view_is_the_one_that_was_set_so),
        cmocka_unit_test(ground_that_another_engine_made_is_the_same),
        cmocka_unit_test(bands_leave_out_nothing_of_a_globe_or_its_rings),
        cmocka_unit_test(a_globes_draft_has_its_photographs_limb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
