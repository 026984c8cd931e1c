/* Real cameras and lenses, telescopes, filters and advice. */
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

#include "api/view.h"
#include "base/random.h"
#include "daylight/advice.h"
#include "support/picture.h"

#define NIGHT "--site 38,-110 --time 2026-01-18T06:00Z --terrain off "

static es_lens_readings readings_of(es_view *view) {
    const es_settings *settings = &view->picture.settings;
    return es_lens_read(&settings->lens, settings->projection, settings->width, settings->height);
}

static void names_are_found_as_people_type_them(void **state) {
    static const char *const names[][3] = {{"camera", "a7riv", "Sony Alpha 7R IV"},
                                           {"camera", "Cannon 5d mk iii", "Canon EOS 5D Mark III"},
                                           {"camera", "NIKON Z 7_2", "Nikon Z 7II"},
                                           {"camera", "fuji xt 4", "Fujifilm X-T4"},
                                           {"lens_model", "sigma 14mm 1.8", "Sigma 14mm f/1.8 DG HSM | A"}};
    es_view *view = open_view("--at Moon");
    for (int i = 0; i < ES_COUNT(names); i++) {
        expect_ok(es_view_set(view, names[i][0], names[i][1], &error));
        assert_string_equal(es_view_get(view, *names[i][0] == 'c' ? "equipment.camera" : "equipment.lens"),
                            names[i][2]);
    }
    es_view_close(view);
}

static void what_is_unknown_or_impossible_is_refused_with_the_cause(void **state) {
    static const char *const refused[][2] = {
        {"{\"camera\": \"Canon R9\"}", "Canon EOS R"},
        {"{\"lens_model\": \"canon 50 1.8 stm\"}", "Canon RF 50mm"},
        {"{\"lens_model\": \"sigma 14mm 1.8\", \"fstop\": 1.2}", "no wider than f/1.8"},
        {"{\"lens_model\": \"tamron 15-30\", \"focal\": 50}", "15 to 30 mm"},
        {"{\"read-noise\": 50, \"full-well\": 20}", "drown"},
        {"{\"bit-depth\": 8, \"black-level\": 512}", "no counts"},
        {"{\"gauge\": 1, \"sensor.rows\": 30000}", "finer"},
        {"{\"sensor\": \"36\"}", "WIDTHxHEIGHT"},
        {"{\"telescope\": \"1000,200\"}", "aperture first"},
        {"{\"filter\": \"red\"}", "ND1000"},
        {"{\"eyepiece\": 25}", "telescope"}};
    es_view *view = open_view("--at Moon");
    for (int i = 0; i < ES_COUNT(refused); i++) {
        es_error error;
        assert_int_equal(es_view_set_json(view, refused[i][0], &error), ES_BAD_INPUT);
        if (!strstr(error.message, refused[i][1])) fail_msg("%s", error.message);
    }
    es_view_close(view);
}

/* 2 atan(18 / 16) and 2 atan(12 / 16). */
static void a_turned_sensor_keeps_its_size(void **state) {
    static const char *const ways[] = {"--portrait on",
                                       "--portrait on --size 600x400",
                                       "--portrait on --size 400x600",
                                       "--camera R5 --portrait on",
                                       "--camera R5 --size 400x600",
                                       "--sensor 24x36"};
    for (int i = 0; i < ES_COUNT(ways); i++) {
        es_view *view = open_view("--focal 16 %s", ways[i]);
        for (int again = 0; again < 2; again++) {
            expect_near(readings_of(view).fov_deg, 96.73, 0.05);
            expect_near(readings_of(view).horizontal_fov_deg, 73.74, 0.05);
            expect_ok(es_view_set(view, "portrait", "on", &error));
        }
        expect_ok(es_view_set(view, "portrait", "off", &error));
        expect_near(readings_of(view).fov_deg, 73.74, 0.05);
        es_view_close(view);
    }
}

/* lensfun has a = 0.04015, b = -0.07043 and c = -0.05466 for it, with r in 12 mm. */
static void distortion_is_lensfuns(void **state) {
    es_view *view = open_view("--camera R5 --lens-model samyang-14mm-2.8-AE");
    const es_projection frame = es_settings_projection(&view->picture.settings);
    const double a = 0.04015, b = -0.07043, c = -0.05466, d = 1 - a - b - c;
    double scale = NAN;
    for (int step = 17; step > 0; step--) {
        const double r = step / 10.0, drawn_mm = 12 * r * (d + r * (c + r * (b + r * a)));
        const es_vec3 ray = es_unproject(&frame, frame.axis_x + drawn_mm / 24 * frame.height, frame.axis_y);
        if (isnan(scale)) scale = -ray.x / ray.z / r;
        expect_near(-ray.x / ray.z / scale, r, 0.002);
    }
    es_view_close(view);
}

static void any_distortion_can_be_undone_and_keeps_its_light(void **state) {
    es_random random = {.seed = 18};
    for (int trial = 0; trial < 400; trial++) {
        es_lens lens = {.focal_mm = es_random_between(&random, 12, 200), .gauge_mm = 24, .zoom = 1};
        for (int k = 0; k < 3; k++) lens.optics.distortion[k] = es_random_between(&random, -0.4, 0.4);
        const es_projection frame =
            es_lens_projection(&lens, trial % 2 ? ES_RECTILINEAR : ES_STEREOGRAPHIC, 600, 400);
        const double x = es_random_between(&random, 0, 600), y = es_random_between(&random, 0, 400),
                     step = 1e-3;
        const es_vec3 ray = es_unproject(&frame, x, y);
        const es_cone cone = es_projection_cone(&frame, 1);
        es_image_point point;
        assert_true(es_project(&frame, ray, &point));
        expect_near(hypot(point.x - x, point.y - y), 0, 1e-3);
        expect_between(es_angle(ray, cone.axis), 0, cone.half_angle);
        const es_vec3 right = es_sub(es_unproject(&frame, x + step, y), ray),
                      up = es_sub(es_unproject(&frame, x, y + step), ray);
        expect_close(point.solid_angle, es_length(es_cross(right, up)) / (step * step), 0.01);
    }
}

static void a_picture_stores_numbers_and_outlives_the_names(void **state) {
    es_view *view = open_view("--camera R6 --lens-model tamron-15-30 --focal 20 --portrait on");
    char link[4096];
    snprintf(link, sizeof link, "%s", es_view_link(view));
    const es_settings before = view->picture.settings;
    assert_true(before.lens.optics.distortion[0] != 0);
    strstr(link, "Tamron")[0] = strstr(link, "Canon")[0] = 'X';
    expect_ok(es_view_start_over(view, link, NULL, 0, &error));
    assert_string_equal(es_view_link(view), link);
    assert_true(view->picture.settings.width == 3648 && view->picture.settings.height == 5472);
    es_view_close(view);
}

/* The level horizon is a straight line only through the middle. */
static void ground_and_sky_are_distorted_alike(void **state) {
    const char *view = "--at Moon --site 26,18 --time 2025-03-12T14:00Z --pitch 28 --focal 16 --size 96x64 "
                       "--distortion -0.15 "
                       "--starlight 0 --heading 0 --quality medium";
    test_picture globe = take_picture("%s --terrain off", view),
                 ground = take_picture("%s --terrain measured", view);
    int heights[2][2] = {{0}};
    for (int side = 0; side < 2; side++)
        for (int y = 0; y < 64; y++) {
            heights[0][side] += picture_luminance(&globe, side ? 48 : 0, y) > 50;
            heights[1][side] += picture_luminance(&ground, side ? 48 : 0, y) > 50;
        }
    for (int side = 0; side < 2; side++) expect_near(heights[1][side], heights[0][side], 1);
    expect_between(heights[0][0] - heights[0][1], 2, 5);
    release_picture(&globe), release_picture(&ground);
}

static double total_of(const char *flags) {
    test_picture picture =
        take_picture(NIGHT "--pitch 90 --fov 2 --size 16x16 --mode manual --shutter 1 --starlight 0 "
                           "--skyglow 17 --view optics %s",
                     flags);
    const double total = picture_total(&picture);
    release_picture(&picture);
    return total;
}

static void filters_obstructions_and_exposures_are_arithmetic(void **state) {
    const double plain = total_of("");
    expect_close(total_of("--filter ND8") / plain, 1 / 8.0, 1e-3);
    expect_close(total_of("--filter nd1.8") / plain, pow(10, -1.8), 1e-3);
    expect_close(total_of("--filter solar") / plain, 1e-5, 1e-2);
    expect_close(total_of("--filter light-pollution") / plain, 0.4, 0.03);
    expect_close(total_of("--obstruction 0.5") / plain, 0.75, 1e-3);
    expect_close(total_of("--exposures 5 --every 10") / plain, 5, 0.01);
    expect_close(total_of("--stack 9") / plain, 1, 1e-6);
    /* The mean of r^2 over a square is a third of its corner's. */
    expect_close(total_of("--vignetting -0.6") / plain, 0.8, 0.01);
}

static double channel_centre(const test_picture *picture, int channel) {
    double sum = 0, moment = 0;
    for (int at = 0; at < picture->width * picture->height; at++) {
        const int row = at / picture->width;
        sum += picture->rgba[4 * at + channel], moment += (double)picture->rgba[4 * at + channel] * row;
    }
    return moment / sum;
}

/* Sirius is 34 degrees up, through 1.8 air masses. Edlen's air lifts 465 nm by 1.2% more than 610 nm. */
static void seeing_widens_a_star_and_dispersion_parts_its_colours(void **state) {
    test_picture star =
        take_picture(NIGHT "--aim Sirius --telescope 1000,10000 --fov 0.005 --size 72x72 --shutter 0.001 "
                           "--glare 0 --faintest 3 --view optics");
    const double pixel_arcsec = 0.005 * 3600 / 72, peak = picture_luminance(&star, 36, 36);
    int width = 0;
    for (int x = 0; x < 72; x++) width += picture_luminance(&star, x, 36) > peak / 2;
    expect_close(width * pixel_arcsec, 2 * pow(1.8, 0.6), 0.15);
    expect_close((channel_centre(&star, 0) - channel_centre(&star, 2)) * pixel_arcsec,
                 0.0122 * 48 / tan(34 * ES_DEGREE), 0.2);
    release_picture(&star);
}

static void an_eyepiece_shows_its_true_field(void **state) {
    es_view *view = open_view(NIGHT "--aim M42 --telescope 8in,1200mm --eyepiece 24 --apparent-field 68");
    expect_near(readings_of(view).fov_deg, 68.0 / 50, 1e-6);
    expect_near(readings_of(view).aperture_mm, 203.2, 1e-6);
    es_view_close(view);
}

static es_advice advice_for(const char *flags) {
    es_view *view = open_view(NIGHT "--pitch 80 --camera D750 --focal 24 --fstop 2 %s", flags);
    es_advice advice;
    expect_ok(es_advise(&view->picture, &advice, &error));
    es_view_close(view);
    return advice;
}

static void advice_follows_the_sky_and_matches_the_picture(void **state) {
    const es_advice dark = advice_for("--skyglow 21.5 --shutter 300 --track on"),
                    town = advice_for("--skyglow 18.5 --shutter 300 --track on");
    expect_near(town.sky_mag_arcsec2, 18.5, 0.1);
    /* Where the sky's noise rules, three magnitudes of it cost one and a half, and four frames win 0.75. */
    expect_near(dark.as_set.limiting_vmag - town.as_set.limiting_vmag, 1.5, 0.2);
    expect_near(advice_for("--skyglow 18.5 --shutter 300 --track on --stack 4").as_set.limiting_vmag -
                    town.as_set.limiting_vmag,
                0.75, 0.05);
    /* The NPF rule: (35 x 2 + 30 x 5.97) / 24. */
    const es_exposure_outcome suggested = advice_for("--skyglow 20").suggested;
    expect_near(suggested.shutter_s, 10, 0);
    test_picture sky =
        take_picture(NIGHT "--pitch 80 --fov 1 --size 8x8 --fstop 2 --mode manual --skyglow 20 --faintest 0 "
                           "--view exposed --shutter %g --iso %g",
                     suggested.shutter_s, suggested.iso);
    expect_near(es_srgb_encode(picture_total(&sky) / 64), suggested.sky_histogram, 0.02);
    expect_near(suggested.sky_histogram, 0.25, 0.03);
    release_picture(&sky);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_as_people_type_them),
        cmocka_unit_test(what_is_unknown_or_impossible_is_refused_with_the_cause),
        cmocka_unit_test(a_turned_sensor_keeps_its_size),
        cmocka_unit_test(distortion_is_lensfuns),
        cmocka_unit_test(any_distortion_can_be_undone_and_keeps_its_light),
        cmocka_unit_test(a_picture_stores_numbers_and_outlives_the_names),
        cmocka_unit_test(ground_and_sky_are_distorted_alike),
        cmocka_unit_test(filters_obstructions_and_exposures_are_arithmetic),
        cmocka_unit_test(seeing_widens_a_star_and_dispersion_parts_its_colours),
        cmocka_unit_test(an_eyepiece_shows_its_true_field),
        cmocka_unit_test(advice_follows_the_sky_and_matches_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
