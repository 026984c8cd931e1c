/* Named weathers, haloes, the aurora and the Sun's spots. */
#include "support/expect.h"

#include "astro/solar/activity.h"
#include "rig/observatory.h"
#include "support/picture.h"

static void a_named_weather_sets_numbers_that_later_fields_change(void **state) {
    expect_near(observatory_of("--clouds 0.1 --weather overcast")->settings.environment.clouds.coverage, 1,
                0);
    const es_environment *changed = &observatory_of("--weather cirrus --clouds 0.1")->settings.environment;
    expect_near(changed->clouds.coverage, 0.1, 0);
    expect_between(changed->clouds.cirrus, 0.3, 1);
}

/* Ice of index 1.31 bends light by at least 21.8 degrees in a prism of 60, and red the least. */
static void cirrus_makes_a_halo_at_22_degrees(void **state) {
    enum { SIDE = 120, RINGS = 60 };
    test_picture sky =
        take_picture("--site 0,0,0 --terrain off --time 2026-03-20T12:07Z --aim Sun --cirrus 0.8 "
                     "--projection fisheye --fov 60 --size 120x120 --quality medium --clouds.quality high");
    double light[RINGS] = {0}, count[RINGS] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int ring = (int)hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0);
            if (ring < RINGS) light[ring] += picture_luminance(&sky, x, y), count[ring]++;
        }
    int steepest = 30;
    for (int ring = 30; ring < RINGS - 1; ring++)
        if (light[ring] / count[ring] - light[ring - 1] / count[ring - 1] >
            light[steepest] / count[steepest] - light[steepest - 1] / count[steepest - 1])
            steepest = ring;
    expect_near(steepest / 2.0, 21.8, 0.6);
    release_picture(&sky);
}

static double night_sky(const char *site, const char *aurora) {
    test_picture sky = take_picture(
        "--site %s --terrain off --skyglow none --zone auto --time '2027-02-05 23:00' --pitch 90 "
        "--projection fisheye --fov 160 --size 32x32 --quality medium %s",
        site, aurora);
    const double total = picture_total(&sky);
    release_picture(&sky);
    return total;
}

/* It is overhead in Tromsø on most nights, and reaches Minnesota's zenith only in a storm. */
static void the_aurora_follows_the_latitude_and_the_index(void **state) {
    const char *tromso = "69.65,18.96", *minnesota = "45,-93.3";
    const double dark = night_sky(tromso, "--aurora none");
    expect_near(night_sky(tromso, ""), dark, 0);
    expect_between(night_sky(tromso, "--aurora 3") / dark, 2, 200);
    expect_close(night_sky(minnesota, "--aurora 1"), night_sky(minnesota, ""), 0.01);
    expect_between(night_sky(minnesota, "--aurora 8") / night_sky(minnesota, ""), 5, 1000);
}

static double mean_spot_latitude_deg(const es_body *sun, double year, int *total) {
    double sum = 0;
    *total = 0;
    for (int day = 0; day < 365; day += 15) {
        es_starspot spots[ES_MOST_STARSPOTS];
        const int count = es_starspots(sun, (es_instant){ES_J2000_JD, (year - 2000) * 365.25 + day},
                                       (es_vec3){1, 0, 0}, spots);
        for (int index = 0; index < count; index++) sum += fabs(es_latitude(spots[index].place)) / ES_DEGREE;
        *total += count;
    }
    return sum / *total;
}

/* SILSO's yearly means are 269 for 1957, 3 for 2008 and 113 for 2014. Spots drift toward the equator. */
static void spots_follow_the_cycle(void **state) {
    const es_body *sun = es_system_body(&observatory_of("--at Sun")->system, 0);
    expect_close(es_star_cycle_at(sun, (es_instant){ES_J2000_JD, -42.5 * 365.25}).sunspots, 269, 0.25);
    expect_near(es_star_cycle_at(sun, (es_instant){ES_J2000_JD, 8.5 * 365.25}).sunspots, 3, 8);
    expect_close(es_star_cycle_at(sun, (es_instant){ES_J2000_JD, 14.5 * 365.25}).sunspots, 113, 0.25);
    int early = 0, late = 0, quiet = 0;
    expect_between(mean_spot_latitude_deg(sun, 1956, &early), 18, 28);
    expect_between(mean_spot_latitude_deg(sun, 1961, &late), 7, 15);
    mean_spot_latitude_deg(sun, 2008, &quiet);
    assert_true(early > 10 * quiet);
}

static double middle_code(const char *view) {
    test_picture picture = take_picture("%s --view final --size 48x48 --quality medium", view);
    const double code = 255 * es_srgb_encode(picture_luminance(&picture, 24, 24));
    release_picture(&picture);
    return code;
}

static void enhanced_neither_burns_nor_loses_its_subject(void **state) {
    static const char *const VIEWS[] = {
        "--at Triton --fill 0.9 --phase 10", "--at Uranus --fill 0.9 --phase 10",
        "--at Sun --fill 0.9 --time 2008",
        "--site 0,0,0 --terrain off --time 2026-03-03T18:32Z --aim Moon --fill 0.5"};
    for (int index = 0; index < ES_COUNT(VIEWS); index++) expect_between(middle_code(VIEWS[index]), 70, 235);
}

/* The Moon's light is reddened by its soil and by the air, and a camera takes both out. */
static void automatic_white_balance_makes_a_high_moon_grey(void **state) {
    test_picture moon =
        take_picture("--site 34.7,-86.75 --time 2010-10-23T04:00Z --aim Moon --fill 0.9 --mode automatic "
                     "--white-balance auto --view final --size 8x8 --quality medium");
    const es_rgb middle = picture_pixel(&moon, 4, 4);
    expect_close(middle.r, middle.b, 0.1);
    expect_close(middle.g, middle.b, 0.1);
    release_picture(&moon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_weather_sets_numbers_that_later_fields_change),
        cmocka_unit_test(cirrus_makes_a_halo_at_22_degrees),
        cmocka_unit_test(the_aurora_follows_the_latitude_and_the_index),
        cmocka_unit_test(spots_follow_the_cycle),
        cmocka_unit_test(enhanced_neither_burns_nor_loses_its_subject),
        cmocka_unit_test(automatic_white_balance_makes_a_high_moon_grey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
