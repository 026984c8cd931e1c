/* What covers the ground, and what still water shows. */
#include "support/expect.h"

#include "base/colour.h"
#include "base/units.h"
#include "support/picture.h"

static es_rgb mean_of_rows(const test_picture *picture, int first, int end) {
    es_rgb sum = {0};
    for (int y = first; y < end; y++)
        for (int x = 0; x < picture->width; x++) sum = es_rgb_add(sum, picture_pixel(picture, x, y));
    return es_rgb_scale(sum, 1.0 / (picture->width * (end - first)));
}

/* Seen from above with no air, over what a white card would give under the Sun at that altitude. */
static es_rgb reflectance_of(const char *site_and_time, double sun_deg) {
    test_picture ground = take_picture(
        "%s --height 15km --pitch -90 --fov 30 --air off --size 16x16 --quality medium", site_and_time);
    const es_rgb mean = mean_of_rows(&ground, 0, 16);
    release_picture(&ground);
    return es_rgb_scale(mean, ES_PI / (133e3 * sin(sun_deg * ES_DEGREE)));
}

/* Libya-4 is a site that satellites are calibrated on. The others are usual figures for their cover. */
static void land_has_its_published_reflectance(void **state) {
    const es_rgb sand = reflectance_of("--site 28.55,23.39 --time 2026-06-21T10:28Z", 85);
    expect_near(sand.r, 0.5, 0.07);
    expect_near(sand.g, 0.35, 0.05);
    expect_near(sand.b, 0.2, 0.04);
    const es_rgb rain_forest = reflectance_of("--site -5,-65 --time 2026-03-08T16:30Z", 89);
    expect_between(rain_forest.g, 0.025, 0.06);
    expect_between(rain_forest.r / rain_forest.g, 0.4, 0.85);
}

static void snow_and_ice_follow_the_date_and_the_place(void **state) {
    static const struct {
        const char *where;
        double sun_deg;
        bool white;
    } CASES[] = {{"--site 49.5,-98 --time 2027-02-01T18:45Z", 23.5, true}, /* Manitoba */
                 {"--site 49.5,-98 --time 2027-07-01T18:35Z", 63.5, false},
                 {"--site 49.5,-98 --time 2027-02-01T18:45Z --seasons off", 23.5, false},
                 {"--site 48.3,1.2 --time 2027-02-01T12:10Z", 24.5, false}, /* France, as far north */
                 {"--site 60,-86 --time 2027-03-20T17:50Z", 30, true},      /* Hudson Bay */
                 {"--site 60,-86 --time 2027-09-22T17:35Z", 30, false},
                 {"--site 64,3 --time 2027-03-20T11:55Z", 26, false}}; /* the Norwegian Sea */
    for (int index = 0; index < ES_COUNT(CASES); index++)
        expect_between(reflectance_of(CASES[index].where, CASES[index].sun_deg).b,
                       CASES[index].white ? 0.3 : 0, CASES[index].white ? 1 : 0.12);
}

/* Perseverance's picture of Jezero has (147, 97, 62): 6 times as red as it is blue, in linear light. */
static void the_ground_of_mars_is_brown(void **state) {
    test_picture ground = take_picture("--at Mars --time 2021-04-29T18:00Z --site 18.445,77.451 --pitch -30 "
                                       "--fov 20 --size 32x32 --quality medium");
    const es_rgb mean = mean_of_rows(&ground, 0, 32);
    expect_between(mean.r / mean.b, 3.5, 8);
    expect_between(mean.g / mean.b, 1.6, 3.2);
    release_picture(&ground);
}

/* What a row has in its middle beyond the glow at its side. */
static double above_glow(const test_picture *picture, int y) {
    double sum = 0;
    for (int x = picture->width / 2 - 3; x < picture->width / 2 + 3; x++)
        sum += picture_luminance(picture, x, y) - picture_luminance(picture, x - 8, y);
    return sum;
}

/* A star's image lies as far under the horizon as the star is over it. */
static double mirrored_share(int minute) {
    enum { SIDE = 96 };
    test_picture lake =
        take_picture("--site 46.42,6.5 --time 2025-02-10T19:%dZ --aim Venus --skyglow none --fov 30 "
                     "--pitch 0 --size 96x96",
                     minute);
    int top = 0, bottom = SIDE - 1;
    for (int y = 0; y < SIDE; y++) {
        int *brightest = y < SIDE / 2 ? &top : &bottom;
        if (above_glow(&lake, y) > above_glow(&lake, *brightest)) *brightest = y;
    }
    expect_between(top, 4, 30);
    expect_near(bottom, SIDE - 1 - top, 2);
    double direct = 0, mirrored = 0;
    for (int y = -3; y <= 3; y++)
        direct += above_glow(&lake, top + y), mirrored += above_glow(&lake, bottom + y);
    release_picture(&lake);
    return mirrored / direct;
}

/* Water at a grazing 10 degrees mirrors 35% by Fresnel's equations. Ripples make that flicker. */
static void a_still_lake_mirrors_a_planet(void **state) {
    enum { MINUTES = 8 };
    double mean = 0;
    for (int minute = 0; minute < MINUTES; minute++) mean += mirrored_share(41 + minute) / MINUTES;
    expect_between(mean, 0.25, 0.45);
}

/* A wood stands round this site. The sky a degree over the horizon is as it is with no trees at all. */
static void trees_hide_no_sky(void **state) {
    const char *view = "--site 61,25.9 --time 2026-07-01T10:00Z --pitch 0 --fov 20 --size 96x40";
    test_picture wood = take_picture("%s", view), bare = take_picture("%s --terrain measured", view);
    for (int x = 0; x < 96; x++)
        expect_close(picture_luminance(&wood, x, 17), picture_luminance(&bare, x, 17), 0.01);
    release_picture(&wood), release_picture(&bare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(land_has_its_published_reflectance),
        cmocka_unit_test(snow_and_ice_follow_the_date_and_the_place),
        cmocka_unit_test(the_ground_of_mars_is_brown),
        cmocka_unit_test(a_still_lake_mirrors_a_planet),
        cmocka_unit_test(trees_hide_no_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
