/* Forgiving search, through the public view. */
#include <string.h>

#include "base/number.h"
#include "base/random.h"
#include "base/text/match.h"
#include "earthshine/atlas.h"
#include "earthshine/status.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

static es_view *view;
static cJSON *matches;

static int open_view(void **state) {
    (void)state;
    return es_view_open(test_world(), &view, NULL);
}

static int close_view(void **state) {
    (void)state;
    cJSON_Delete(matches);
    es_view_close(view);
    return 0;
}

/* NULL if nothing fits. It lasts until the next call. */
static const cJSON *best(const char *text) {
    const char *json = NULL;
    expect_ok(es_view_find(view, text, 10, &json, &error));
    cJSON_Delete(matches);
    matches = cJSON_Parse(json);
    return matches->child;
}

static void the_meant_thing_comes_first(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"proxmia", "Proxima Centauri"},
                                           {"betelguese", "Betelgeuse"},
                                           {"jupitre", "Jupiter"},
                                           {"sirus", "Sirius"},
                                           {"saturnn", "Saturn"},
                                           {"europa", "Europa"},
                                           {"ence", "Enceladus"},
                                           {"centauri alpha", "Rigil Kentaurus"},
                                           {"α Cen", "Rigil Kentaurus"},
                                           {"HIP71683", "Rigil Kentaurus"},
                                           {"centuari alhpa", "Rigil Kentaurus"},
                                           {"hd 48915", "Sirius"},
                                           {"359 wolf", "Wolf 359"},
                                           {"trappist", "TRAPPIST-1"},
                                           {"neowise", "C/2020 F3 (NEOWISE)"},
                                           {"m 31", "Andromeda Galaxy"},
                                           {"g:milky-way/s:SOL/b:3.1", "Moon"},
                                           {"tau cetti ii", "Tau Ceti h"},
                                           {"alpha aquilae i", "Altair I"},
                                           {"são paolo", "Sao Paulo"},
                                           {"orion", "Orion"},
                                           {"big diper", "Big Dipper"},
                                           {"andromeda", "Andromeda Galaxy"},
                                           {"zurich", "Zürich"},
                                           {"bettelgeuze", "Betelgeuse"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        const cJSON *match = best(cases[i][0]);
        if (!match || strcmp(json_text(match, "name"), cases[i][1]) != 0)
            fail_msg("\"%s\" finds %s", cases[i][0], match ? json_text(match, "name") : "nothing");
    }
}

static void expect_marks(const char *text, const char *matched, const char *marks) {
    const cJSON *match = best(text);
    cJSON *wanted = cJSON_Parse(marks);
    assert_string_equal(json_text(match, "matched"), matched);
    assert_true(cJSON_Compare(cJSON_GetObjectItem(match, "marks"), wanted, true));
    cJSON_Delete(wanted);
}

static void marks_count_characters_not_bytes(void **state) {
    (void)state;
    expect_marks("proxmia", "Proxima", "[[0,4],[6,7]]");
    expect_marks("ganym", "Ganymede", "[[0,5]]");
    expect_marks("cma alpha", "α CMa", "[[0,1],[2,5]]");
    expect_marks("zuric", "Zürich", "[[0,5]]");
}

static void a_city_comes_with_its_zone(void **state) {
    (void)state;
    assert_string_equal(json_text(best("Moab"), "kind"), "city"); /* Mars has one too */
    assert_string_equal(json_text(best("Kasimov"), "kind"), "city");
    assert_string_equal(json_text(best("Darwin"), "kind"), "city");
    assert_string_not_equal(json_text(best("Jezero"), "kind"), "city");
    expect_contains(run_program("where Copernicus --site Graz").err, "\"Copernicus on the Moon\"");
    assert_string_equal(json_text(best("Jezero"), "kind"), "feature");
    const cJSON *city = best("portlnd maine");
    assert_string_equal(json_text(city, "zone"), "America/New_York");
    expect_near(json_number(city, "latitude_deg"), 43.66, 0.05);
    expect_ok(es_view_set(view, "site", json_text(city, "site"), &error));
}

static void the_bodies_of_the_system_in_view_are_searched(void **state) {
    (void)state;
    expect_ok(es_view_set(view, "at", "Ross 154", &error));
    best("154 ross");
    assert_string_equal(json_text(matches->child->next, "detail"), "Ross 154");
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(matches->child->next, "projected")));
}

static void odd_text_finds_nothing_and_long_text_is_refused(void **state) {
    (void)state;
    static const char *const odd[] = {"", "  ", "g:milky-way/s:", "b:987654", "\xff\xfe", "qqqqqq"};
    for (int i = 0; i < ES_COUNT(odd); i++)
        if (best(odd[i])) fail_msg("\"%s\" finds %s", odd[i], json_text(matches->child, "name"));
    char text[400] = {0};
    const char *json = NULL;
    es_error error;
    assert_int_equal(es_view_find(view, memset(text, 'a', sizeof text - 1), 10, &json, &error), ES_BAD_INPUT);
    expect_contains(error.message, "255");
    assert_int_equal(es_view_find(view, "io", 51, &json, &error), ES_BAD_INPUT);
}

static void the_command_shows_what_matched(void **state) {
    (void)state;
    expect_contains(run_program("find zuric").out, "[Züric]h");
    expect_refused("find", "find");
}

static void scribble(es_random *random, char *text, int longest) {
    static const char alphabet[] = "abcdeB1 -";
    const int length = (int)es_random_between(random, 1, longest + 1);
    for (int i = 0; i < length; i++)
        text[i] = alphabet[(int)es_random_between(random, 0, sizeof alphabet - 1)];
    text[length] = '\0';
}

static void the_quick_bound_never_hides_a_match(void **state) {
    (void)state;
    es_random random = {.seed = 1};
    int matched = 0;
    for (int trial = 0; trial < 50000; trial++) {
        char typed[8], name[12];
        scribble(&random, typed, sizeof typed - 1);
        scribble(&random, name, sizeof name - 1);
        const es_terms strict = es_terms_of(typed, 1), terms = trial % 4 ? strict : es_terms_loosened(strict);
        const es_key key = es_fold(name);
        const int cost = es_match_cost(&terms, key.text, NULL);
        assert_true(es_least_match_cost(&terms, es_letters_of(key.text)) <= cost);
        assert_true(es_least_match_cost(&terms, es_possible_letters(name)) <= cost);
        matched += cost < ES_NO_MATCH;
    }
    assert_true(matched > 1000);
}

static void expect_forgiven(const char *typed, const char *word) {
    const es_terms terms = es_terms_of(typed, 1);
    if (es_match_cost(&terms, word, NULL) > ES_ERROR_COST) fail_msg("%s does not find %s", typed, word);
}

static void any_one_slip_is_forgiven(void **state) {
    (void)state;
    static const char *const words[] = {"vega", "rigel", "europa", "hyades", "betelgeuse"};
    for (int i = 0; i < ES_COUNT(words); i++) {
        const char *word = words[i];
        char typed[16];
        for (int at = 0; word[at]; at++) {
            es_format(typed, sizeof typed, "%.*sx%s", at, word, word + at);
            expect_forgiven(typed, word);
            es_format(typed, sizeof typed, "%.*sx%s", at, word, word + at + 1);
            expect_forgiven(typed, word);
            es_format(typed, sizeof typed, "%.*s%s", at, word, word + at + 1);
            expect_forgiven(typed, word);
            if (!word[at + 1]) continue;
            es_format(typed, sizeof typed, "%.*s%c%c%s", at, word, word[at + 1], word[at], word + at + 2);
            expect_forgiven(typed, word);
        }
    }
}

static void a_search_may_reach_each_limit_and_not_pass_it(void **state) {
    (void)state;
    assert_int_equal(run_program("find a b c d e f g h").exit_code, 0);
    expect_refused("at most 8 words", "find a b c d e f g h i");
    assert_string_equal(json_text(best("g:milky-way/s:HIP97649/b:2.1"), "name"), "Altair II a");
    assert_int_equal(run_program("find %0255d", 1).exit_code, 0);
    expect_refused("at most 255 bytes", "find %0256d", 1);
    assert_int_equal(cJSON_GetArraySize(ask_program("find al --limit 50")), 50);
    expect_refused("50", "find al --limit 51");
}

static void a_world_is_searched_and_read_with_no_view(void **state) {
    (void)state;
    char *found = NULL, *record = NULL;
    expect_ok(es_ask_find(test_world(), "europa", ES_FIND_OBJECTS, 1, &found, &error));
    expect_ok(es_ask_record(test_world(), "Europa", "2025-03-08 20:30", "Europe/Paris", &record, &error));
    expect_contains(found, "\"detail\":\"Jupiter\"");
    expect_contains(record, "\"time\":\"2025-03-08T19:30:00Z\"");
    es_answer_free(found);
    es_answer_free(record);
    assert_int_equal(es_ask_record(test_world(), "Europa", "03/04/2025", NULL, &record, NULL), ES_BAD_INPUT);
    assert_null(record);
}

static void any_keyboard_finds_a_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"Ｖｅｇａ", "Vega"},  {"Jupiter Ⅰ", "Io"},
                                           {"𝛼 Lyr", "Vega"},     {"Ǎnkārǎ", "Ankara"},
                                           {"MÜNCHEN", "Munich"}, {"Zu\u0308rich", "Zürich"}};
    for (int i = 0; i < ES_COUNT(cases); i++)
        assert_string_equal(json_text(best(cases[i][0]), "name"), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meant_thing_comes_first),
        cmocka_unit_test(marks_count_characters_not_bytes),
        cmocka_unit_test(a_city_comes_with_its_zone),
        cmocka_unit_test(the_bodies_of_the_system_in_view_are_searched),
        cmocka_unit_test(odd_text_finds_nothing_and_long_text_is_refused),
        cmocka_unit_test(the_quick_bound_never_hides_a_match),
        cmocka_unit_test(any_one_slip_is_forgiven),
        cmocka_unit_test(the_command_shows_what_matched),
        cmocka_unit_test(a_search_may_reach_each_limit_and_not_pass_it),
        cmocka_unit_test(a_world_is_searched_and_read_with_no_view),
        cmocka_unit_test(any_keyboard_finds_a_name),
    };
    return cmocka_run_group_tests(tests, open_view, close_view);
}
