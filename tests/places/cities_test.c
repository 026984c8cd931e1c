#include "support/data.h"
#include "support/expect.h"

#include <string.h>

#include "places/cities.h"
#include "places/city_list.h"
#include "places/zones.h"

static es_city city_named(const char *text) {
    es_city city;
    expect_ok(es_city_lookup(test_world(), text, &city, &error));
    return city;
}

static void a_city_is_found_however_it_is_typed(void **state) {
    const char *cases[][2] = {{"Los Angeles", "America/Los_Angeles"},
                              {"  los angeles, ca ", "America/Los_Angeles"},
                              {"Los Angeles, Chile", "America/Santiago"},
                              {"SÃO PAULO", "America/Sao_Paulo"},
                              {"sao paulo brazil", "America/Sao_Paulo"},
                              {"Zurich", "Europe/Zurich"},
                              {"Zuerich", "Europe/Zurich"},
                              {"tromso", "Europe/Oslo"},
                              {"München", "Europe/Berlin"},
                              {"London UK", "Europe/London"},
                              {"London, Ontario", "America/Toronto"},
                              {"Portland (Maine)", "America/New_York"},
                              {"Saint Petersburg, Russia", "Europe/Moscow"},
                              {"Washington DC", "America/New_York"},
                              {"New York, NY, U.S.A.", "America/New_York"},
                              {"Austria, Graz", "Europe/Vienna"},
                              {"Fort Worth", "America/Chicago"},
                              {"Panama City, Panama", "America/Panama"}};
    for (int i = 0; i < ES_COUNT(cases); i++) assert_string_equal(city_named(cases[i][0]).zone, cases[i][1]);
    expect_near(city_named("Graz").latitude / ES_DEGREE, 47.07, 0.05);
    expect_near(city_named("Graz").longitude / ES_DEGREE, 15.44, 0.05);
}

static void a_clear_favourite_is_taken_and_says_so(void **state) {
    assert_string_equal(city_named("London").country, "United Kingdom");
    assert_true(city_named("London").namesakes > 0);
    assert_int_equal(city_named("Kiruna").namesakes, 0);
}

static void doubt_lists_the_choices(void **state) {
    es_city city;
    es_error error = {0};
    assert_int_equal(es_city_lookup(test_world(), "Springfield", &city, &error), ES_BAD_INPUT);
    expect_contains(error.message, "Springfield, Illinois");
    expect_contains(error.message, "Springfield, Missouri");
    assert_int_equal(es_city_lookup(test_world(), "Reykjavick", &city, &error), ES_BAD_INPUT);
    expect_contains(error.message, "did you mean \"Reykjavík");
    assert_int_equal(es_city_lookup(test_world(), "Graz, Peru", &city, &error), ES_BAD_INPUT);
    expect_contains(error.message, "Austria");
    assert_int_equal(es_city_lookup(test_world(), "", &city, &error), ES_BAD_INPUT);
}

/* Places are GeoNames'. */
static void villages_and_other_names_are_found(void **state) {
    static const struct {
        const char *text, *zone;
        double latitude, longitude;
    } cases[] = {{"Zermatt", "Europe/Zurich", 46.02, 7.75},
                 {"switzerland, saas fee", "Europe/Zurich", 46.11, 7.93},
                 {"Chamonix", "Europe/Paris", 45.92, 6.87},
                 {"Marfa TX", "America/Chicago", 30.31, -104.02},
                 {"Venice, Florida", "America/New_York", 27.10, -82.45},
                 {"Geneva, IL", "America/Chicago", 41.89, -88.31},
                 {"Coonabarabran NSW", "Australia/Sydney", -31.27, 149.28},
                 {"Mailand", "Europe/Rome", 45.46, 9.19},
                 {"東京", "Asia/Tokyo", 35.69, 139.69},
                 {"Munich, Bavaria", "Europe/Berlin", 48.14, 11.58},
                 {"Lhasa", "Asia/Shanghai", 29.65, 91.10},
                 {"Ciudad Juarez", "America/Ciudad_Juarez", 31.72, -106.46},
                 {"Venice", "Europe/Rome", 45.44, 12.33},
                 {"Geneva", "Europe/Zurich", 46.20, 6.15}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        const es_city city = city_named(cases[i].text);
        assert_string_equal(city.zone, cases[i].zone);
        expect_near(city.latitude / ES_DEGREE, cases[i].latitude, 0.1);
        expect_near(city.longitude / ES_DEGREE, cases[i].longitude, 0.1);
    }
    expect_near(city_named("Lhasa").elevation_m, 3650, 20);
}

static int rows_in(int list) {
    es_table table;
    expect_ok(es_city_list_read(test_world(), list, &table, &error));
    return (int)table.row_count;
}

/* Every principal city, and a sample of the rest. */
static void each_label_finds_its_own_town(void **state) {
    for (int list = 0; list < ES_CITY_LISTS; list++)
        for (int row = 0, rows = rows_in(list); row < rows; row += list == ES_PRINCIPAL_LIST ? 1 : 97) {
            es_city city;
            char label[ES_CITY_TEXT];
            expect_ok(es_city_get(test_world(), list * ES_LIST_ROWS + row, &city, &error));
            if (!*city.name) continue;
            const es_city found = city_named(es_city_label(&city, label));
            if (found.latitude != city.latitude) fail_msg("%s gives another town", label);
        }
}

/* No clock is set more than about three hours from the Sun, so this finds a city that is misplaced. */
static void each_citys_clock_suits_its_longitude(void **state) {
    for (int index = 0, rows = rows_in(ES_PRINCIPAL_LIST); index < rows; index++) {
        es_city city;
        int offset_s = 0;
        expect_ok(es_city_get(test_world(), index, &city, &error));
        if (strcmp(city.country, "Antarctica") == 0) continue;
        assert_int_equal(test_host()->zone_offset(test_host()->user, city.zone, 1.7e9, &offset_s), ES_OK);
        expect_between(remainder(offset_s / 3600.0 - city.longitude / (15 * ES_DEGREE), 24), -1.6, 3.2);
        assert_true(city.latitude != 0 || city.longitude != 0);
    }
}

/* Pairs that face each other across a river or a street, and then the sea. */
static void a_point_has_its_own_zone(void **state) {
    static const struct {
        double latitude, longitude;
        const char *zone;
    } cases[] = {{65.8355, 24.1368, "Europe/Stockholm"},
                 {65.8481, 24.1466, "Europe/Helsinki"},
                 {37.2130, -7.4050, "Europe/Madrid"},
                 {37.1946, -7.4177, "Europe/Lisbon"},
                 {35.1680, -114.5730, "America/Los_Angeles"},
                 {35.1478, -114.5600, "America/Phoenix"},
                 {36.998, -110.098, "America/Denver"},
                 {-31.95, 141.45, "Australia/Broken_Hill"},
                 {30, -45, "Etc/GMT+3"},
                 {-40, 90, "Etc/GMT-6"},
                 {0, 0, "Etc/GMT"},
                 {-16.8, 180, "Pacific/Fiji"},
                 {-16.8, -180, "Pacific/Fiji"},
                 {48.2, 376.4, "Europe/Vienna"}};
    char zone[ES_ZONE_TEXT];
    for (int i = 0; i < ES_COUNT(cases); i++) {
        expect_ok(es_zone_at(test_pack(), cases[i].latitude, cases[i].longitude, zone, &error));
        assert_string_equal(zone, cases[i].zone);
    }
    for (int pole = -90; pole <= 90; pole += 180) expect_ok(es_zone_at(test_pack(), pole, 12, zone, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_city_is_found_however_it_is_typed),
        cmocka_unit_test(a_clear_favourite_is_taken_and_says_so),
        cmocka_unit_test(doubt_lists_the_choices),
        cmocka_unit_test(villages_and_other_names_are_found),
        cmocka_unit_test(each_label_finds_its_own_town),
        cmocka_unit_test(a_point_has_its_own_zone),
        cmocka_unit_test(each_citys_clock_suits_its_longitude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
