/* What is worth seeing tonight. The nights are ones that were widely reported. */
#include "query/planning/tonight/eyesight.h"
#include "support/expect.h"
#include "support/json.h"
#include "support/planning.h"
#include "support/program.h"

#include <string.h>

#include "base/units.h"

#define tonight(...) answer_to(es_ask_tonight, __VA_ARGS__)

static const cJSON *named(const cJSON *list, const char *part) {
    for (const cJSON *piece = list->child; piece; piece = piece->next)
        if (strstr(json_text(piece, "name"), part)) return piece;
    return NULL;
}

/* Bortle's classes 1 and 8 have limits of 6.5 to 7.5 and about 4. A 150 mm telescope reaches 13. */
static void the_eye_has_its_known_limits(void **state) {
    expect_between(es_limiting_vmag(22), 6.5, 7.5);
    expect_near(es_limiting_vmag(18), 4, 0.3);
    expect_near(es_glow_margin((es_glow){13.3, 0}, 21.5, ES_AID_TELESCOPE), 0, 0.6);
    /* M31, of V 3.4 and 2.4 square degrees, shows to the eye in the country and not in a city. */
    const es_glow m31 = {3.4, 2.4 * ES_DEGREE * ES_DEGREE};
    expect_between(es_glow_margin(m31, 21.5, ES_AID_EYE), 0.5, 3);
    expect_between(es_glow_margin(m31, 18, ES_AID_EYE), -3, 0);
}

static void the_great_sights_come_first(void **state) {
    static const char *const nights[][3] = {{"Denver", "2019-01-20", "Total lunar eclipse"},
                                            {"45,-110", "1997-04-01", "Hale-Bopp"},
                                            {"38.6,-109.8", "2023-12-13", "Geminids"}};
    for (int i = 0; i < ES_COUNT(nights); i++)
        expect_contains(
            json_text(tonight("{'site': '%s', 'date': '%s'}", nights[i][0], nights[i][1])->child, "name"),
            nights[i][2]);
    assert_non_null(named(tonight("{'site': 'Lisbon', 'date': '2020-12-21'}"), "Jupiter meets Saturn"));
}

static void each_is_up_in_the_dark_and_in_its_picture(void **state) {
    static const char *const sites[] = {"-33.9,18.4", "64.1,-21.9", "1.3,103.8", "-78,166"};
    for (int i = 0; i < ES_COUNT(sites); i++) {
        cJSON *list =
            cJSON_Duplicate(tonight("{'site': '%s', 'date': '2026-04-%d'}", sites[i], 3 + 6 * i), true);
        assert_true(cJSON_GetArraySize(list) >= 3);
        for (const cJSON *piece = list->child; piece; piece = piece->next) {
            const char *best = json_text(piece, "best"), *address = json_text(piece, "address");
            expect_between(off_centre(json_text(piece, "link"), address), 0, 0.9);
            assert_true(seconds_from(best, piece, "from") <= 0 && seconds_from(best, piece, "until") >= 0);
            const char *where = "{'site': '%s', 'time': '%s', 'object': '%s'}";
            expect_between(json_number(piece, "alt_deg"), 0, 90);
            expect_near(json_number(answer_to(es_ask_where, where, sites[i], best, address), "alt_deg"),
                        json_number(piece, "alt_deg"), 0.01);
            expect_between(json_number(answer_to(es_ask_where, where, sites[i], best, "Sun"), "alt_deg"), -90,
                           -3);
        }
        cJSON_Delete(list);
    }
}

/* New Moon was on 11 September 2026, and full Moon on the 26th. */
static void towns_and_the_moon_hide_the_faint_things(void **state) {
#define DESERT "'site': '31,-105', 'all': true, "
    const cJSON *dark = tonight("{" DESERT "'date': '2026-09-11'}");
    const int in_the_dark = cJSON_GetArraySize(dark);
    assert_non_null(named(dark, "Milky Way"));
    assert_string_equal(json_text(named(dark, "Andromeda"), "aid"), "eye");
    for (const cJSON *piece = dark->child; piece; piece = piece->next)
        assert_string_not_equal(json_text(piece, "name"), "Moon");
    static const char *const spoilt[] = {DESERT "'date': '2026-09-11', 'bortle': 9",
                                         DESERT "'date': '2026-09-26'",
                                         "'site': 'Houston', 'all': true, 'date': '2026-09-11'"};
    for (int i = 0; i < ES_COUNT(spoilt); i++) {
        const cJSON *list = tonight("{%s}", spoilt[i]);
        assert_null(named(list, "Milky Way"));
        assert_non_null(named(list, "Saturn"));
        expect_between(cJSON_GetArraySize(list), 5, 0.85 * in_the_dark);
    }
}

/* In February 2025 Venus set at about 21:00 in Madrid. */
static void it_is_the_rest_of_this_night_or_after_dawn_the_next(void **state) {
    const cJSON *late = tonight("{'site': 'Madrid', 'time': '2025-02-11 01:00'}");
    assert_string_equal(json_text(late->child, "date"), "2025-02-10");
    assert_null(named(late, "Venus"));
    for (const cJSON *piece = late->child; piece; piece = piece->next)
        assert_true(seconds_from("2025-02-11T00:00Z", piece, "until") >= 0);
    const cJSON *morning = tonight("{'site': 'Madrid', 'time': '2025-02-11 09:00'}");
    assert_string_equal(json_text(named(morning, "Venus"), "date"), "2025-02-11");
}

static void the_midnight_sun_leaves_nothing(void **state) {
    assert_null(tonight("{'site': '78.2,15.6', 'date': '2026-06-21'}")->child);
    expect_question_refused(es_ask_tonight, "{}", "site");
    expect_question_refused(es_ask_tonight, "{'site': 'Graz', 'date': 'soon'}", "date");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_eye_has_its_known_limits),
        cmocka_unit_test(the_great_sights_come_first),
        cmocka_unit_test(each_is_up_in_the_dark_and_in_its_picture),
        cmocka_unit_test(towns_and_the_moon_hide_the_faint_things),
        cmocka_unit_test(it_is_the_rest_of_this_night_or_after_dawn_the_next),
        cmocka_unit_test(the_midnight_sun_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
