/* The whole camera on real scenes: the modes, motion, noise, half floats and tiles. */
#include "base/median.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include <GLES3/gl3.h>

#include "base/colour.h"
#include "base/units.h"
#include "earthshine/status.h"
#include "support/picture.h"
#include "support/program.h"

#define EARTH "--at Earth --time 2025-06-21T12:00Z --phase 40 --fill 0.4 --size 160x90 "
#define MAUNA_KEA "--site 19.82,-155.47,4200 --terrain off --size 160x90 --heading 170 --pitch 45 "
#define MIDNIGHT "--time 2025-06-26T09:00Z "
/* Mintaka is 0.3 degrees from the equator, and due south of this site. */
#define MINTAKA                                                                                              \
    "--site 40,0,0 --terrain off --air off --time 2025-12-14T23:58Z --aim Mintaka --mode manual --view "     \
    "optics --glare 0 "

typedef struct patch {
    double mean, deviation, peak;
} patch;

static patch patch_of(const test_picture *picture, int left, int top, int width, int height) {
    patch found = {0};
    double squares = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) {
            const double light = picture_luminance(picture, x, y);
            found.mean += light / (width * height);
            squares += light * light / (width * height);
            found.peak = fmax(found.peak, light);
        }
    found.deviation = sqrt(fabs(squares - found.mean * found.mean));
    return found;
}

/* Releases the picture. */
static patch all_of(test_picture picture) {
    const patch found = patch_of(&picture, 0, 0, picture.width, picture.height);
    release_picture(&picture);
    return found;
}

/* The most that two pictures differ, as a share of the first's light plus `floor`. Releases the second. */
static double worst_difference(const test_picture *first, test_picture second, double floor) {
    double worst = 0;
    for (int y = 0; y < first->height; y++)
        for (int x = 0; x < first->width; x++) {
            const double light = picture_luminance(first, x, y);
            const double share = fabs(picture_luminance(&second, x, y) - light) / (light + floor);
            if (!(share <= worst) && !isnan(worst)) worst = share;
        }
    release_picture(&second);
    return worst;
}

static void enhanced_shows_the_earth_among_stars_and_automatic_must_choose(void **state) {
    for (int automatic = 0; automatic < 2; automatic++) {
        test_picture picture =
            take_picture(EARTH "--view exposed --mode %s", automatic ? "automatic" : "enhanced");
        expect_between(patch_of(&picture, 72, 37, 16, 16).mean, 0.1, 0.6);
        expect_between(patch_of(&picture, 0, 0, 50, 90).peak, automatic ? 0 : 0.1,
                       automatic ? 1e-4 : INFINITY);
        release_picture(&picture);
    }
}

static void radiance_is_the_same_in_every_mode(void **state) {
    test_picture enhanced = take_picture(EARTH);
    expect_near(worst_difference(&enhanced, take_picture(EARTH "--mode automatic --compensation 3"), 1e-12),
                0, 0);
    expect_near(worst_difference(&enhanced, take_picture(EARTH "--mode manual --shutter 100"), 1e-12), 0, 0);
    release_picture(&enhanced);
}

static void enhanced_paints_no_sky_over_a_planet(void **state) {
    test_picture picture = take_picture(
        "--at Mercury --time 2025-06-21T12:00Z --phase 140 --fill 0.8 --size 90x90 --view exposed");
    expect_near(patch_of(&picture, 40, 40, 10, 10).peak, 0, 1e-6);
    expect_between(patch_of(&picture, 80, 0, 10, 10).mean, 1e-3, 0.5);
    release_picture(&picture);
}

static void enhanced_is_never_black_or_white_and_noon_shows_no_galaxy(void **state) {
    static const char *const TIMES[] = {"26T22:00", "27T05:00", "27T05:30", "27T06:00", "27T09:00"};
    for (int index = 0; index < ES_COUNT(TIMES); index++)
        expect_between(all_of(take_picture(MAUNA_KEA "--time 2025-06-%sZ --view exposed", TIMES[index])).mean,
                       0.02, 0.5);
    /* In December the galactic centre is up at noon. */
    test_picture light = take_picture(MAUNA_KEA "--time 2025-12-26T22:00Z --pitch 25 --fov 20");
    test_picture exposed =
        take_picture(MAUNA_KEA "--time 2025-12-26T22:00Z --pitch 25 --fov 20 --view exposed");
    const double scale = picture_total(&exposed) / picture_total(&light);
    for (int at = 0; at < 4 * light.width * light.height; at++) light.rgba[at] *= (float)scale;
    expect_near(worst_difference(&exposed, light, 0), 0, 0.02);
    release_picture(&exposed);
}

static void enhanced_keeps_a_nebula_through_the_longest_lens(void **state) {
    static const char ORION[] = "--at Earth --distance 1000r --time 2025-06-21T12:00Z --aim M42 --focal "
                                "20000 --size 32x32 --view exposed";
    expect_between(all_of(take_picture("%s --quality low", ORION)).mean, 0.1, 0.6);
}

static void enhanced_shows_an_eclipsed_moon(void **state) {
    static const char *const TIMES[] = {"03:00", "05:50", "06:59"};
    for (int index = 0; index < ES_COUNT(TIMES); index++) {
        const patch moon = all_of(take_picture(
            "--at Moon --phase 0 --fill 1 --fov 5 --size 32x32 --view exposed --time 2025-03-14T%sZ",
            TIMES[index]));
        expect_between(moon.peak, 0.08, 1);
    }
}

/* The light in those columns of the middle rows that reach `floor` of the brightest, and the width that it
 * would fill at its brightest. Releases the picture.
 */
static double trail_px(test_picture picture, double floor, double *light) {
    double columns[256] = {0}, brightest = 0, total = 0;
    for (int x = 0; x < picture.width; x++) {
        for (int y = picture.height / 2 - 3; y < picture.height / 2 + 3; y++)
            columns[x] += picture_luminance(&picture, x, y);
        brightest = fmax(brightest, columns[x]);
    }
    for (int x = 0; x < picture.width; x++) total += columns[x] > floor * brightest ? columns[x] : 0;
    release_picture(&picture);
    *light = total;
    return total / brightest;
}

static void a_trail_s_length_follows_the_sidereal_rate(void **state) {
    const double sidereal_day_s = 86164.0905, pixels_per_radian = 1000.0 / 24 * 64;
    double still_light = 0, light = 0;
    for (int seconds = 200; seconds <= 400; seconds *= 2) {
        const test_picture trailed = take_picture(MINTAKA "--size 256x64 --focal 1000 --shutter %d --iso %g",
                                                  seconds, 200.0 / seconds);
        expect_close(trail_px(trailed, 0.3, &light), ES_TAU * seconds / sidereal_day_s * pixels_per_radian,
                     0.02);
    }
    const test_picture tracked =
        take_picture(MINTAKA "--size 256x64 --focal 1000 --shutter 400 --iso 0.5 --track on");
    expect_between(trail_px(tracked, 0.002, &still_light), 1, 2.1);
    expect_close(light, still_light, 0.03);
}

/* How many rows the horizon takes to go from the sky's light to the ground's. */
static int horizon_rows(test_picture picture) {
    const double sky = picture_luminance(&picture, 16, 0),
                 ground = picture_luminance(&picture, 16, picture.height - 1);
    int rows = 0;
    for (int y = 0; y < picture.height; y++)
        rows += fabs((picture_luminance(&picture, 16, y) - ground) / (sky - ground) - 0.5) < 0.4;
    release_picture(&picture);
    return rows;
}

static void tracking_blurs_the_ground(void **state) {
    static const char EAST[] =
        "--site 0,23,400 --terrain off --air off --time 2025-03-20T10:00Z --heading 90 --pitch 0 --fov 20 "
        "--size 32x80 --mode manual --view optics --glare 0 --shutter 1200 --iso 0.01 --fstop 4";
    expect_between(horizon_rows(take_picture("%s", EAST)), 0, 1);
    expect_near(horizon_rows(take_picture("%s --track on", EAST)), 0.8 * 20,
                2); /* 5 degrees, at 4 rows each */
}

static void a_wide_aperture_is_cleaner_and_a_picture_repeats(void **state) {
    static const char SKY[] = MAUNA_KEA "--time 2025-06-26T22:00Z --fov 0.05 --gauge 1 --view final --curve "
                                        "linear --mode manual --shutter 1/8000";
    const patch wide = all_of(take_picture("%s --fstop 1.4 --iso 49", SKY));
    test_picture picture = take_picture("%s --fstop 4 --iso 400", SKY);
    const patch narrow = patch_of(&picture, 0, 0, picture.width, picture.height);
    expect_close(wide.mean, narrow.mean, 0.01);
    expect_close(narrow.deviation / wide.deviation, 4 / 1.4, 0.15);
    expect_near(worst_difference(&picture, take_picture("%s --fstop 4 --iso 400", SKY), 0), 0, 0);
    release_picture(&picture);
}

static void half_floats_hold_the_sun_and_its_glare(void **state) {
    static const char SUN[] = MAUNA_KEA "--time 2025-06-26T20:00Z --aim Sun --mode manual --view glare";
    test_picture full = take_picture("%s", SUN), half = take_picture("%s --half-float on", SUN);
    expect_close(picture_total(&half), picture_total(&full), 0.05);
    release_picture(&full);
    release_picture(&half);
    expect_between(
        all_of(take_picture("%s --half-float on --view optics --shutter 1 --iso 100000", SUN)).mean, 1, 1e6);
}

static void half_floats_hold_the_milky_way_beside_the_sun(void **state) {
    static const char SUN[] = "--at Earth --time 2025-12-26T22:00Z --distance 100r --aim Sun --size 160x90";
    static const char *const VIEWS[] = {"exposed", "radiance"};
    test_picture full[2];
    for (int view = 0; view < 2; view++) full[view] = take_picture("%s --view %s", SUN, VIEWS[view]);
    expect_between(patch_of(&full[0], 60, 55, 40, 10).mean, 0.02, 0.5);
    for (int view = 0; view < 2; view++) {
        expect_near(
            worst_difference(&full[view], take_picture("%s --view %s --half-float on", SUN, VIEWS[view]), 0),
            0, 0.06);
        release_picture(&full[view]);
    }
}

static void a_driver_without_the_32_bit_extensions_takes_the_half_float_path(void **state) {
    static const char SUN[] =
        "render --at Earth --time 2025-12-26T22:00Z --distance 100r --aim Sun --size 64x36 --view optics";
    char *files[2];
    size_t sizes[2];
    for (int hidden = 0; hidden < 2; hidden++) {
        if (hidden) setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_float_blend -GL_OES_texture_float_linear", 1);
        const program_run run =
            run_program("%s --half-float %s -o %s", SUN, hidden ? "off" : "on", scratch_path("sun.hdr"));
        unsetenv("MESA_EXTENSION_OVERRIDE");
        assert_int_equal(run.exit_code, 0);
        files[hidden] = file_contents(scratch_path("sun.hdr"), &sizes[hidden]);
    }
    use_graphics();
    const bool can_hide = strstr((const char *)glGetString(GL_VERSION), "Mesa");
    const bool same = sizes[0] == sizes[1] && memcmp(files[0], files[1], sizes[0]) == 0;
    free(files[0]);
    free(files[1]);
    if (!can_hide) skip();
    assert_true(same);
}

/* A picture this wide is drawn in tiles, and a narrower one of the same lens is its middle in one piece. */
static void tiles_leave_no_seam_in_the_glare(void **state) {
    static const char MOON[] = "--at Moon --time 2025-06-21T12:00Z --phase 0 --fill 0.3 --fov 2 --mode "
                               "manual --shutter 1/500 --view glare --quality low";
    test_picture wide = take_picture("%s --size 16640x128", MOON),
                 middle = take_picture("%s --size 512x128", MOON);
    for (int y = 0; y < middle.height; y += 3)
        for (int x = 156; x < 356; x++)
            expect_close(picture_luminance(&wide, x + (wide.width - middle.width) / 2, y),
                         picture_luminance(&middle, x, y), 0.05);
    release_picture(&wide);
    release_picture(&middle);
}

static void enhanced_shows_the_ground_at_night(void **state) {
    (void)state;
    static const char *const NIGHTS[] = {"--at Moon --time 2026-06-29T23:00Z --site 0,180",
                                         "--at Phobos --time 2026-06-29T23:00Z --site 89.9,0",
                                         "--time 2025-06-26T00:00Z --site 48,2"};
    for (int night = 0; night < ES_COUNT(NIGHTS); night++) {
        test_picture ground =
            take_picture("%s --pitch -60 --size 32x18 --quality low --view final", NIGHTS[night]);
        /* From code 10 to code 44 of sRGB: seen, and still night. */
        expect_between(picture_total(&ground) / (32 * 18), 0.003, 0.025);
        release_picture(&ground);
    }
}

static double median_exposed(const char *fields) {
    test_picture picture = take_picture(
        "--site -33.9,18.4 --pitch 10 --terrain off --quality low --size 48x27 --view optics %s", fields);
    double levels[48 * 27];
    for (int at = 0; at < ES_COUNT(levels); at++) levels[at] = picture_luminance(&picture, at % 48, at / 48);
    release_picture(&picture);
    return es_median(levels, ES_COUNT(levels));
}

/* Light rises or falls by decades while these shutters are open. A meter puts a picture near mid-grey. */
static void the_meter_covers_the_whole_exposure(void **state) {
    static const char *const EXPOSURES[] = {"--time 2025-09-10T22:00Z --shutter 24h --mode automatic",
                                            "--time 2025-09-10T03:30Z --shutter 2h --mode automatic",
                                            "--time 2025-09-10T16:00Z --shutter 12h --mode automatic",
                                            "--time 2025-09-10T22:00Z --shutter 24h --mode enhanced"};
    for (int index = 0; index < ES_COUNT(EXPOSURES); index++)
        expect_between(median_exposed(EXPOSURES[index]), 0.04, 0.7);
}

/* Three minutes before totality at Luxor, 3% of the Sun is left. It is to be exposed as the whole disc is. */
static void an_eclipses_thin_crescent_is_not_burnt_out(void **state) {
    test_picture picture = take_picture("--site 25.7,32.65 --time 2027-08-02T09:59Z --follow Sun --fov 2.7 "
                                        "--size 320x180 --terrain off --mode automatic --view exposed");
    expect_between(patch_of(&picture, 130, 60, 60, 60).peak, 0.05, 1);
    release_picture(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_covers_the_whole_exposure),
        cmocka_unit_test(enhanced_shows_the_earth_among_stars_and_automatic_must_choose),
        cmocka_unit_test(an_eclipses_thin_crescent_is_not_burnt_out),
        cmocka_unit_test(radiance_is_the_same_in_every_mode),
        cmocka_unit_test(enhanced_paints_no_sky_over_a_planet),
        cmocka_unit_test(enhanced_is_never_black_or_white_and_noon_shows_no_galaxy),
        cmocka_unit_test(enhanced_keeps_a_nebula_through_the_longest_lens),
        cmocka_unit_test(enhanced_shows_an_eclipsed_moon),
        cmocka_unit_test(a_trail_s_length_follows_the_sidereal_rate),
        cmocka_unit_test(tracking_blurs_the_ground),
        cmocka_unit_test(a_wide_aperture_is_cleaner_and_a_picture_repeats),
        cmocka_unit_test(tiles_leave_no_seam_in_the_glare),
        cmocka_unit_test(a_driver_without_the_32_bit_extensions_takes_the_half_float_path),
        cmocka_unit_test(half_floats_hold_the_sun_and_its_glare),
        cmocka_unit_test(half_floats_hold_the_milky_way_beside_the_sun),
        cmocka_unit_test(enhanced_shows_the_ground_at_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
