/* What the command line does, done through the public headers alone. */
#include "support/expect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "earthshine/almanac.h"
#include "earthshine/fields.h"
#include "earthshine/panorama.h"
#include "earthshine/readings.h"
#include "earthshine/timelapse.h"
#include "support/data.h"
#include "support/picture.h"

static es_view *open_with(const char *picture, const es_setting *settings, int count) {
    es_view *view = NULL;
    expect_ok(es_view_open_with(test_world(), picture, settings, count, &view, &error));
    return view;
}

static void every_field_is_found_by_its_names_and_accepts_its_default(void **state) {
    es_field_info field = {.size = sizeof field};
    int index = 0;
    for (; es_field_at(index, &field); index++) {
        assert_int_equal(es_field_index(field.key), index);
        if (field.alias) assert_int_equal(es_field_index(field.alias), index);
        if (field.initial) expect_ok(es_check_field(field.key, field.initial, &error));
        assert_in_range(strlen(field.accepts), 1, sizeof field.accepts - 2);
    }
    assert_true(index > 100);
    assert_int_equal(es_field_index("shuter"), -1);
    assert_int_equal(es_field_suggest("shuter"), es_field_index("shutter"));
    assert_int_equal(es_check_field("fstop", "-1", NULL), ES_BAD_INPUT);
    assert_int_equal(es_check_picture("?shot=2&shuter=1", NULL), ES_BAD_INPUT);
}

static void a_hosts_option_is_read_as_a_field_is(void **state) {
    es_field_info like = {
        .size = sizeof like, .key = "wait", .type = ES_FIELD_NUMBER, .unit = "s", .high = 1e4};
    double value = 0;
    expect_ok(es_read_value(&like, "2h", &value, &error));
    expect_near(value, 7200, 0);
    assert_int_equal(es_read_value(&like, "3h", &value, NULL), ES_BAD_INPUT);
    like.type = ES_FIELD_CHOICE, like.choices = "short|long";
    expect_ok(es_read_value(&like, "Long", &value, &error));
    expect_near(value, 1, 0);
}

static void settings_change_the_picture_that_they_come_with(void **state) {
    const es_setting settings[] = {{"focal", "20"}, {"site", "Graz"}, {"focal", "85mm"}};
    es_view *view = open_with("?time=2025-03-08T12:00Z&focal=50&iso=800", settings, ES_COUNT(settings));
    assert_string_equal(es_view_get(view, "focal"), "85");
    assert_string_equal(es_view_get(view, "iso"), "800");
    expect_contains(es_view_notes(view), "Austria");
    assert_int_equal(es_view_set_fields(view, &(es_setting){"dem", "/"}, 1, NULL), ES_BAD_INPUT);
    expect_ok(es_view_start_over(view, NULL, settings, 1, &error));
    assert_string_not_equal(es_view_get(view, "iso"), "800");
    es_view_close(view);

    char *lens = NULL;
    expect_ok(es_ask_lens(settings, 1, &lens, &error));
    expect_contains(lens, "\"focal_mm\":20,");
    es_answer_free(lens);
}

static void a_timelapse_shows_its_frames_in_any_order_with_no_gl(void **state) {
    es_view *view = open_with("?at=Moon&time=2025-01-01T00:00Z&focal=20", NULL, 0);
    es_timelapse_options options = {
        .size = sizeof options, .frames = 3, .to_picture = "?at=Moon&time=2025-01-03T00:00Z&focal=80"};
    es_timelapse *timelapse = NULL, *longer = NULL;
    expect_ok(es_timelapse_open(view, &options, &timelapse, &error));
    options.frames++;
    expect_ok(es_timelapse_open(view, &options, &longer, &error));
    assert_true(es_timelapse_digest(timelapse) != es_timelapse_digest(longer));
    assert_false(es_timelapse_is_now(timelapse));
    expect_ok(es_timelapse_show(timelapse, 3, NULL, &error));
    expect_ok(es_timelapse_show(timelapse, 2, NULL, &error));
    expect_contains(es_view_get(view, "time"), "2025-01-02T00:00");
    expect_close(strtod(es_view_get(view, "focal"), NULL), sqrt(20 * 80), 1e-9);
    assert_int_equal(es_timelapse_show(timelapse, 4, NULL, NULL), ES_BAD_INPUT);
    es_timelapse_close(timelapse);
    es_timelapse_close(longer);
    es_view_close(view);
}

enum { SPHERE_ROWS = 32 };

typedef struct level_light {
    int rows;
    double lux;
} level_light;

static es_status add_row(void *user, int level, float *rgba, int width, es_error *error) {
    (void)level, (void)error;
    level_light *sum = user;
    const double step = M_PI / SPHERE_ROWS, zenith = step * (sum->rows++ + 0.5);
    for (const float *pixel = rgba; pixel < rgba + (size_t)4 * width; pixel += 4)
        sum->lux += (0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]) * fmax(cos(zenith), 0) *
                    sin(zenith) * step * step;
    return ES_OK;
}

/* After sunset all the light is the sky's, and white ground of radiance 1 is lit by pi. */
static void a_panorama_at_its_own_scale_lights_level_ground_to_one(void **state) {
    use_graphics();
    const es_setting settings[] = {{"site", "45,0"},
                                   {"time", "2025-03-29T18:40Z"},
                                   {"size", "64x32"},
                                   {"quality", "low"},
                                   {"north", "90"}};
    es_view *view = open_with(NULL, settings, ES_COUNT(settings));
    es_panorama panorama = {.size = sizeof panorama};
    es_daylight drawn = {.size = sizeof drawn}, clear = drawn;
    es_drawing_report report = {.size = sizeof report};
    level_light sum = {0};
    es_view_level_ground(view);
    expect_ok(es_view_clear_daylight(view, &clear, &error));
    assert_false(es_view_last_drawing(view, &report));
    expect_ok(es_view_panorama(view, &panorama, &drawn, add_row, &sum, &error));
    assert_true(sum.rows == SPHERE_ROWS && panorama.heading_deg == 90 && es_view_last_drawing(view, &report));
    expect_close(sum.lux, M_PI, 0.03);
    expect_close(drawn.illuminance_lx, clear.illuminance_lx, 0.1);
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_found_by_its_names_and_accepts_its_default),
        cmocka_unit_test(a_hosts_option_is_read_as_a_field_is),
        cmocka_unit_test(settings_change_the_picture_that_they_come_with),
        cmocka_unit_test(a_timelapse_shows_its_frames_in_any_order_with_no_gl),
        cmocka_unit_test(a_panorama_at_its_own_scale_lights_level_ground_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
