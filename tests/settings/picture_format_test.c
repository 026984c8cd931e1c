#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "base/number.h"
#include "base/random.h"
#include "camera/look/look.h"
#include "settings/fields.h"
#include "settings/picture.h"
#include "support/picture.h"

static es_view *view;

static const es_settings *opened(const char *text) {
    if (!view) view = open_view("--size 640x360 --labels 8");
    expect_ok(es_view_open_picture(view, text, &error));
    return &view->picture.settings;
}

static void expect_refusal(const char *text, const char *word) {
    opened("?at=Mars&time=2025-01-01T00:00Z&mode=manual");
    char *before = strdup(es_view_values(view));
    es_error error;
    assert_int_equal(es_view_open_picture(view, text, &error), ES_BAD_INPUT);
    expect_contains(error.message, word);
    assert_string_equal(es_view_values(view), before);
    free(before);
}

static void expect_same_picture(const es_observatory *first, const es_observatory *second) {
    const es_pose a = es_observatory_pose(first, first->settings.time),
                  b = es_observatory_pose(second, second->settings.time);
    assert_memory_equal(&a.observer.at, &b.observer.at, sizeof(es_instant));
    expect_near(es_length(es_sub(a.observer.offset_m, b.observer.offset_m)), 0, 0);
    for (int row = 0; row < 3; row++)
        expect_near(es_length(es_sub(a.icrf_to_camera.row[row], b.icrf_to_camera.row[row])), 0, 0);
    assert_memory_equal(&first->settings.lens, &second->settings.lens, sizeof(es_lens));
}

static void links_and_json_restore_a_picture_to_the_last_bit(void **state) {
    static const char *const places[] = {"--at Saturn --phase 60",
                                         "--at 'C/2020 F3 (NEOWISE)'",
                                         "--at Earth --target Moon",
                                         "--at Moon --site 12.3,-45.6 --height 1234",
                                         "--site 19.82,-155.47,4200 --aim Vega",
                                         "--at Sirius"};
    es_random random = {2, 0};
    for (int trial = 0; trial < 4 * ES_COUNT(places); trial++) {
        es_view *source =
            open_view("%s --fov %.17g --time 2020-07-03T00:00Z --label '100%% & more = \u00e9+#?'",
                      places[trial % ES_COUNT(places)], es_random_between(&random, 0.01, 100));
        es_view_set_clock_rate(source, es_random_between(&random, -1e8, 1e8));
        es_view_walk(source, 1, 0.3, 0.2, false);
        es_view_advance(source, 0.123);
        es_view_drag(source, es_random_between(&random, -300, 300), es_random_between(&random, -300, 300));
        es_view_look(source, es_random_between(&random, -99, 99), 7);
        es_view_dolly(source, es_random_between(&random, 0.9, 3));
        for (int form = 0; form < 2; form++) {
            assert_string_equal(opened(form ? es_view_json(source) : es_view_link(source))->label,
                                "100% & more = \u00e9+#?");
            expect_same_picture(&source->picture, &view->picture);
            assert_string_equal(es_view_link(view), es_view_link(source));
        }
        es_view_close(source);
    }
}

static void a_link_holds_an_instant_the_solved_pose_and_no_viewers_choice(void **state) {
    es_view *source = open_view("--at Jupiter --time now --phase half --fill 0.5 --mode automatic --labels "
                                "40 --gamut p3 --display.hold on");
    const char *link = es_view_link(source);
    static const char *const held[] = {"?shot=2&", "address=g:milky-way/s:SOL/b:5&", "time=2",
                                       "framing.state.azimuth=", "processing.mode=automatic"};
    static const char *const left[] = {"now",     "phase", "fill",    "overlay",
                                       "display", "size",  "quality", "surface"};
    for (int i = 0; i < ES_COUNT(held); i++) expect_contains(link, held[i]);
    for (int i = 0; i < ES_COUNT(left); i++) assert_null(strstr(link, left[i]));
    assert_int_equal(opened(link)->layers.labels, ES_LABELS_8);
    assert_int_equal(view->picture.settings.width, 640);
    es_view_close(source);
}

static void far_years_and_a_leap_second_survive_a_link(void **state) {
    static const char *const times[][2] = {{"?time=-000762-06-15T12:00Z", "time=-000762-06-15T12:00:00Z&"},
                                           {"?time=+012000-01-01T00:00Z", "time=%2B012000-01-01T00:00:00Z&"},
                                           {"?time=2016-12-31T23:59:60Z", "time=2016-12-31T23:59:60Z&"}};
    for (int i = 0; i < ES_COUNT(times); i++) {
        opened(times[i][0]);
        opened(es_view_link(view));
        expect_contains(es_view_link(view), times[i][1]);
    }
}

static void a_key_that_is_left_out_has_version_twos_default(void **state) {
    opened("?shot=2&lens.zoom=4&processing.mode=manual&air.enabled=off&bortle=7&framing.track=on");
    const es_settings *settings = opened("?shot=2");
    assert_string_equal(settings->address, "g:milky-way/s:SOL/b:3");
    expect_close(settings->lens.focal_mm, 12 / tan(32.5 * ES_DEGREE), 1e-15);
    assert_true(settings->lens.zoom == 1 && settings->lens.fstop == 2.8 &&
                settings->lens.shutter_s == 1.0 / 60 && settings->lens.iso == 100);
    assert_true(settings->processing.mode == ES_MODE_ENHANCED && settings->processing.glare == 0.015 &&
                settings->processing.noise);
    assert_true(settings->environment.air.enabled && isnan(settings->environment.bortle) &&
                !settings->framing.track);
    assert_int_equal(settings->terrain.kind, ES_TERRAIN_DETAILED);
}

static void version_one_opens_as_enhanced_with_its_pose_and_lens(void **state) {
    opened("?processing.mode=manual");
    const es_settings *settings =
        opened("?shot=1&address=g:milky-way/s:SOL/"
               "b:5&framing.state.azimuth=12&lens.zoom=2&time=2001-02-03T04:05:06Z");
    assert_int_equal(settings->processing.mode, ES_MODE_ENHANCED);
    assert_true(settings->framing.orbit.azimuth == 12 && settings->lens.zoom == 2);
    expect_contains(es_view_link(view), "time=2001-02-03T04:05:06Z");
    expect_refusal("?shot=1&processing.mode=manual", "version 1");
    expect_refusal("?shot=3", "version 1 and 2");
}

static void other_vocabulary_is_translated(void **state) {
    static const struct {
        const char *mode, *curve;
        es_mode wanted;
        es_curve look;
    } cases[] = {{"composite", "natural", ES_MODE_ENHANCED, ES_CURVE_ENHANCED},
                 {"composite", "gentle", ES_MODE_AUTOMATIC, ES_CURVE_GENTLE},
                 {"Composite", "CRISP", ES_MODE_AUTOMATIC, ES_CURVE_CRISP},
                 {"composite", "neutral", ES_MODE_AUTOMATIC, ES_CURVE_NEUTRAL},
                 {"composite", "aces", ES_MODE_AUTOMATIC, ES_CURVE_ACES},
                 {"direct", "natural", ES_MODE_MANUAL, ES_CURVE_NEUTRAL},
                 {"direct", "crisp", ES_MODE_MANUAL, ES_CURVE_CRISP}};
    static const char *const forms[] = {
        "?shot=2&processing.mode=%s&processing.curve=%s&processing.white_balance=4000",
        "?mode=%s&curve=%s&white-balance=4000",
        "{\"processing\": {\"mode\": \"%s\", \"curve\": \"%s\", \"whiteBalance\": 4000}}"};
    for (int i = 0; i < ES_COUNT(cases) * ES_COUNT(forms); i++) {
        char text[256];
        const int row = i / ES_COUNT(forms);
        es_format(text, sizeof text, forms[i % ES_COUNT(forms)], cases[row].mode, cases[row].curve);
        const es_settings *settings = opened(text);
        const es_policy policy = es_policy_resolve(&settings->lens, &settings->processing, &settings->display,
                                                   &(es_override){0}, true);
        assert_int_equal(settings->processing.mode, cases[row].wanted);
        assert_int_equal(policy.curve, cases[row].look);
        expect_near(settings->processing.white_balance_k, 4000, 0);
    }
    expect_close(opened("{\"fov\": 45}")->lens.focal_mm, 12 / tan(22.5 * ES_DEGREE), 1e-15);
}

static void a_picture_survives_the_way_people_save_and_send_it(void **state) {
    static const char *const forms[] = {
        "\xef\xbb\xbf{\r\n\r\n\"address\": \"Io\",\r\n\"time\": \"2025-03-08T19:30Z\", \"lens\": {\"focal\": "
        "50.5, \"focus\": null}}\r\n\r\n",
        "{\"ADDRESS\": \"io\", \"Time\": \"8 March 2025 7:30 pm\", \"Lens.Focal\": \"50,5\"}",
        "{\"pictures\": [{\"id\": \"x\", \"at\": \"Io\", \"time\": \"2025-03-08T19:30Z\", "
        "\"focal\": \"50.5 mm\"}]}",
        " https://example.org/sky/"
        "?seed=0&amp;at=Io&time=2025-03-08T20:30+01:00&lens.focal=5.05e+1&utm_source=x&save=1#top\n",
        "at=Io&time=2025-03-08+19%3A30&focal=50.5",
        "?at=Io&time=2025-03-\r\n08T19:30Z\n  &focal=50.5",
        "My picture of Io\r\n\r\n```json\r\n{\"at\": \"Io\", \"time\": \"2025-03-08T19:30Z\", \"focal\": "
        "50.5}\r\n```\r\n"};
    opened("?at=Io&time=2025-03-08T19:30:00Z&lens.focal=50.5");
    char *plain = strdup(es_view_link(view));
    for (int i = 0; i < ES_COUNT(forms); i++) {
        opened(forms[i]);
        assert_string_equal(es_view_link(view), plain);
    }
    free(plain);
}

static void a_malformed_picture_is_refused_whole(void **state) {
    expect_refusal("{\"address\": \"Io\",\n\"lens\": {\"focal\": }}", "line 2");
    expect_refusal("{\"address\": \"Io\", \"lens\": {\"fstop\": 0}}", "lens.fstop");
    expect_refusal("{\"address\": \"Nowhere at all\"}", "Nowhere at all");
    expect_refusal("{\"lens\": {\"focal\": [\"a\"]}}", "lens.focal");
    expect_refusal("[{\"at\": \"Io\"}, {\"time\": \"now\", \"iso\": -1}]", "picture 2");
    expect_refusal("?at=Io&label=%zz", "damaged");
    expect_refusal("?at=Io&ephemeris=/etc/passwd", "only the host");
    expect_refusal("?at=Io&size=10x10", "viewer");
    expect_refusal("?preset=nonesuch", "blue-marble");
    expect_refusal("?generator=99", "generator");
    expect_refusal("{\"at\": \"Io\",\n}", "remove the comma");
    expect_refusal("{\"lens\": {\"focus\": Infinity}}", "in quotes");
    expect_refusal("{\u201cat\u201d: 1}", "straight double quotes");
    expect_refusal("{'at': 'Io'}", "straight double quotes");
    expect_refusal("title\n{\n// near\n\"at\": \"Io\"}", "line 3");
    expect_refusal("{\"label\": \"caf\xe9\"}", "UTF-8");
    expect_refusal(" \r\n", "empty");
    expect_refusal("a shopping list", "no picture");
}

static void a_library_may_hold_500_pictures_and_2_megabytes(void **state) {
    char *text = malloc(ES_MOST_PICTURE_BYTES + 2), *end = stpcpy(text, "[{\"iso\":1}");
    for (int i = 1; i < 500; i++) end = stpcpy(end, ",{\"iso\":1}");
    const char *list = NULL;
    stpcpy(end, "]");
    expect_ok(es_view_read_library(view, text, &list, &error));
    expect_contains(list, "\"id\":\"500\"");
    stpcpy(end, ",{\"iso\":1}]");
    expect_refusal(text, "501 are too many");
    memset(text, ' ', ES_MOST_PICTURE_BYTES + 1);
    *stpcpy(text, "{\"iso\":1}") = ' ', text[ES_MOST_PICTURE_BYTES + 1] = '\0';
    expect_refusal(text, "2 MB");
    text[ES_MOST_PICTURE_BYTES] = '\0';
    opened(text);
    free(text);
}

static void every_included_picture_opens_and_a_link_may_change_it(void **state) {
    char id[ES_NAME_TEXT], link[2 * ES_NAME_TEXT];
    int count = 0;
    for (; es_preset_id(count, id); count++) {
        es_format(link, sizeof link, "?preset=%s&lens.zoom=3", id);
        assert_true(opened(link)->label[0] && view->picture.settings.lens.zoom == 3 && view->clock_rate == 0);
    }
    assert_true(count >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_and_json_restore_a_picture_to_the_last_bit),
        cmocka_unit_test(a_link_holds_an_instant_the_solved_pose_and_no_viewers_choice),
        cmocka_unit_test(far_years_and_a_leap_second_survive_a_link),
        cmocka_unit_test(a_key_that_is_left_out_has_version_twos_default),
        cmocka_unit_test(version_one_opens_as_enhanced_with_its_pose_and_lens),
        cmocka_unit_test(other_vocabulary_is_translated),
        cmocka_unit_test(a_picture_survives_the_way_people_save_and_send_it),
        cmocka_unit_test(a_malformed_picture_is_refused_whole),
        cmocka_unit_test(a_library_may_hold_500_pictures_and_2_megabytes),
        cmocka_unit_test(every_included_picture_opens_and_a_link_may_change_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
