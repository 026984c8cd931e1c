#include "support/expect.h"

#include <string.h>

#include "base/random.h"
#include "settings/fields.h"
#include "settings/request.h"

static es_request request;

static const es_settings *with(const char *key, const char *text) {
    es_request_begin(&request, NULL, ES_SCOPE_HOST);
    expect_ok(es_request_set(&request, key, text, &error));
    return &request.settings;
}

static void every_field_has_one_name_and_a_default_that_it_accepts(void **state) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        assert_ptr_equal(es_field_named(field->key), field);
        assert_ptr_equal(es_field_named(es_field_name(field)), field);
        assert_true(field->help && field->help[0]);
        if (field->initial) with(field->key, field->initial);
        assert_true(field->initial || !es_field_is_kept(field));
        /* In JSON a key cannot hold both a value and a group. */
        for (const es_field *other = es_fields; other < es_fields + es_field_count; other++) {
            const size_t length = strlen(field->key);
            if (strncmp(other->key, field->key, length) == 0 && other->key[length] == '.')
                fail_msg("%s is within %s", other->key, field->key);
        }
    }
}

static void any_number_in_range_reads_back_exactly(void **state) {
    es_random random = {1, 0};
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        for (int trial = 0; trial < 20 && field->type == ES_FIELD_NUMBER; trial++) {
            char text[ES_FIELD_TEXT];
            double *member = (double *)((char *)&request + field->offset);
            const double value =
                es_mix(field->low, fmin(field->high, 1e30), pow(es_random_between(&random, 0, 1), trial + 1));
            *member = value;
            with(field->key, es_field_print(field, &request, text));
            expect_near(*member, value, 0);
        }
}

static void numbers_are_read_as_photographers_write_them(void **state) {
    expect_near(with("shutter", "1/250")->lens.shutter_s, 0.004, 0);
    expect_near(with("shutter", "2 h")->lens.shutter_s, 7200, 0);
    expect_near(with("shutter", "30\"")->lens.shutter_s, 30, 0);
    expect_near(with("fstop", "f/1.8")->lens.fstop, 1.8, 0);
    expect_near(with("fstop", "F2,8")->lens.fstop, 2.8, 0);
    expect_near(with("FOCAL", " 35mm ")->lens.focal_mm, 35, 0);
    expect_near(with("height", "400km")->framing.ground.height_m, 4e5, 0);
    expect_near(with("distance", "1 au")->framing.orbit.distance_m, 149597870700, 0);
    expect_near(with("pitch", "\u221212.5\u00b0")->framing.ground.pitch, -12.5, 0);
    expect_near(with("white-balance", "3200K")->processing.white_balance_k, 3200, 0);
    assert_true(isinf(with("focus", "\u221e")->lens.focus_m));
    assert_int_equal(with("size", "640 \u00d7 360")->height, 360);
    assert_int_equal(with("mode", "Manual")->processing.mode, ES_MODE_MANUAL);
    assert_int_equal(with("labels", "on")->layers.labels, ES_LABELS_18);
    assert_false(with("air", "no")->environment.air.enabled);
}

static void a_bad_value_is_named_and_changes_nothing(void **state) {
    static const char *const cases[][3] = {
        {"fstop", "nan", "0.5 to 256"},   {"fstop", "0.49", "0.5 to 256"},
        {"iso", "1,600", "a number"},     {"shutter", "1/0", "86400 s"},
        {"focal", "35 kg", "mm"},         {"focal", "", "mm"},
        {"focal", "1e999", "mm"},         {"pitch", "90.0001", "-90 to 90"},
        {"seed", "1.5", "whole"},         {"mode", "auto", "enhanced, automatic, manual"},
        {"distance", "101 ly", "100 ly"}, {"distance", "-3r", "radii"},
        {"size", "32769x1", "32768"},     {"size", "20000x20000", "megapixels"},
        {"size", "0x0", "WIDTHxHEIGHT"},  {"noise", "maybe", "on or off"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_error error;
        const es_settings before = *with("zoom", "2");
        assert_int_equal(es_request_set(&request, cases[i][0], cases[i][1], &error), ES_BAD_INPUT);
        for (int part = 0; part < 3; part++) expect_contains(error.message, cases[i][part]);
        assert_memory_equal(&before, &request.settings, sizeof before);
    }
}

static void a_misspelt_field_suggests_the_nearest(void **state) {
    es_error error;
    assert_int_equal(es_request_set(&request, "lens.shuter", "1", &error), ES_BAD_INPUT);
    expect_contains(error.message, "did you mean lens.shutter");
}

static void only_the_host_names_files(void **state) {
    int paths = 0;
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        if (field->scope != ES_SCOPE_HOST) continue;
        es_request_begin(&request, NULL, ES_SCOPE_VIEWER);
        assert_int_equal(es_request_set(&request, field->key, "a.file", NULL), ES_BAD_INPUT);
        paths++;
    }
    assert_true(paths >= 4);
    assert_int_equal(es_request_set(&request, "curve", "look.cube", NULL), ES_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_one_name_and_a_default_that_it_accepts),
        cmocka_unit_test(any_number_in_range_reads_back_exactly),
        cmocka_unit_test(numbers_are_read_as_photographers_write_them),
        cmocka_unit_test(a_bad_value_is_named_and_changes_nothing),
        cmocka_unit_test(a_misspelt_field_suggests_the_nearest),
        cmocka_unit_test(only_the_host_names_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
