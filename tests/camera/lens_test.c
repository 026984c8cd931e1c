#include "support/expect.h"

#include "base/random.h"
#include "base/units.h"
#include "camera/lens.h"
#include "settings/fields.h"

static es_lens lens_of(double focal_mm, double fstop, double focus_m) {
    es_lens lens = es_settings_defaults().lens;
    lens.focal_mm = focal_mm;
    lens.fstop = fstop;
    lens.focus_m = focus_m;
    return lens;
}

static void a_fifty_on_full_frame_has_its_usual_field(void **state) {
    const es_lens lens = lens_of(50, 2.8, INFINITY);
    const es_lens_readings readings = es_lens_read(&lens, ES_RECTILINEAR, 3000, 2000);
    expect_near(readings.fov_deg, 27.0, 0.05);
    expect_near(readings.horizontal_fov_deg, 39.6, 0.05);
    expect_near(es_lens_read(&lens, ES_RECTILINEAR, 500, 2000).fov_deg, readings.fov_deg, 1e-12);
    expect_near(es_lens_read(&lens, ES_FISHEYE, 3000, 2000).fov_deg, 24.0 / 50 / ES_DEGREE, 1e-12);
    expect_near(es_lens_read(&lens, ES_EQUIRECT, 3000, 2000).horizontal_fov_deg, 360, 1e-12);
}

static void a_field_round_trips_through_any_gauge_and_zoom(void **state) {
    es_random random = {.seed = 1};
    for (int trial = 0; trial < 200; trial++) {
        es_lens lens = es_settings_defaults().lens;
        lens.gauge_mm = es_random_between(&random, 2, 60);
        lens.zoom = es_random_between(&random, 0.5, 8);
        const double fov = exp(es_random_between(&random, -12, 1));
        lens.focal_mm = es_lens_focal_for_fov(&lens, fov);
        expect_close(es_lens_fov(&lens), fov, 1e-14);
    }
    const es_lens usual = es_settings_defaults().lens;
    expect_close(es_lens_fov(&usual), 65 * ES_DEGREE, 1e-15);
}

/* The textbook's depth of field, for 50 mm at f/8 with a circle of 30 micrometres. */
static void the_sharp_band_is_the_thin_lens_one(void **state) {
    es_lens lens = lens_of(50, 8, 3);
    es_lens_readings readings = es_lens_read(&lens, ES_RECTILINEAR, 1800, 1200);
    const double hyperfocal = 0.05 * 0.05 / (8 * 30e-6) + 0.05;
    expect_close(readings.confusion_um, 30, 1e-12);
    expect_close(readings.hyperfocal_m, hyperfocal, 1e-12);
    expect_close(readings.near_m, 3 * (hyperfocal - 0.05) / (hyperfocal + 3 - 0.1), 1e-12);
    expect_close(readings.far_m, 3 * (hyperfocal - 0.05) / (hyperfocal - 3), 1e-12);
    expect_close(readings.airy_um, 2.44 * 0.55 * 8, 1e-3);
    expect_close(readings.diffraction_limit_fstop, 20 / (2.44 * 0.55), 1e-3); /* pixels of 20 micrometres */
    lens.focus_m = 1.001 * hyperfocal;
    readings = es_lens_read(&lens, ES_RECTILINEAR, 1800, 1200);
    expect_close(readings.near_m, hyperfocal / 2, 1e-3);
    assert_true(isinf(readings.far_m));
}

static void a_lens_set_closer_than_it_can_focus_stays_finite(void **state) {
    const es_lens lens = lens_of(2000, 8, 1);
    expect_close(fabs(es_lens_blur_px(&lens, 1000, 0)), 250 / 0.024, 1e-9); /* the aperture, at life size */
}

static void exposure_values_follow_the_sunny_sixteen_rule(void **state) {
    es_lens lens = lens_of(50, 16, INFINITY);
    lens.shutter_s = 1.0 / 128;
    expect_near(es_lens_ev100(&lens), 15, 1e-12);
    lens.iso = 400;
    expect_near(es_lens_ev100(&lens), 13, 1e-12);
    expect_close(1 / es_scale_of_ev(15), 1.2 * 32768, 1e-12);
    expect_near(es_ev_of_scale(es_scale_of_ev(-3.5)), -3.5, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fifty_on_full_frame_has_its_usual_field),
        cmocka_unit_test(a_field_round_trips_through_any_gauge_and_zoom),
        cmocka_unit_test(the_sharp_band_is_the_thin_lens_one),
        cmocka_unit_test(a_lens_set_closer_than_it_can_focus_stays_finite),
        cmocka_unit_test(exposure_values_follow_the_sunny_sixteen_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
