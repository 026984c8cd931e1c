#include "support/data.h"
#include "support/expect.h"

#include <string.h>

#include "astro/catalogue/table.h"
#include "places/cities.h"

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

static void each_label_finds_its_own_city_which_has_a_zone(void **state) {
    es_table table;
    expect_ok(es_table_read(test_pack(), ES_CITIES_FILE, 0, sizeof(es_city_row), &table, &error));
    for (int index = 0; index < (int)table.row_count; index++) {
        es_city city;
        char label[ES_CITY_TEXT];
        expect_ok(es_city_get(test_world(), index, &city, &error));
        assert_true(*city.zone || !strcmp(city.country, "Antarctica"));
        if (index % 1 == 0) expect_near(city_named(es_city_label(&city, label)).latitude, city.latitude, 0);
    }
}

/* No clock is set more than about three hours from the Sun, so this finds a city that is misplaced. */
static void each_citys_clock_suits_its_longitude(void **state) {
    (void)state;
    es_city city;
    for (int index = 0; es_city_get(test_world(), index, &city, NULL) == ES_OK; index++) {
        int offset_s = 0;
        if (strcmp(city.country, "Antarctica") == 0) continue;
        assert_int_equal(test_host()->zone_offset(test_host()->user, city.zone, 1.7e9, &offset_s), ES_OK);
        expect_between(remainder(offset_s / 3600.0 - city.longitude / (15 * ES_DEGREE), 24), -1.6, 3.2);
        assert_true(city.latitude != 0 || city.longitude != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_city_is_found_however_it_is_typed),
        cmocka_unit_test(a_clear_favourite_is_taken_and_says_so),
        cmocka_unit_test(doubt_lists_the_choices),
        cmocka_unit_test(each_label_finds_its_own_city_which_has_a_zone),
        cmocka_unit_test(each_citys_clock_suits_its_longitude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
