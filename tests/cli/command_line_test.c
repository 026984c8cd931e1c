#include "base/number.h"
#include "support/expect.h"

#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rig/observatory.h"
#include "settings/fields.h"
#include "support/picture.h"
#include "support/program.h"

#define SMALL "--at Moon --time 2025-01-01T00:00Z --size 48x32 "

static void lens_prints_what_follows_from_seven_numbers(void **state) {
    const cJSON *lens = ask_program(
        "lens --focal 25 --zoom 2 --fstop 8 --shutter 1/125 --iso 200 --size 6000x4000 --data /nowhere");
    expect_close(json_number(lens, "fov_deg"), 2 * atan(12.0 / 50) / ES_DEGREE, 1e-12);
    expect_close(json_number(lens, "horizontal_fov_deg"), 2 * atan(18.0 / 50) / ES_DEGREE, 1e-12);
    expect_close(json_number(lens, "ev100"), log2(64 * 125 / 2.0), 1e-12);
    expect_close(json_number(lens, "confusion_um"), 9, 1e-12);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(lens, "far_m")));
    expect_close(json_number(ask_program("lens --fov 10 --focal 35"), "focal_mm"), 35, 0);
    expect_close(json_number(ask_program("lens --focal 35 --fov=10"), "fov_deg"), 10, 1e-12);
}

static void help_lists_every_field(void **state) {
    const program_run help = run_program("render --help");
    assert_int_equal(help.exit_code, 0);
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char flag[128];
        es_format(flag, sizeof flag, "--%s", field->key);
        expect_contains(help.out, flag);
    }
    expect_contains(run_program("--help").out, "timelapse");
    expect_refused("rendr", "rendr");
}

static void flags_change_a_picture_wherever_it_stands(void **state) {
    const program_run run =
        run_program("link --pitch -5 --preset milky-way --iso 800 --iso 1600 --track --air off");
    static const char *const parts[] = {"pitch=-5&", "lens.iso=1600", "latitude=19.82&", "framing.track=on",
                                        "air.enabled=off"};
    for (int i = 0; i < ES_COUNT(parts); i++) expect_contains(run.out, parts[i]);
}

static void flags_of_the_other_arm_are_not_dropped_in_silence(void **state) {
    expect_contains(run_program("link --site 1,2 --azimuth 120").err, "the site is not used");
    expect_contains(run_program("link --elevation 30 --site 1,2").err, "heading and pitch");
    assert_string_equal(run_program("link --site 1,2 --heading 120").err, "");
}

static void bad_input_exits_with_2_and_leaves_no_file(void **state) {
    static const char *const cases[][2] = {{"--fstop nan", "fstop"},
                                           {"--shuter 1", "did you mean --shutter"},
                                           {"--foc 50", "no flag"},
                                           {"--size 900000x900000", "size"},
                                           {"--at Jupitr", "Jupiter"},
                                           {"--site 91,0", "latitude"},
                                           {"--time 03/04/2025", "time"},
                                           {"--at Alpha Centauri", "quotes"},
                                           {"--preset nonesuch", "saturn"},
                                           {"--picture nonesuch.json", "nonesuch.json"},
                                           {"--picture ?ephemeris=a.bsp", "only the host"},
                                           {"--curve nonesuch.cube", "nonesuch.cube"},
                                           {"--dem N47E015.hgt", "N47E015.hgt"},
                                           {"--iso", "needs a value"}};
    const char *path = scratch_path("refused.png");
    for (int i = 0; i < ES_COUNT(cases); i++) {
        expect_refused(cases[i][1], "render -o %s %s", path, cases[i][0]);
        assert_int_not_equal(access(path, F_OK), 0);
    }
    expect_refused(".png, .jpg", "render -o %s", scratch_path("picture.bmp"));
    expect_refused("-o picture.png", "render");
    const program_run run = run_program("render --data /nowhere -o %s", path);
    assert_int_equal(run.exit_code, 1);
    expect_contains(run.err, "make");
}

static void a_file_holds_its_link_and_is_taken_again_byte_for_byte(void **state) {
    const char *first = scratch_path("first.png"), *second = scratch_path("second.png");
    char *link = strdup(json_text(
        ask_program("render " SMALL "--phase 70 --mode automatic --label 'a & b' -o %s", first), "link"));
    assert_string_equal(
        json_text(ask_program("render --picture %s --size 48x32 -o %s", first, second), "link"), link);
    size_t sizes[2];
    char *bytes[] = {file_contents(first, sizes), file_contents(second, sizes + 1)};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);

    const char *saved = scratch_file("saved.json", run_program("link --picture %s --json", link).out);
    expect_contains(run_program("link --picture %s", saved).out, link);
    free(bytes[0]), free(bytes[1]), free(link);
}

static void a_users_tile_raises_the_ground_and_a_short_one_is_named(void **state) {
    const char *path = scratch_path("N47E015.hgt");
    FILE *tile = fopen(path, "wb");
    for (int sample = 0; sample < 1201 * 1201; sample++) fputs("\x0b\xb8", tile); /* 3,000 m */
    assert_int_equal(fclose(tile), 0);
    /* A height of half a radius is past the ground arm's reach, so the link gives the distance from the
     * centre. */
    const char *high = "--site 47.5,15.5 --height 4000km --terrain measured --time 2025-01-01T00:00Z";
    const cJSON *framing =
        cJSON_GetObjectItem(ask_program("link %s --dem %s", high, scratch_path("")), "framing");
    const double raised_m = json_number(cJSON_GetObjectItem(framing, "state"), "distance");
    expect_near(raised_m - observatory_of("%s --site 47.5,15.5,0", high)->settings.framing.orbit.distance_m,
                3000, 0.1);
    assert_int_equal(truncate(path, 100000), 0);
    expect_refused("N47E015.hgt", "link --dem %s", path);
}

static void the_librarys_example_takes_a_picture(void **state) {
    const char *path = scratch_path("example.png");
    const program_run run = run_example("photograph", "'{\"at\": \"Io\", \"terrain\": \"off\"}' %s", path);
    expect_contains(run.out, "address=g:milky-way/s:SOL/b:5.1&");
    assert_int_equal(access(path, R_OK), 0);
}

static void enter_german_locale(void) {
    char *arguments[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", (char *)scratch_path("de_DE"), NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    waitpid(child, NULL, 0);
    setenv("LOCPATH", scratch_path(""), 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
}

static void a_host_with_decimal_commas_gets_the_same_links_and_json(void **state) {
    char *texts[2][3];
    for (int german = 0; german < 2; german++) {
        if (german) enter_german_locale();
        es_view *view = open_view("--time 2025-01-01T00:00:00.25Z");
        expect_ok(es_view_set_json(
            view, "{\"site\": \"48,8582; 2,2945\", \"fov\": 33.3, \"height\": \"1.5km\"}", &error));
        texts[german][0] = strdup(es_view_link(view));
        texts[german][1] = strdup(es_view_json(view));
        expect_ok(es_view_open_picture(view, texts[german][1], &error));
        texts[german][2] = strdup(es_view_status(view));
        es_view_close(view);
    }
    setlocale(LC_NUMERIC, "C");
    expect_contains(texts[1][0], "latitude=48.8582&");
    for (int i = 0; i < 3; i++) {
        assert_string_equal(texts[0][i], texts[1][i]);
        free(texts[0][i]), free(texts[1][i]);
    }
}

static void links_and_values_are_taken_as_people_pass_them_on(void **state) {
    static const char *const links[] = {"?preset=saturn&igshid=abc", "?preset=saturn.",
                                        "?preset=saturn&msclkid=1).", "?si=x&preset=saturn,"};
    char *clean = strdup(run_program("link --preset saturn").out);
    for (int i = 0; i < ES_COUNT(links); i++)
        assert_string_equal(run_program("link --picture '%s'", links[i]).out, clean);
    free(clean);
    expect_contains(run_program("link --picture '?label=Done.'").out, "label=Done.&");
    expect_refused("no picture", "link --picture {}");
    const char *link = run_program("link --zoom 2\u00d7 --iso 'ISO 800' --clouds 50%%").out;
    expect_contains(link, "lens.zoom=2&");
    expect_contains(link, "lens.iso=800&");
    expect_contains(link, "clouds.coverage=0.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_and_values_are_taken_as_people_pass_them_on),
        cmocka_unit_test(lens_prints_what_follows_from_seven_numbers),
        cmocka_unit_test(help_lists_every_field),
        cmocka_unit_test(flags_change_a_picture_wherever_it_stands),
        cmocka_unit_test(flags_of_the_other_arm_are_not_dropped_in_silence),
        cmocka_unit_test(bad_input_exits_with_2_and_leaves_no_file),
        cmocka_unit_test(a_file_holds_its_link_and_is_taken_again_byte_for_byte),
        cmocka_unit_test(a_users_tile_raises_the_ground_and_a_short_one_is_named),
        cmocka_unit_test(the_librarys_example_takes_a_picture),
        cmocka_unit_test(a_host_with_decimal_commas_gets_the_same_links_and_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
