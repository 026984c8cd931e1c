#include "support/data.h"
#include "support/expect.h"
#include "support/planning.h"
#include "support/program.h"

#include <string.h>

#define events(...) answer_to(es_ask_events, __VA_ARGS__)

static const cJSON *only(const cJSON *list) {
    assert_int_equal(cJSON_GetArraySize(list), 1);
    return list->child;
}

static const cJSON *contact(const cJSON *event, const char *name) {
    for (const cJSON *one = cJSON_GetObjectItem(event, "contacts")->child; one; one = one->next)
        if (strcmp(json_text(one, "name"), name) == 0) return one;
    fail_msg("there is no contact %s", name);
    return NULL;
}

static int count_of(const cJSON *list, const char *kind, const char *type) {
    int count = 0;
    for (const cJSON *event = list->child; event; event = event->next)
        count += strcmp(json_text(event, "kind"), kind) == 0 &&
                 (!type || strcmp(json_text(event, "type"), type) == 0);
    return count;
}

/* First contact by Skyfield with DE421, and the duration as NASA gives it for the city. */
static void dallas_has_its_total_eclipse(void **state) {
    const cJSON *eclipse =
        only(events("{'site': '32.78,-96.80,0', 'date': '2024', 'kind': 'solar eclipse'}"));
    assert_string_equal(json_text(eclipse, "type"), "total");
    expect_time(contact(eclipse, "c1"), "utc", "2024-04-08T17:23:19Z", 1.1);
    expect_near(json_number(eclipse, "duration_s"), 231, 3);
    expect_near(json_number(eclipse, "obscuration"), 1, 0);
    expect_between(off_centre(json_text(eclipse, "link"), "Sun"), 0, 0.01);
}

/* The peak by EclipseWise, and the share by Skyfield with DE421. */
static void a_partial_eclipse_has_its_obscuration(void **state) {
    const cJSON *eclipse =
        only(events("{'site': '28.55316,-81.36451,0', 'date': '2017-08-21', 'kind': 'eclipse'}"));
    assert_string_equal(json_text(eclipse, "type"), "partial");
    expect_time(eclipse, "peak", "2017-08-21T18:51:17Z", 3);
    expect_near(json_number(eclipse, "obscuration"), 0.8531, 0.001);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(eclipse, "contacts")), 2);
}

/* NASA's catalogues for 2001-2100: 224 solar eclipses, of which 77 are partial and 7 hybrid, and 228 lunar
 * ones, of which 85 are total and 57 partial. Mercury transits 14 times, and Venus twice. */
static void a_century_has_nasas_count(void **state) {
    const cJSON *list = events("{'from': '2001', 'to': '2100'}");
    assert_int_equal(count_of(list, "solar_eclipse", NULL), 224);
    expect_near(count_of(list, "solar_eclipse", "partial"), 77, 1);
    expect_near(count_of(list, "solar_eclipse", "total"), 68, 1);
    assert_int_equal(count_of(list, "solar_eclipse", "hybrid"), 7);
    expect_near(count_of(list, "lunar_eclipse", NULL), 228, 1);
    expect_near(count_of(list, "lunar_eclipse", "total"), 85, 1);
    expect_near(count_of(list, "lunar_eclipse", "partial"), 57, 1);
    assert_int_equal(count_of(list, "mercury_transit", NULL), 14);
    assert_int_equal(count_of(list, "venus_transit", NULL), 2);
}

/* NASA's point of greatest eclipse, with 6 min 23 s of totality. */
static void with_no_site_an_eclipse_is_where_it_is_greatest(void **state) {
    const cJSON *eclipse = only(events("{'date': '2027-08-02'}"));
    expect_near(json_number(eclipse, "lat_deg"), 25.5, 0.06);
    expect_near(json_number(eclipse, "lon_deg"), 33.2, 0.06);
    expect_near(json_number(eclipse, "duration_s"), 383, 1.5);
    expect_between(off_centre(json_text(eclipse, "link"), "Sun"), 0, 0.01);
}

/* The Assyrian eponym list records it, and it dates their whole chronology. */
static void nineveh_is_eclipsed_in_763_bc(void **state) {
    const cJSON *eclipse = only(events("{'site': '36.36,43.15', 'date': '763-06-15 BC', 'kind': 'eclipse'}"));
    expect_between(json_number(eclipse, "magnitude"), 0.9, 1.07);
    expect_contains(json_text(eclipse, "calendar"), "15 June 763 BC");
}

/* NASA's contacts for 14 March 2025. */
static void a_lunar_eclipse_shows_only_where_the_moon_is_up(void **state) {
    const cJSON *eclipse = only(events("{'site': 'Dallas', 'date': '2025-03', 'kind': 'eclipse'}"));
    expect_time(contact(eclipse, "p1"), "utc", "2025-03-14T03:57:28Z", 15);
    expect_time(contact(eclipse, "u2"), "utc", "2025-03-14T06:26:06Z", 15);
    expect_time(contact(eclipse, "u4"), "utc", "2025-03-14T08:47:52Z", 15);
    expect_near(json_number(eclipse, "magnitude"), 1.178, 0.003);
    assert_null(events("{'site': '20,78', 'date': '2025-03', 'kind': 'lunar_eclipse'}")->child);
    eclipse = only(events("{'site': '20,78', 'date': '2025-03', 'kind': 'lunar_eclipse', 'all': true}"));
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(eclipse, "visible")));
}

static void an_eclipse_at_sunset_is_framed_while_the_sun_is_up(void **state) {
    const cJSON *eclipse = only(events("{'site': '41.9,12.5,0', 'date': '2026-08-12', 'kind': 'eclipse'}"));
    assert_true(json_number(eclipse, "alt_deg") < -1);
    assert_true(seconds_from(json_text(eclipse, "peak"), eclipse, "best") < -600);
    expect_between(json_number(eclipse, "best_obscuration"), 0.3, json_number(eclipse, "obscuration") - 0.1);
    expect_contains(json_text(eclipse, "summary"), "while it is up");
}

/* Skyfield with DE421. */
static void venus_crosses_the_sun(void **state) {
    const cJSON *transit = only(events("{'site': '51.4779,0,0', 'date': '2004', 'kind': 'transits'}"));
    expect_time(transit, "peak", "2004-06-08T08:22:43Z", 3);
    expect_near(json_number(transit, "separation_deg") * 3600, 641.7, 0.2);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(transit, "contacts")), 4);
}

/* The great conjunction was 6.1 arcminutes wide, and Mars was at opposition at 05:42 on 8 December 2022. */
static void planets_meet_and_oppose(void **state) {
    const cJSON *event = only(events("{'site': 'Los Angeles', 'date': '2020-12-21', 'object': 'Saturn'}"));
    expect_time(event, "peak", "2020-12-21T18:20Z", 1200);
    expect_near(json_number(event, "separation_deg") * 60, 6.1, 0.05);
    expect_between(off_centre(json_text(event, "link"), "Jupiter"), 0.05, 0.8);
    expect_between(off_centre(json_text(event, "link"), "Saturn"), 0.05, 0.8);
    expect_time(only(events("{'site': '0,0', 'date': '2022', 'object': 'Mars', 'kind': 'opposition'}")),
                "peak", "2022-12-08T05:42Z", 90);
    assert_null(events("{'site': '0,0', 'date': '2022', 'object': 'Venus', 'kind': 'opposition'}")->child);
}

/* From London, Mars went behind the Moon from about 05:00 to 06:00 that morning. */
static void the_moon_hides_a_planet_from_some_places(void **state) {
    const cJSON *event = only(events(
        "{'site': '51.5,-0.1', 'date': '2022-12-08', 'kind': 'occultation, conjunction', 'object': 'Mars'}"));
    expect_time(contact(event, "c2"), "utc", "2022-12-08T05:00Z", 90);
    expect_time(contact(event, "c3"), "utc", "2022-12-08T06:00Z", 90);
    expect_between(off_centre(json_text(event, "link"), "Mars"), 0, 0.5);
    event = only(events(
        "{'site': '-30,-60', 'date': '2022-12-08', 'kind': 'occultation, conjunction', 'object': 'Mars'}"));
    assert_string_equal(json_text(event, "kind"), "conjunction");
}

static void a_star_vanishes_on_the_moons_limb(void **state) {
    cJSON *event = cJSON_Duplicate(
        only(events("{'site': '40.4,-3.7,0', 'date': '2026-03', 'kind': 'occultation', 'magnitude': 1.5}")),
        true);
    const char *question = "{'site': '40.4,-3.7,0', 'object': '%s', 'time': '%s'}",
               *at = json_text(contact(event, "c1"), "utc");
    assert_string_equal(json_text(event, "object"), "Regulus");
    const cJSON *seen = answer_to(es_ask_where, question, "Regulus", at);
    const es_vec3 star =
        es_direction(json_number(seen, "az_deg") * ES_DEGREE, json_number(seen, "alt_deg") * ES_DEGREE);
    seen = answer_to(es_ask_where, question, "Moon", at);
    const es_vec3 moon =
        es_direction(json_number(seen, "az_deg") * ES_DEGREE, json_number(seen, "alt_deg") * ES_DEGREE);
    expect_near(es_angle(star, moon) / ES_ARCSEC, json_number(seen, "diameter_arcsec") / 2, 0.6);
    cJSON_Delete(event);
}

/* The Sun sets along Manhattan's streets about 29 May and 12 July, on hills half a degree high. */
static void the_sun_comes_to_a_mark_twice_a_year(void **state) {
    const cJSON *list = events("{'site': '40.75,-73.98,0', 'date': '2024', 'object': 'Sun', 'azimuth': "
                               "299.1, 'altitude': 0.75, 'within': 0.1}");
    expect_between(cJSON_GetArraySize(list), 2, 4);
    expect_time(list->child, "peak", "2024-05-30T00:12Z", 1.1 * ES_DAY_S);
    expect_time(list->child->prev, "peak", "2024-07-13T00:20Z", 1.1 * ES_DAY_S);
    for (const cJSON *event = list->child; event; event = event->next)
        expect_between(
            hypot(json_number(event, "az_deg") - 299.1, json_number(event, "refracted_alt_deg") - 0.75), 0,
            0.1);
}

static void a_star_on_the_mark_by_day_is_left_out(void **state) {
    static const char question[] =
        "{'site': '40,0', 'date': '2026', 'object': 'Sirius', 'azimuth': 180, 'altitude': 33.3, 'all': %s}";
    assert_int_equal(cJSON_GetArraySize(events(question, "true")), 366);
    const cJSON *list = events(question, "false");
    expect_between(cJSON_GetArraySize(list), 140, 183);
    for (const cJSON *event = list->child; event; event = event->next)
        assert_true(json_number(event, "sun_alt_deg") < -4);
}

/* The US Naval Observatory's phases. */
static void a_month_has_four_phases(void **state) {
    const cJSON *list = events("{'site': '0,0', 'date': '2024-04', 'kind': 'phases'}");
    assert_int_equal(cJSON_GetArraySize(list), 4);
    assert_string_equal(json_text(list->child->next, "title"), "New Moon");
    expect_time(list->child->next, "peak", "2024-04-08T18:21Z", 40);
}

static void a_span_cut_anywhere_gives_the_same_events(void **state) {
    char *whole = cJSON_PrintUnformatted(
        events("{'site': 'Madrid', 'from': '2026-01-01', 'to': '2026-03-31', 'all': true}"));
    const int wanted = cJSON_GetArraySize(
        events("{'site': 'Madrid', 'from': '2026-01-01', 'to': '2026-03-31', 'all': true}"));
    int count = 0;
    for (int day = 0; day < 90; day += 2) {
        const cJSON *list =
            events("{'site': 'Madrid', 'from': 'JD %.5f', 'days': 2, 'all': true}", 2461041.45833 + day);
        for (const cJSON *event = list->child; event; event = event->next, count++)
            expect_contains(whole, json_text(event, "peak"));
    }
    assert_true(wanted > 10 && count == wanted);
    cJSON_free(whole);
}

static void a_bad_search_names_its_fault(void **state) {
    static const char *const cases[][2] = {
        {"{'kind': 'comets'}", "kind"},
        {"{'kind': 'conjunction'}", "site"},
        {"{'from': '2000', 'to': '3000-02'}", "at most 1000"},
        {"{'site': '0,0', 'azimuth': 9, 'from': '2000', 'to': '2100-01-03'}", "at most 100"},
        {"{'from': '2025', 'to': '2024'}", "not after"},
        {"{'site': '0,0', 'altitude': 5}", "azimuth"},
        {"{'site': '0,0', 'azimuth': 400}", "0 to 360"},
        {"{'site': '0,0', 'object': 'Io'}", "Jupiter"}};
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_question_refused(es_ask_events, cases[i][0], cases[i][1]);
}

static void the_command_prints_a_table_a_link_and_a_calendar(void **state) {
    static const char dallas[] =
        "events --site 32.78,-96.80,0 --zone America/Chicago --date 2024-04-08 --kind eclipse";
    expect_contains(run_program("%s", dallas).out, "c1 12:23:");
    assert_memory_equal(run_program("%s --link 1", dallas).out, "?shot=2&", 8);
    expect_refused("link", "%s --link 2", dallas);
    const char *calendar = run_program("%s --format ics", dallas).out;
    expect_contains(calendar, "\r\nDTSTART:20240408T1723");
    expect_contains(calendar, "\r\nSUMMARY:Total solar eclipse\r\n");
    expect_contains(run_program("%s --format csv", dallas).out,
                    "\nsolar_eclipse,total,Total solar eclipse,Sun,Moon,2024-04-08T18:42:");
}

static int days_done, days_in_all;

static void note_progress(void *user, const char *things, int done, int total) {
    (void)user;
    assert_in_range(done, 0, total);
    if (strcmp(things, "days") != 0) return;
    assert_true(done >= days_done);
    days_done = done, days_in_all = total;
}

static void a_search_tells_its_host_how_far_it_has_come(void **state) {
    es_host host = *test_host();
    es_world *world = NULL;
    char *answer = NULL;
    host.progress = note_progress;
    expect_ok(es_world_open(&host, &world, &error));
    expect_ok(es_ask_events(world, "{\"from\": \"2025-01-01\", \"days\": 400}", &answer, &error));
    assert_int_equal(days_done, 400);
    assert_int_equal(days_in_all, 400);
    es_answer_free(answer);
    es_world_close(world);
}

static void the_last_day_of_the_last_year_can_be_asked_about(void **state) {
    assert_true(cJSON_IsArray(events("{'date': '+017000-12-31'}")));
    expect_question_refused(es_ask_events, "{'from': '+017000-12-31', 'days': 3}", "up to 17000");
    assert_string_equal(
        json_text(answer_to(es_ask_almanac, "{'site': '0,0', 'date': '+017000-12-31'}"), "date"),
        "+017000-12-31");
    expect_question_refused(es_ask_almanac, "{'site': '0,0', 'date': '+017000-12-31', 'days': 2}",
                            "up to 17000");
}

/* Brazil's clocks went from midnight to one o'clock on 4 November 2018. */
static void a_search_may_end_on_a_midnight_that_was_skipped(void **state) {
    assert_true(cJSON_IsArray(events("{'site': 'Sao Paulo', 'date': '2018-11-03'}")));
    assert_true(cJSON_IsArray(events("{'site': 'Sao Paulo', 'date': '2018-11-04'}")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dallas_has_its_total_eclipse),
        cmocka_unit_test(a_partial_eclipse_has_its_obscuration),
        cmocka_unit_test(a_century_has_nasas_count),
        cmocka_unit_test(with_no_site_an_eclipse_is_where_it_is_greatest),
        cmocka_unit_test(nineveh_is_eclipsed_in_763_bc),
        cmocka_unit_test(a_lunar_eclipse_shows_only_where_the_moon_is_up),
        cmocka_unit_test(an_eclipse_at_sunset_is_framed_while_the_sun_is_up),
        cmocka_unit_test(venus_crosses_the_sun),
        cmocka_unit_test(planets_meet_and_oppose),
        cmocka_unit_test(the_moon_hides_a_planet_from_some_places),
        cmocka_unit_test(a_star_vanishes_on_the_moons_limb),
        cmocka_unit_test(the_sun_comes_to_a_mark_twice_a_year),
        cmocka_unit_test(a_star_on_the_mark_by_day_is_left_out),
        cmocka_unit_test(a_month_has_four_phases),
        cmocka_unit_test(a_span_cut_anywhere_gives_the_same_events),
        cmocka_unit_test(a_bad_search_names_its_fault),
        cmocka_unit_test(the_command_prints_a_table_a_link_and_a_calendar),
        cmocka_unit_test(a_search_tells_its_host_how_far_it_has_come),
        cmocka_unit_test(the_last_day_of_the_last_year_can_be_asked_about),
        cmocka_unit_test(a_search_may_end_on_a_midnight_that_was_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
