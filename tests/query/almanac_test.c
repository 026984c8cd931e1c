/* Unless a test says otherwise, its figures were computed with Skyfield from JPL's DE421. */
#include "support/data.h"
#include "support/expect.h"
#include "support/planning.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "native/output_file.h"

#define where(...) answer_to(es_ask_where, __VA_ARGS__)
#define almanac(...) answer_to(es_ask_almanac, __VA_ARGS__)

static void the_sun_rises_and_sets_at_greenwich(void **state) {
    const cJSON *day = almanac("{'site': '51.4779,0,0', 'date': '2024-03-20'}");
    expect_time(day, "civil_dawn", "2024-03-20T05:28:34Z", 1.1);
    expect_time(day, "sunrise", "2024-03-20T06:01:48Z", 1.1);
    expect_time(day, "sunset", "2024-03-20T18:13:49Z", 1.1);
    expect_time(day, "civil_dusk", "2024-03-20T18:47:10Z", 1.1);
    expect_near(json_number(day, "daylight_hours"), 12.2, 0.002);
}

/* The search turns the Earth by a shortcut, and `where` does not. */
static void each_named_time_has_its_altitude(void **state) {
    static const struct {
        const char *key, *object;
        double altitude;
    } rows[] = {{"astronomical_dawn", "Sun", -18},
                {"nautical_dusk", "Sun", -12},
                {"morning_blue_hour_start", "Sun", -6},
                {"morning_blue_hour_end", "Sun", -4},
                {"evening_golden_hour_start", "Sun", 6},
                {"evening_golden_hour_end", "Sun", -4},
                {"darkness_end", "Sun", -18},
                {"moonrise", "Moon", -0.83},
                {"galactic_centre_set", "galactic centre", -34 / 60.0},
                {"rise", "Sirius", -34 / 60.0},
                {"window_start", "Sirius", 20}};
    cJSON *day = cJSON_Duplicate(
        almanac("{'site': '-30,20,0', 'date': '2025-10-20', 'object': 'Sirius', 'altitude': 20}"), true);
    for (int i = 0; i < ES_COUNT(rows); i++) {
        const cJSON *found = where("{'site': '-30,20,0', 'object': '%s', 'time': '%s'}", rows[i].object,
                                   json_text(day, rows[i].key));
        expect_near(json_number(found, "alt_deg"), rows[i].altitude,
                    strcmp(rows[i].object, "Moon") == 0 ? 0.03 : 0.003);
    }
    expect_near(fmod(json_number(where("{'site': '-30,20,0', 'object': 'Sirius', 'time': '%s'}",
                                       json_text(day, "transit")),
                                 "az_deg") +
                         180,
                     360),
                180, 0.02);
    cJSON_Delete(day);
}

static void a_city_keeps_its_own_time_whatever_the_hosts_is(void **state) {
    setenv("TZ", "Europe/Zurich", 1);
    const cJSON *sun = ask_program("where Sun --site 'Los Angeles' --time '2023-08-19 01:00'");
    assert_string_equal(json_text(sun, "utc"), "2023-08-19T08:00:00Z");
    assert_string_equal(json_text(sun, "zone"), "America/Los_Angeles");
    expect_near(json_number(sun, "alt_deg"), -43.1, 0.3);
    sun = ask_program("where Sun --site 34,-118 --time '2023-08-19 01:00'");
    assert_string_equal(json_text(sun, "utc"), "2023-08-19T01:00:00Z");
    assert_string_equal(json_text(sun, "zone"), "America/Los_Angeles");
}

static void noon_jumps_when_the_clocks_change(void **state) {
    const cJSON *days =
        almanac("{'site': '47.07,15.44', 'zone': 'Europe/Vienna', 'from': '2021-03-27', 'to': '2021-03-28'}");
    assert_int_equal(cJSON_GetArraySize(days), 2);
    expect_time(days->child, "solar_noon", "2021-03-27T12:03:33+01:00", 1.1);
    expect_time(days->child->next, "solar_noon", "2021-03-28T13:03:15+02:00", 1.1);
    expect_contains(json_text(days->child->next, "solar_noon"), "T13:03:1");
    expect_near(seconds_from(json_text(days->child->next, "from"), days->child->next, "to"), 23 * 3600, 1e-3);
    assert_string_equal(json_text(days->child->next, "moon_phase"), "full");
    expect_time(days->child->next, "moon_phase_time", "2021-03-28T18:48Z",
                60); /* the US Naval Observatory's */
}

static void the_date_line_has_one_sky_and_two_dates(void **state) {
    const double east =
        json_number(where("{'site': '40,180,0', 'object': 'Moon', 'time': '2026-08-19'}"), "az_deg");
    expect_near(json_number(where("{'site': '40,-180,0', 'object': 'Moon', 'time': '2026-08-19'}"), "az_deg"),
                east, 1e-6);
    expect_time(almanac("{'site': '40,-179.7', 'date': '2026-08-19'}"), "solar_noon", "2026-08-20T00:02:30Z",
                30);
    expect_time(almanac("{'site': '40,179.7', 'date': '2026-08-20'}"), "solar_noon", "2026-08-20T00:04:50Z",
                30);
}

/* Samoa went from 29 to 31 December 2011. */
static void a_date_that_a_zone_left_out_has_no_almanac(void **state) {
    assert_int_equal(cJSON_GetArraySize(almanac("{'site': 'Apia', 'date': '2011-12-29', 'days': 3}")), 2);
    expect_question_refused(es_ask_almanac, "{'site': 'Apia', 'date': '2011-12-30'}", "left that date out");
}

static void polar_night_has_twilight_and_polar_day_no_night(void **state) {
    const cJSON *day = almanac("{'site': '67.856,20.225', 'date': '2018-12-18'}");
    expect_null(day, "sunrise");
    expect_null(day, "sunset");
    expect_near(json_number(day, "noon_alt_deg"), -1.25, 0.01);
    expect_between(seconds_from(json_text(day, "civil_dawn"), day, "civil_dusk") / 3600, 4, 6);
    expect_near(json_number(day, "daylight_hours"), 0, 0);
    day = almanac("{'site': '78.2,15.6', 'date': '2023-06-21'}");
    expect_null(day, "civil_dusk");
    expect_null(day, "darkness_start");
    expect_near(json_number(day, "daylight_hours"), 24, 0);
    expect_time(almanac("{'site': '-90,0,0', 'from': '2022-09-20T15:00Z'}"), "sunrise",
                "2022-09-20T21:48:25Z", 120);
}

/* The noon Sun clears the rising altitude by 0.002 degrees, and stays up for a few minutes. */
static void a_sun_that_barely_rises_is_found(void **state) {
    const double noon = json_number(almanac("{'site': '67,7.3,0', 'date': '2018-12-18'}"), "noon_alt_deg");
    const cJSON *day = almanac("{'site': '%.4f,7.3,0', 'date': '2018-12-18'}", 67 + noon + 50 / 60.0 - 0.002);
    expect_between(seconds_from(json_text(day, "sunrise"), day, "sunset"), 200, 500);
}

static void a_day_may_have_no_moonset(void **state) {
    const cJSON *days = almanac("{'site': '-35,0,0', 'from': '2024-08-10T00:00Z', 'days': 3}");
    expect_time(days->child, "moonset", "2024-08-10T23:08Z", 60);
    expect_null(days->child->next, "moonset");
    expect_time(days->child->next->next, "moonset", "2024-08-12T00:07Z", 60);
}

static void a_pole_has_one_sky_for_every_longitude(void **state) {
    for (int longitude = -180; longitude < 180; longitude += 70)
        expect_near(json_number(where("{'site': '-90,%d,0', 'object': 'Moon', 'time': '2024-01-10T00:00Z'}",
                                      longitude),
                                "alt_deg"),
                    27.222, 0.001);
    for (int i = 1; i <= 4; i++)
        expect_near(json_number(where("{'site': '%g,0,0', 'object': 'Moon', 'time': '2024-01-10T00:00Z'}",
                                      -90 + 0.04 * i),
                                "alt_deg"),
                    27.222, 0.041 * i);
}

static void azimuth_runs_from_north(void **state) {
    expect_near(json_number(where("{'site': '60.188,24.915', 'object': 'Moon', 'time': '2023-01-31T15:11Z'}"),
                            "az_deg"),
                111.917, 0.002);
}

/* At the equator on an equinox the Sun sinks a degree in four minutes. */
static void height_dips_the_horizon_and_delays_sunset(void **state) {
    char level[64];
    es_format(level, sizeof level, "%s",
              json_text(almanac("{'site': '0,0,0', 'date': '2024-03-20'}"), "sunset"));
    const cJSON *day = almanac("{'site': '0,0,0', 'date': '2024-03-20', 'height': 1000}");
    expect_near(json_number(day, "dip_deg"), 1.015, 0.001);
    expect_near(seconds_from(level, day, "sunset"), 1.015 * 240, 1.5);
}

static void the_centres_window_is_dark_moonless_and_up(void **state) {
    const cJSON *days = almanac("{'site': '38.57,-109.55,1200', 'date': 'May 2026'}");
    assert_int_equal(cJSON_GetArraySize(days), 31);
    for (const cJSON *day = days->child; day; day = day->next) {
        const double hours = json_number(day, "galactic_centre_window_hours");
        assert_true(hours <= json_number(day, "moonless_hours") &&
                    json_number(day, "moonless_hours") <= json_number(day, "darkness_hours"));
        if (json_number(day, "moon_illuminated") > 0.98) expect_near(hours, 0, 0);
        if (json_number(day, "moon_illuminated") > 0.02) continue;
        expect_near(seconds_from(json_text(day, "darkness_end"), day, "galactic_centre_window_end"), 0, 0);
        expect_near(seconds_from(json_text(day, "galactic_centre_rise"), day, "galactic_centre_window_start"),
                    0, 1.1);
    }
}

static void each_link_frames_what_it_names(void **state) {
    static const char *const rows[][2] = {{"sunrise", "Sun"},
                                          {"sunset", "Sun"},
                                          {"moonrise", "Moon"},
                                          {"evening_golden_hour", "Sun"},
                                          {"galactic_centre", "galactic centre"},
                                          {"object", "M31"}};
    const cJSON *links =
        cJSON_GetObjectItem(almanac("{'site': 'Moab', 'date': '2026-08-12', 'object': 'M31'}"), "links");
    for (int i = 0; i < ES_COUNT(rows); i++)
        expect_between(off_centre(json_text(links, rows[i][0]), rows[i][1]), 0, 0.8);
    links = cJSON_GetObjectItem(almanac("{'site': 'Moab', 'date': '2026-08-12', 'focal': 400}"), "links");
    expect_contains(json_text(links, "sunset"), "lens.focal=400&");
    expect_contains(run_program("almanac --site Moab --link sunset --fstop 16 --iso 200").out, "fstop=16&");
    expect_between(
        off_centre(json_text(where("{'site': 'Moab', 'object': 'Moon', 'time': '2026-08-12 12:00'}"), "link"),
                   "Moon"),
        0, 0.01);
}

/* A plateau 1,000 m high begins 0.1 degrees east of the site, 11.1 km off: 5.09 degrees up with the Earth's
 * curve. The air lifts by 0.16 there, and the Sun's limb leads by 0.27. */
static void a_skyline_delays_sunrise(void **state) {
    enum { SIDE = 1201 };
    uint8_t *tile = calloc((size_t)SIDE * SIDE, 2);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int metres = (int)es_clamp(1000 - 50 * (720 - i % SIDE), 0, 1000);
        tile[2 * i] = (uint8_t)(metres >> 8), tile[2 * i + 1] = (uint8_t)metres;
    }
    const char *path = scratch_path("N00W020.hgt");
    expect_ok(es_output_write(path, tile, (size_t)SIDE * SIDE * 2, &error));
    free(tile);
    const cJSON *day = ask_program("almanac --site 0.5,-19.5 --date 2024-03-20 --dem %s", path);
    assert_string_equal(json_text(day, "horizon"), "skyline");
    expect_near(json_number(where("{'site': '0.5,-19.5,0', 'object': 'Sun', 'time': '%s'}",
                                  json_text(day, "sunrise")),
                            "alt_deg"),
                5.09 - 0.16 - 0.27, 0.12);
    expect_near(
        json_number(where("{'site': '0.5,-19.5,0', 'object': 'Sun', 'time': '%s'}", json_text(day, "sunset")),
                    "alt_deg"),
        -0.87, 0.08);
}

static void a_bad_question_names_its_fault(void **state) {
    static const char *const cases[][2] = {
        {"{}", "site"},
        {"[]", "JSON object"},
        {"{'site': ", "not JSON"},
        {"{'site': '0,0', 'date': '03/04/2025'}", "date: '03/04/2025'"},
        {"{'site': '0,0', 'days': 3661}", "at most 3660"},
        {"{'site': '0,0', 'date': '2025-03-08', 'to': '2025-03-01'}", "before"},
        {"{'site': '0,0', 'object': 'Marz'}", "Mars"},
        {"{'site': '0,0', 'date': '2025', 'from': '2025'}", "not both"},
        {"{'site': '0,0', 'zone': 'Mars/Gale'}", "zone"},
        {"{'site': '0,0', 'ephemeris': 'de440.bsp'}", "only the host"},
        {"{'site': '0,0', 'at': 'Mars'}", "on the Earth"}};
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_question_refused(es_ask_almanac, cases[i][0], cases[i][1]);
}

static void an_older_callers_position_is_not_overrun(void **state) {
    es_position position = {.size = offsetof(es_position, az_deg), .az_deg = -1};
    expect_ok(es_where(test_world(), "Polaris", (es_location){50, 0, 0}, 0, &position, &error));
    expect_near(position.dec_icrs_deg, 89.264, 0.001);
    expect_near(position.az_deg, -1, 0);
    assert_int_equal(es_where(test_world(), "Polaris", (es_location){NAN, 0, 0}, 0, &position, NULL),
                     ES_BAD_INPUT);
    assert_int_equal(es_where(test_world(), "Polaris", (es_location){0, 0, 0}, NAN, &position, NULL),
                     ES_BAD_INPUT);
}

static void the_table_and_the_csv_show_the_sites_clock(void **state) {
    expect_contains(run_program("almanac --site 47.07,15.44 --zone Europe/Vienna --date 2021-03-28").out,
                    " 13:03:15 ");
    expect_contains(run_program("almanac --site 47.07,15.44 --date 2021-03-28").out, " 13:03:15 ");
    const char *csv =
        run_program("almanac --site 47.07,15.44 --zone Europe/Vienna --date 2021-03-27 --days 2 --format csv")
            .out;
    expect_contains(csv, ",sunrise,sunrise_az_deg,solar_noon,");
    expect_contains(csv, ",2021-03-27T12:03:33+01:00,");
    int commas[3] = {0}, line = 0;
    for (const char *at = csv; *at && line < 3; at++) commas[line] += *at == ',', line += *at == '\n';
    assert_true(line == 3 && commas[0] == commas[1] && commas[0] == commas[2]);
}

/* How many of a day's moments have that key. `*last` becomes the latest. */
static int count_moments(const cJSON *day, const char *key, const cJSON **last) {
    int count = 0;
    for (const cJSON *moment = cJSON_GetObjectItem(day, "moments")->child; moment; moment = moment->next)
        if (strcmp(json_text(moment, "key"), key) == 0) count++, *last = moment;
    return count;
}

static void a_day_may_have_two_sunsets(void **state) {
    const cJSON *day = almanac("{'site': 'Reykjavik', 'date': '2024-06-28'}"), *second = NULL;
    expect_time(day, "sunset", "2024-06-28T00:00:47Z", 15);
    assert_int_equal(count_moments(day, "sunset", &second), 2);
    expect_time(second, "time", "2024-06-28T23:59:39Z", 15);
    expect_near(json_number(second, "nth"), 2, 0);
    expect_between(off_centre(json_text(cJSON_GetObjectItem(day, "links"), "sunset_2"), "Sun"), 0, 1);
    expect_near(
        json_number(where("{'site': 'Reykjavik', 'object': 'Sun', 'time': '%s'}", json_text(second, "time")),
                    "alt_deg"),
        -50 / 60.0, 0.001);
    expect_contains(run_program("almanac --site Reykjavik --date 2024-06-28").out, " 23:59:");
    expect_contains(run_program("almanac --site Reykjavik --date 2024-06-27 --days 2").out,
                    "\n  and again          24:00 ");
}

/* A year has one more sidereal day than it has days. */
static void a_star_comes_round_twice_on_one_day_of_the_year(void **state) {
    const cJSON *year = almanac("{'site': '10,20', 'date': '2025', 'object': 'Sirius'}"), *last = NULL;
    static const char *const keys[] = {"rise", "transit", "set"};
    for (int i = 0; i < ES_COUNT(keys); i++) {
        int count = 0;
        for (const cJSON *day = year->child; day; day = day->next)
            count += count_moments(day, keys[i], &last);
        assert_int_equal(count, 366);
    }
}

/* If any were missed, two risings or two settings would follow each other. */
static void risings_and_settings_alternate_in_the_arctic(void **state) {
    static const char *const pairs[][2] = {{"sunrise", "sunset"},
                                           {"moonrise", "moonset"},
                                           {"civil_dawn", "civil_dusk"},
                                           {"nautical_dawn", "nautical_dusk"},
                                           {"astronomical_dawn", "astronomical_dusk"}};
    const cJSON *year = almanac("{'site': '69.65,18.96', 'zone': 'Europe/Oslo', 'date': '2025'}");
    for (int i = 0; i < ES_COUNT(pairs); i++) {
        int before = -1, further = 0;
        for (const cJSON *day = year->child; day; day = day->next)
            for (const cJSON *one = cJSON_GetObjectItem(day, "moments")->child; one; one = one->next)
                for (int side = 0; side < 2; side++) {
                    if (strcmp(json_text(one, "key"), pairs[i][side]) != 0) continue;
                    assert_int_not_equal(side, before);
                    before = side, further += cJSON_HasObjectItem(one, "nth");
                }
        assert_true(further > 0);
    }
}

static void a_caller_may_set_a_lower_limit_on_the_days(void **state) {
    assert_int_equal(cJSON_GetArraySize(almanac("{'site': '0,0', 'date': '2026-01', 'most_days': 31}")), 31);
    expect_question_refused(es_ask_almanac, "{'site': '0,0', 'date': '2026', 'most_days': 31}", "at most 31");
}

static void arrays_give_what_single_questions_do(void **state) {
    const es_location sites[] = {{47, 15, 300}, {31.5, 35.5, -420}, {-70, -100, 0}};
    const double times[] = {1.7e9, 1.7e9, 1.8e9};
    static const size_t shapes[][2] = {{3, 3}, {1, 3}, {3, 1}};
    for (int shape = 0; shape < ES_COUNT(shapes); shape++) {
        es_position found[3] = {{.size = sizeof *found}};
        const size_t site_count = shapes[shape][0], time_count = shapes[shape][1];
        expect_ok(es_where_many(test_world(), "Moon", sites, site_count, times, time_count, found, &error));
        for (int i = 0; i < 3; i++) {
            const es_location site = sites[i % site_count];
            const cJSON *one =
                where("{'object': 'Moon', 'site': '%g,%g,%g', 'time': '@%.0f'}", site.latitude_deg,
                      site.longitude_deg, site.height_m, times[i % time_count]);
            expect_near(found[i].az_deg, json_number(one, "az_deg"), 1e-6);
            expect_near(found[i].refracted_alt_deg, json_number(one, "refracted_alt_deg"), 1e-4);
        }
    }
}

static void a_bad_array_is_refused_before_any_position_is_written(void **state) {
    const es_location sites[2] = {{0}};
    es_position found[3] = {{.size = sizeof *found, .az_deg = -1}};
    es_error fault;
    const double times[] = {0, 0, NAN};
    assert_int_equal(es_where_many(test_world(), "Sun", sites, 1, times, 3, found, &fault), ES_BAD_INPUT);
    expect_contains(fault.message, "element 2: time");
    expect_near(found[0].az_deg, -1, 0);
    assert_int_equal(es_where_many(test_world(), "Sun", sites, 2, times, 3, found, NULL), ES_BAD_INPUT);
    expect_ok(es_where_many(test_world(), "Sun", sites, 1, NULL, 0, NULL, &error));
}

static void a_view_lends_its_site_and_time_to_a_question(void **state) {
    es_view *view = NULL;
    char *from_view = NULL, *alone = NULL;
    expect_ok(es_view_open(test_world(), &view, &error));
    expect_ok(es_view_set_json(view, "{\"site\": \"Graz\", \"time\": \"2026-06-14 12:00\"}", &error));
    expect_ok(es_view_ask(view, "almanac", "{}", &from_view, &error));
    expect_contains(from_view, "\"sunset\":\"2026-06-14T20:5");
    assert_int_equal(es_view_ask(view, "weather", "{}", &alone, NULL), ES_BAD_INPUT);
    assert_null(alone);
    es_answer_free(from_view);
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_rises_and_sets_at_greenwich),
        cmocka_unit_test(each_named_time_has_its_altitude),
        cmocka_unit_test(a_city_keeps_its_own_time_whatever_the_hosts_is),
        cmocka_unit_test(noon_jumps_when_the_clocks_change),
        cmocka_unit_test(the_date_line_has_one_sky_and_two_dates),
        cmocka_unit_test(a_date_that_a_zone_left_out_has_no_almanac),
        cmocka_unit_test(polar_night_has_twilight_and_polar_day_no_night),
        cmocka_unit_test(a_sun_that_barely_rises_is_found),
        cmocka_unit_test(a_day_may_have_no_moonset),
        cmocka_unit_test(a_pole_has_one_sky_for_every_longitude),
        cmocka_unit_test(azimuth_runs_from_north),
        cmocka_unit_test(height_dips_the_horizon_and_delays_sunset),
        cmocka_unit_test(the_centres_window_is_dark_moonless_and_up),
        cmocka_unit_test(each_link_frames_what_it_names),
        cmocka_unit_test(a_skyline_delays_sunrise),
        cmocka_unit_test(a_bad_question_names_its_fault),
        cmocka_unit_test(an_older_callers_position_is_not_overrun),
        cmocka_unit_test(the_table_and_the_csv_show_the_sites_clock),
        cmocka_unit_test(a_day_may_have_two_sunsets),
        cmocka_unit_test(a_star_comes_round_twice_on_one_day_of_the_year),
        cmocka_unit_test(risings_and_settings_alternate_in_the_arctic),
        cmocka_unit_test(a_caller_may_set_a_lower_limit_on_the_days),
        cmocka_unit_test(arrays_give_what_single_questions_do),
        cmocka_unit_test(a_bad_array_is_refused_before_any_position_is_written),
        cmocka_unit_test(a_view_lends_its_site_and_time_to_a_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
