/* The policy, the readout, the live meter's memory and Enhanced's gains: all that needs no GL. */
#include "support/expect.h"

#include "astro/stars/starlight.h"
#include "base/units.h"
#include "camera/look/readout.h"
#include "camera/sensor.h"
#include "settings/fields.h"

static es_policy policy_of(es_mode mode, es_override override, bool can_meter) {
    es_settings settings = es_settings_defaults();
    settings.processing.mode = mode;
    return es_policy_resolve(&settings.lens, &settings.processing, &settings.display, &override, can_meter);
}

static es_readout readout_of(es_mode mode, es_override override, bool can_meter, es_meter_state meter) {
    const es_lens lens = es_settings_defaults().lens;
    const es_policy policy = policy_of(mode, override, can_meter);
    return es_readout_of(&policy, &lens, es_scale_of_ev(policy.fixed_ev), meter, 0);
}

static void the_readout_says_what_sets_the_exposure(void **state) {
    const es_override none = {0};
    assert_string_equal(readout_of(ES_MODE_ENHANCED, none, true, ES_METER_OFF).text,
                        "Enhanced: HDR composite");
    assert_string_equal(readout_of(ES_MODE_MANUAL, none, true, ES_METER_OFF).text,
                        "Manual: f/2.8, 1/60 s, ISO 100, EV 8.9");
    assert_string_equal(readout_of(ES_MODE_AUTOMATIC, none, true, ES_METER_CALIBRATING).text,
                        "Automatic: Calibrating");
    expect_contains(readout_of(ES_MODE_AUTOMATIC, none, true, ES_METER_HELD).text, "Automatic: Held");

    const es_readout fallback = readout_of(ES_MODE_AUTOMATIC, none, false, ES_METER_OFF);
    assert_int_equal(fallback.policy.source, ES_SET_BY_FALLBACK);
    expect_contains(fallback.text, "Manual, since Automatic cannot meter");

    const es_override staged = {.pinned = true, .ev100 = 12, .calibrated_light = true, .aces = true};
    const es_readout pinned = readout_of(ES_MODE_AUTOMATIC, staged, true, ES_METER_OFF);
    assert_string_equal(pinned.text, "Pinned by the host at EV 12.0, in place of Automatic");
    assert_non_null(pinned.policy.look);
    assert_int_equal(pinned.policy.curve, ES_CURVE_ACES);
}

static void mode_curve_and_display_are_independent(void **state) {
    const es_lens lens = es_settings_defaults().lens;
    for (es_mode mode = ES_MODE_ENHANCED; mode <= ES_MODE_MANUAL; mode++) {
        const es_policy usual = readout_of(mode, (es_override){0}, true, ES_METER_OFF).policy;
        assert_int_equal(usual.curve, mode == ES_MODE_ENHANCED ? ES_CURVE_ENHANCED : ES_CURVE_NEUTRAL);
        for (es_curve curve = ES_CURVE_ENHANCED; curve <= ES_CURVE_LINEAR; curve++) {
            const es_processing processing = {.mode = mode, .curve = curve};
            const es_display display = {.gamut = ES_GAMUT_P3, .headroom = 4};
            const es_policy policy = es_policy_resolve(&lens, &processing, &display, &(es_override){0}, true);
            assert_int_equal(policy.curve, curve);
            assert_int_equal(policy.source, usual.source);
            assert_ptr_equal(policy.look, usual.look);
        }
    }
}

/* The stops that are left of a ten-stop change after `frames` steps. */
static double stops_left(double stops, int frames, double step_s) {
    es_meter meter = {0};
    es_meter_accept(&meter, 0, 1);
    es_meter_accept(&meter, 0, exp2(stops));
    for (int frame = 0; frame < frames; frame++) es_meter_adapt(&meter, step_s, 1);
    return stops - log2(meter.adapted_cd_m2);
}

static void the_meter_adapts_fast_to_light_and_slowly_to_dark(void **state) {
    expect_close(stops_left(10, 24, 1.0 / 60), 10 * exp(-1), 1e-9);
    expect_close(stops_left(-10, 70, 0.05), -10 * exp(-1), 1e-9);
    expect_close(stops_left(10, 1, 30), stops_left(10, 1, 0.1), 1e-12);
    expect_near(stops_left(-10, 400, 0.1), 0, 0);
}

static void a_reset_drops_late_readings_and_adopts_the_next(void **state) {
    es_meter meter = {0};
    const unsigned before = meter.generation;
    assert_true(es_meter_accept(&meter, before, 5000));
    es_meter_reset(&meter);
    assert_false(es_meter_accept(&meter, before, 4000));
    assert_false(meter.calibrated);
    assert_true(es_meter_accept(&meter, meter.generation, 0.001));
    expect_near(meter.adapted_cd_m2, 0.001, 0);
}

static void comfort_limits_bound_the_meter_and_compensation_brightens(void **state) {
    es_processing processing = es_settings_defaults().processing;
    expect_near(es_meter_ev(8000, &processing) - es_meter_ev(1000, &processing), 3, 1e-12);
    expect_between(2.5e-4 * es_scale_of_ev(es_meter_ev(2.5e-4, &processing)), 0.02, 0.2); /* a moonless sky */
    processing.darkest_ev = 2;
    processing.brightest_ev = 10;
    expect_near(es_meter_ev(1e-4, &processing), 2, 0);
    expect_near(es_meter_ev(1e9, &processing), 10, 0);
    processing.compensation = 1.5;
    expect_near(es_meter_ev(1e9, &processing), 8.5, 0);
}

static es_subject subject_at(double au) {
    const double lux = es_lux_of_vmag(ES_SUN_VMAG) / (au * au);
    return (es_subject){.starlight_lux = lux,
                        .reflectance = 0.43,
                        .air_scale_heights = INFINITY,
                        .star_lux = lux,
                        .star_radius_px = 4 / au,
                        .star_transmittance = 1,
                        .pixels_per_radian = 848,
                        .height = 1080};
}

static es_exposure exposure_of(es_mode mode, es_subject subject, double metered_cd_m2) {
    const es_policy policy = policy_of(mode, (es_override){0}, true);
    return es_look_expose(&policy, &subject, metered_cd_m2);
}

/* Full, and large in the frame. */
static es_body_levels body_at(double au, double reflectance) {
    return (es_body_levels){.reflectance = reflectance,
                            .lux = 1,
                            .starlight_lux = subject_at(au).starlight_lux,
                            .neighbour_lux = 1,
                            .eclipse_share = 1,
                            .transmittance = 1,
                            .crescent_level = 1,
                            .angular_radius = 0.1,
                            .diameter_px = 170};
}

static double gain_of(const es_exposure *exposure, double au, double reflectance) {
    const es_body_levels body = body_at(au, reflectance);
    return es_look_body_gain(exposure, &body);
}

static void enhanced_shows_neptune_as_it_shows_the_earth(void **state) {
    const es_exposure near = exposure_of(ES_MODE_ENHANCED, subject_at(1), 0),
                      far = exposure_of(ES_MODE_ENHANCED, subject_at(30), 0);
    expect_close(near.scale, 1.0 / 30000, 1e-12);
    expect_close(far.scale, 900.0 / 30000, 1e-12);
    expect_close(es_look_faint_scale(&far, ES_LIGHT_POINT), es_look_faint_scale(&near, ES_LIGHT_POINT),
                 1e-12);
    expect_close(gain_of(&near, 30, NAN), 900, 1e-12);
    expect_between(gain_of(&near, 1, 0.12), 1.5, 4);
    expect_between(gain_of(&near, 1, 1), 0.2, 0.5);
    expect_between(gain_of(&near, 1, 0), 1.5, 4);
}

static void a_photograph_gives_every_class_one_scale(void **state) {
    for (es_mode mode = ES_MODE_AUTOMATIC; mode <= ES_MODE_MANUAL; mode++) {
        const es_exposure exposure = exposure_of(mode, subject_at(30), 100);
        const es_body_levels body = body_at(30, 0.05);
        const double gains[] = {
            es_look_point_gain(&exposure, 1e-9),     es_look_point_gain(&exposure, 1e5),
            es_look_body_gain(&exposure, &body),     es_look_neighbour_gain(&exposure, &body),
            es_look_milky_way_gain(&exposure),       es_look_star_glow_gain(&exposure),
            es_look_disc_glare(&exposure, 1e9).gain, 1 + es_look_fill(&exposure, 0)};
        for (int i = 0; i < ES_COUNT(gains); i++) expect_near(gains[i], 1, 0);
        for (unsigned light = ES_LIGHT_POINT; light <= ES_LIGHT_EMISSIVE; light *= 2)
            expect_near(es_look_faint_scale(&exposure, light), exposure.scale, 0);
    }
}

static void stars_keep_their_order_and_come_out_through_twilight(void **state) {
    double shown_before = 0;
    for (int decade = 4; decade >= -4; decade--) {
        es_subject ground = subject_at(1);
        ground.air_scale_heights = 0;
        const es_exposure exposure = exposure_of(ES_MODE_ENHANCED, ground, pow(10, decade));
        double fainter = 0;
        for (int vmag = 12; vmag >= -27; vmag--) {
            const double lux = es_lux_of_vmag(vmag),
                         shown = lux * exposure.scale * es_look_point_gain(&exposure, lux);
            expect_between(shown, fainter * 1.01, INFINITY);
            fainter = shown;
        }
        const double over_sky =
            es_look_faint_scale(&exposure, ES_LIGHT_POINT) / (exposure.scale * pow(10, decade));
        expect_between(over_sky, shown_before, INFINITY);
        shown_before = over_sky;
    }
}

static void a_wider_aperture_counts_more_photons_at_equal_brightness(void **state) {
    es_lens wide = es_settings_defaults().lens, narrow = wide;
    const es_sensor sensor = es_settings_defaults().sensor;
    wide.fstop = 1.4;
    narrow.fstop = 4;
    for (es_mode mode = ES_MODE_ENHANCED; mode <= ES_MODE_MANUAL; mode++) {
        const double iso = policy_of(mode, (es_override){0}, true).camera.highest_iso;
        for (int ev = -8; ev < 20; ev += 4)
            expect_close(es_sensor_electrons(&wide, &sensor, 1080, es_scale_of_ev(ev), iso) /
                             es_sensor_electrons(&narrow, &sensor, 1080, es_scale_of_ev(ev), iso),
                         4 * 4 / (1.4 * 1.4), 1e-12);
    }
    /* A 24-megapixel full-frame pixel holds some 40,000 to 80,000 electrons at ISO 100, as commonly
     * published. */
    expect_between(es_sensor_electrons(&wide, &sensor, 4000, es_scale_of_ev(es_lens_ev100(&wide)), INFINITY),
                   4e4, 8e4);
}

static void white_balance_makes_its_own_light_white(void **state) {
    const es_rgb lamp = es_blackbody_rgb(3200);
    const es_vec3 balanced = es_apply(es_white_balance(3200, 0), (es_vec3){lamp.r, lamp.g, lamp.b});
    expect_near(es_length(es_sub(balanced, (es_vec3){1, 1, 1})), 0, 1e-12);
    const es_vec3 tinted = es_apply(es_white_balance(3200, 1), (es_vec3){lamp.r, lamp.g, lamp.b});
    expect_close(tinted.x / tinted.y, 2, 1e-12);
    expect_close(tinted.z / tinted.y, 2, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readout_says_what_sets_the_exposure),
        cmocka_unit_test(mode_curve_and_display_are_independent),
        cmocka_unit_test(the_meter_adapts_fast_to_light_and_slowly_to_dark),
        cmocka_unit_test(a_reset_drops_late_readings_and_adopts_the_next),
        cmocka_unit_test(comfort_limits_bound_the_meter_and_compensation_brightens),
        cmocka_unit_test(enhanced_shows_neptune_as_it_shows_the_earth),
        cmocka_unit_test(a_photograph_gives_every_class_one_scale),
        cmocka_unit_test(stars_keep_their_order_and_come_out_through_twilight),
        cmocka_unit_test(a_wider_aperture_counts_more_photons_at_equal_brightness),
        cmocka_unit_test(white_balance_makes_its_own_light_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
