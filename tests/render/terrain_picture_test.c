/* The ground as it is drawn. */
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "support/picture.h"
#include "support/screen.h"

/* The Sun is 60 degrees up. */
#define LUNAR_NOON                                                                                           \
    "--at Moon --site 5,20 --time 2025-03-10T14:00Z --pitch -90 --fov 30 --size 48x48 --quality medium "

static double mean_of(const test_picture *picture) {
    return picture_total(picture) / (picture->width * picture->height);
}

/* Black is all that could show through a crack, or from under the ground. */
static void a_descent_has_no_cracks_or_jumps_and_keeps_the_globes_brightness(void **state) {
    for (int step = 0; step < 7; step++) {
        const double height_m = 2 * pow(8, step);
        test_picture globe = take_picture(LUNAR_NOON "--height %g --terrain off", fmax(height_m, 100));
        test_picture ground = take_picture(LUNAR_NOON "--height %.9g", height_m),
                     next = take_picture(LUNAR_NOON "--height %.9g", height_m * 1.003);
        expect_close(mean_of(&ground), mean_of(&globe),
                     step < 3 ? 0.4 : 0.3); /* a few stones, or one crater */
        for (int pixel = 0; pixel < 48 * 48; pixel++) {
            const double here = picture_luminance(&ground, pixel % 48, pixel / 48);
            expect_between(here / mean_of(&ground), 0.01, 6); /* the sunlit wall of Dionysius, on a mare */
            expect_near(picture_luminance(&next, pixel % 48, pixel / 48), here, 0.12 * mean_of(&ground));
        }
        release_picture(&globe);
        release_picture(&ground);
        release_picture(&next);
    }
}

/* Sunlit regolith has one or two thousand cd/m2. */
static void a_fisheye_has_ground_all_round_and_nothing_past_the_sphere(void **state) {
    test_picture dome = take_picture(LUNAR_NOON "--projection fisheye --fov 340 --pitch 90");
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const es_vec3 out = es_direction(degrees * ES_DEGREE, 0);
        expect_between(picture_luminance(&dome, (int)(24 + 21 * out.x), (int)(24 + 21 * out.y)), 200, 6000);
    }
    expect_near(picture_luminance(&dome, 0, 0), 0, 0);
    release_picture(&dome);
}

static void a_picture_does_not_depend_on_those_before_it(void **state) {
    const char *shot =
        "--at Moon --site 63,55 --time 2025-03-03T16:00Z --pitch -20 --fov 30 --size 48x48 --quality medium";
    test_picture first = take_picture("%s", shot);
    test_picture between[] = {take_picture("%s --time 2025-03-08T00:00Z --fov 3", shot),
                              take_picture("%s --at Callisto --site 0,0 --height 9000", shot)};
    test_picture again = take_picture("%s", shot);
    assert_true(mean_of(&first) > 0);
    assert_memory_equal(first.rgba, again.rgba, sizeof(float[48 * 48 * 4]));
    release_picture(&first);
    release_picture(&between[0]);
    release_picture(&between[1]);
    release_picture(&again);
}

/* Draws the view as a moving one until its shadows are up to date. Returns how many frames that took. */
static int settle(es_view *view, test_screen *screen, uint8_t *pixels) {
    int frames = 0;
    do {
        es_view_look(view, 0, 0);
        expect_ok(es_view_draw(view, screen->framebuffer, &error));
    } while (++frames < 50 && !view->frame.readout.settled);
    memcpy(pixels, screen_read(screen), (size_t)4 * screen->width * screen->height);
    return frames;
}

static void live_shadows_catch_up_with_a_jump_in_time(void **state) {
    test_screen screen = screen_open(48, 48);
    const char *shot = "--at Moon --site 63,55 --pitch -20 --fov 30 --size 48x48 --quality medium --mode "
                       "manual --labels off --orbits off";
    uint8_t direct[48 * 48 * 4], jumped[48 * 48 * 4];
    es_view *view = open_view("%s --time 2025-03-03T16:00Z", shot);
    assert_int_equal(settle(view, &screen, direct), 1);
    expect_ok(es_view_set(view, "time", "2025-03-05T16:00Z", &error));
    assert_in_range(settle(view, &screen, jumped), 2, 20);
    assert_memory_not_equal(jumped, direct, sizeof direct);
    expect_ok(es_view_set(view, "time", "2025-03-03T16:00Z", &error));
    assert_in_range(settle(view, &screen, jumped), 2, 20);
    assert_memory_equal(jumped, direct, sizeof direct);
    es_view_close(view);
    screen_close(&screen);
}

enum { CLIFF_M = 1024, SIDE = 96 };

/* A plain at 256 m on the equator, with a plateau to the west of 20.5 E. */
static es_dem *cliff(void) {
    static uint8_t heights[1201][1201][2];
    static es_dem dem;
    for (int row = 0; row < 1201; row++)
        for (int column = 0; column < 1201; column++)
            heights[row][column][0] = column <= 600 ? 1 + CLIFF_M / 256 : 1;
    expect_ok(es_dem_add(&dem, "N00E020.hgt", (es_bytes){&heights[0][0][0], sizeof heights}, &error));
    return &dem;
}

static test_picture picture_by_the_cliff(es_view *view, const char *fields) {
    es_view_adopt(view,
                  observatory_of("--terrain measured --air off --size 96x96 --quality medium %s", fields));
    view->picture.settings.terrain.dem = cliff();
    es_observatory_settle(&view->picture);
    const test_picture picture = {SIDE, SIDE, calloc((size_t)SIDE * SIDE, sizeof(float[4]))};
    expect_ok(es_view_photograph_floats(view, SIDE, SIDE, picture.rgba, &error));
    return picture;
}

static double sun_altitude(const es_view *view) {
    const es_pose pose = es_observatory_pose(&view->picture, view->picture.settings.time);
    return es_horizontal_of(&pose.observer, es_see(&pose.observer, ES_SUN).apparent).altitude;
}

/* At the equinox the Sun sets due west. */
static void a_cliffs_shadow_is_as_long_as_geometry_says_and_hides_the_sun(void **state) {
    use_graphics();
    es_view *view = open_view("--terrain off");
    const double height_m = 6000, east_m = 0.03 * ES_DEGREE * 6378137, pixel_m = height_m / (SIDE / 2.0);
    test_picture above = picture_by_the_cliff(
        view, "--site 0.5,20.53 --time 2025-03-20T15:55Z --height 6000 --pitch -90 --fov 90");
    int edge = SIDE - 1;
    while (edge > 0 &&
           picture_luminance(&above, edge, SIDE / 2) > 0.5 * picture_luminance(&above, SIDE - 1, SIDE / 2))
        edge--;
    /* Far ground is searched in steps of up to a sixth of its distance, which can round a sheer edge off by
     * one. */
    expect_between((east_m + (edge + 1 - SIDE / 2.0) * pixel_m) * tan(sun_altitude(view)) / CLIFF_M, 5.0 / 6,
                   1.03);
    release_picture(&above);

    /* From there the cliff is 17 degrees high. Glare would show a Sun that the mesh alone had hidden. */
    double totals[2];
    for (int late = 0; late < 2; late++) {
        char fields[200];
        snprintf(fields, sizeof fields,
                 "--site 0.5,20.53 --time 2025-03-20T15:%dZ --heading 270 --pitch 17 --fov 20 --mode manual "
                 "--view optics",
                 late ? 43 : 31);
        test_picture west = picture_by_the_cliff(view, fields);
        assert_int_equal(sun_altitude(view) < atan(CLIFF_M / east_m), late);
        totals[late] = picture_total(&west);
        release_picture(&west);
    }
    expect_between(totals[1] / totals[0], 0, 1e-3);
    es_view_close(view);
}

/* The outline of an ellipsoid is the same when it is turned half way round. */
static void a_small_body_is_irregular(void **state) {
    int lopsided[2] = {0};
    for (int rough = 0; rough < 2; rough++) {
        test_picture face = take_picture("--at Deimos --time 2025-01-01T00:00Z --fov 2 --phase 0 --fill 0.7 "
                                         "--size 64x64 --quality medium --terrain %s",
                                         rough ? "detailed" : "off");
        const double lit = 0.1 * picture_luminance(&face, 32, 32);
        for (int pixel = 0; pixel < 64 * 64; pixel++)
            lopsided[rough] += (picture_luminance(&face, pixel % 64, pixel / 64) > lit) !=
                               (picture_luminance(&face, 63 - pixel % 64, 63 - pixel / 64) > lit);
        release_picture(&face);
    }
    assert_in_range(lopsided[0], 0, 20);
    assert_in_range(lopsided[1], 60, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_descent_has_no_cracks_or_jumps_and_keeps_the_globes_brightness),
        cmocka_unit_test(a_fisheye_has_ground_all_round_and_nothing_past_the_sphere),
        cmocka_unit_test(a_picture_does_not_depend_on_those_before_it),
        cmocka_unit_test(live_shadows_catch_up_with_a_jump_in_time),
        cmocka_unit_test(a_cliffs_shadow_is_as_long_as_geometry_says_and_hides_the_sun),
        cmocka_unit_test(a_small_body_is_irregular),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
