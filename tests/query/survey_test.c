/* The survey, and the navigator's list of the same neighbourhood. */
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "base/json.h"
#include "query/json/json.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

/* The caller deletes it. */
static cJSON *surveyed(const char *clauses, int systems_a_step) {
    es_survey *survey = NULL;
    expect_ok(es_survey_open(test_world(), clauses, &survey, &error));
    while (es_survey_step(survey, systems_a_step)) continue;
    cJSON *report = cJSON_Parse(es_survey_report(survey, 0));
    es_survey_close(survey);
    return report;
}

static double count_of(const char *clauses, const char *key) {
    cJSON *report = surveyed(clauses, INT_MAX);
    const double count = json_number(report, key);
    cJSON_Delete(report);
    return count;
}

static void expect_names(const cJSON *rows, const char *wanted) {
    char names[1024] = "";
    for (const cJSON *row = rows->child; row; row = row->next)
        strncat(strncat(names, json_text(row, "name"), 100), row->next ? "," : "", 2);
    assert_string_equal(names, wanted);
}

static void the_solar_system_answers_as_it_is_known_to(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"radius\":1,\"sea\":true}", "Earth,Titan"},
        {"{\"radius\":1,\"sea\":\"yes\",\"body\":\"Icy moons\"}", "Titan"},
        {"{\"radius\":\"1,5 ly\",\"body\":[\"planet\"],\"habitable\":true}", "Earth,Mars"},
        {"{\"radius\":1,\"body\":\"planet\",\"air\":false,\"rings\":\"any\"}", "Mercury"},
        {"{\"radius\":1,\"body\":\"ice giant\",\"sea\":null}", "Uranus,Neptune"},
        {"{\"radius\":1,\"landable\":\"no\",\"star\":\"gk\"}", "Jupiter,Saturn,Uranus,Neptune"},
        {"{\"radius\":1,\"body\":\"rocky,planet\",\"moons\":\"1-2\"}", "Earth,Mars"},
        {"{\"radius\":1,\"body\":\"planet\",\"moons\":false}", "Mercury,Venus"},
        {"{\"radius\":1,\"rings\":true,\"moons\":\"100+\",\"body\":\"gas-giant\"}", "Saturn"},
        {"{\"radius\":1,\"body\":\"planet\",\"rings\":true}", "Jupiter,Saturn,Uranus,Neptune"},
        {"{\"radius\":1,\"body\":\"dwarf\",\"moons\":0}", "Ceres,Sedna"},
        {"{\"radius\":1,\"star\":\"M\"}", ""}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        cJSON *report = surveyed(cases[i][0], INT_MAX);
        expect_names(cJSON_GetObjectItem(report, "nearest"), cases[i][1]);
        cJSON_Delete(report);
    }
}

static void space_has_its_measured_density(void **state) {
    (void)state;
    expect_close(count_of("{\"radius\":50,\"star\":\"O\"}", "systems"), 1400, 0.08);
    expect_close(count_of("{\"radius\":150,\"star\":\"O\"}", "systems"), 38000, 0.05);
    expect_close(count_of("{\"radius\":50,\"star\":\"O\",\"from\":\"Aldebaran\"}", "systems"), 1400, 0.12);
}

static void yes_and_no_add_up_to_any(void **state) {
    (void)state;
    const double all = count_of("{\"radius\":30}", "matches");
    static const char *const keys[] = {"air", "sea", "rings", "habitable", "landable", "moons"};
    for (int i = 0; i < ES_COUNT(keys); i++) {
        char yes[64], no[64];
        snprintf(yes, sizeof yes, "{\"radius\":30,\"%s\":true}", keys[i]);
        snprintf(no, sizeof no, "{\"radius\":30,\"%s\":false}", keys[i]);
        expect_between(count_of(yes, "matches"), 1, all - 1);
        expect_near(count_of(yes, "matches") + count_of(no, "matches"), all, 0);
    }
}

static void it_keeps_the_nearest_thousand_however_it_is_run(void **state) {
    (void)state;
    const char *clauses = "{\"radius\":60,\"air\":true,\"seed\":3}";
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cJSON *together = surveyed(clauses, INT_MAX), *stepped = surveyed(clauses, 77);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    cJSON *alone = surveyed(clauses, INT_MAX);
    sched_setaffinity(0, sizeof all, &all);
    assert_true(cJSON_Compare(together, stepped, true) && cJSON_Compare(together, alone, true));

    const cJSON *rows = cJSON_GetObjectItem(together, "nearest");
    assert_int_equal(cJSON_GetArraySize(rows), 1000);
    for (const cJSON *row = rows->child; row->next; row = row->next)
        expect_between(json_number(row, "distance_ly"), 0, json_number(row->next, "distance_ly"));
    expect_near(count_of("{\"radius\":60,\"air\":true,\"seed\":3,\"part\":0,\"parts\":2}", "matches") +
                    count_of("{\"radius\":60,\"air\":true,\"seed\":3,\"part\":1,\"parts\":2}", "matches"),
                json_number(together, "matches"), 0);
    cJSON_Delete(together), cJSON_Delete(stepped), cJSON_Delete(alone);
}

static void a_survey_that_is_stopped_reports_how_far_it_came(void **state) {
    (void)state;
    es_survey *survey = NULL;
    expect_ok(es_survey_open(test_world(), "{\"radius\":50,\"sea\":true}", &survey, &error));
    assert_true(es_survey_step(survey, 1));
    cJSON *report = cJSON_Parse(es_survey_report(survey, 1));
    expect_near(json_number(report, "systems"), 1, 0);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(report, "complete")));
    expect_names(cJSON_GetObjectItem(report, "nearest"), "Titan");
    cJSON_Delete(report);
    es_survey_close(survey);
}

static void bad_clauses_are_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"{\"radius\":500.1}", "at most 500"},
                                           {"{\"radius\":0}", "radius"},
                                           {"{\"radius\":\"5 pc\"}", "light years"},
                                           {"{}", "radius"},
                                           {"[5]", "object"},
                                           {"{\"radius\":5,\"sea\":\"maybe\"}", "sea: \"maybe\""},
                                           {"{\"radius\":5,\"star\":\"G2\"}", "star"},
                                           {"{\"radius\":5,\"body\":\"wet\"}", "rocky"},
                                           {"{\"radius\":5,\"moons\":\"3-1\"}", "1-3"},
                                           {"{\"radius\":5,\"moons\":\"2-\"}", "moons"},
                                           {"{\"radius\":5,\"ocean\":true}", " sea"},
                                           {"{\"radius\":5,\"air\":{}}", "air"},
                                           {"{\"radius\":5,\"from\":\"M31\"}", "from"},
                                           {"{\"radius\":5,\"from\":7}", "from"},
                                           {"{\"radius\":5,\"part\":1}", "parts"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_survey *survey = NULL;
        es_error error = {0};
        assert_int_equal(es_survey_open(test_world(), cases[i][0], &survey, &error), ES_BAD_INPUT);
        expect_contains(error.message, cases[i][1]);
    }
    expect_refused("500", "survey --radius 1e9");
}

static void the_command_prints_rows_and_a_count(void **state) {
    (void)state;
    const program_run run = run_program("survey --radius 2 --sea yes");
    expect_contains(run.out, "Titan");
    expect_contains(run.out, "Systems examined: 1. Bodies that match: 2.");
}

/* With no `toggled`, the rail. */
static cJSON *navigated(const char *here, unsigned kinds, const char *toggled) {
    static es_system system;
    es_object object;
    expect_ok(es_resolve(test_world(), here, &object, &error));
    expect_ok(es_system_open(test_world(), object.system, &system, &error));
    cJSON *folds = cJSON_Parse(toggled), *rows = NULL;
    const es_navigator navigator = {.here = &system, .radius_ly = 5, .kinds = kinds};
    expect_ok(toggled ? es_navigator_rows_json(navigator, folds, &rows, &error)
                      : es_navigator_rail_json(navigator, &rows, &error));
    char *text = es_json_finish(rows, false);
    rows = cJSON_Parse(text);
    free(text);
    cJSON_Delete(folds);
    return rows;
}

static void the_navigator_unfolds_where_the_camera_is(void **state) {
    (void)state;
    cJSON *rows = navigated("Sun", 1U << ES_STAR | 1U << ES_PLANET, "[]");
    expect_names(rows, "Sun,Mercury,Venus,Earth,Mars,Jupiter,Saturn,Uranus,Neptune,Proxima Centauri,Rigil "
                       "Kentaurus");
    cJSON_Delete(rows);
    rows = navigated("Sun", 0, "[\"g:milky-way/s:SOL\"]");
    assert_int_equal(cJSON_GetArraySize(rows), 3);
    cJSON_Delete(rows);
    rows = navigated("Proxima", 0, "[]");
    assert_string_equal(json_text(rows->child->next, "name"), "Proxima Centauri d");
    cJSON_Delete(rows);
}

static void a_moon_takes_its_hidden_planets_place(void **state) {
    (void)state;
    cJSON *rows = navigated("Sun", 1U << ES_MOON | 1U << ES_COMET, "[]");
    static const char *const first[] = {"Sun", "Moon", "Phobos", "Deimos"};
    for (int i = 0; i < ES_COUNT(first); i++) {
        assert_string_equal(json_text(cJSON_GetArrayItem(rows, i), "name"), first[i]);
        expect_near(json_number(cJSON_GetArrayItem(rows, i), "depth"), i > 0, 0);
    }
    cJSON_Delete(rows);
}

static void the_rail_is_on_a_square_root_scale(void **state) {
    (void)state;
    cJSON *stars = navigated("Sun", 0, NULL);
    const cJSON *proxima = stars->child->next;
    expect_near(json_number(proxima, "position"), sqrt(4.246 / 5), 0.002);
    const long colour = strtol(json_text(proxima, "colour") + 1, NULL, 16);
    assert_true(colour >> 16 == 255 && (colour & 255) < (colour >> 8 & 255));
    cJSON_Delete(stars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solar_system_answers_as_it_is_known_to),
        cmocka_unit_test(space_has_its_measured_density),
        cmocka_unit_test(yes_and_no_add_up_to_any),
        cmocka_unit_test(it_keeps_the_nearest_thousand_however_it_is_run),
        cmocka_unit_test(a_survey_that_is_stopped_reports_how_far_it_came),
        cmocka_unit_test(bad_clauses_are_refused_by_name),
        cmocka_unit_test(the_command_prints_rows_and_a_count),
        cmocka_unit_test(the_navigator_unfolds_where_the_camera_is),
        cmocka_unit_test(a_moon_takes_its_hidden_planets_place),
        cmocka_unit_test(the_rail_is_on_a_square_root_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
