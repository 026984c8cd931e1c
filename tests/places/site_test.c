#include "support/data.h"
#include "support/expect.h"

#include "places/site.h"

static es_site site_of(const char *text) {
    es_site site;
    expect_ok(es_site_parse(test_world(), text, &site, &error));
    return site;
}

static void expect_site(const char *text, double latitude, double longitude) {
    const es_place place = site_of(text).place;
    if (!(hypot(place.latitude / ES_DEGREE - latitude, place.longitude / ES_DEGREE - longitude) < 5e-5))
        fail_msg("'%s' is %.6f, %.6f", text, place.latitude / ES_DEGREE, place.longitude / ES_DEGREE);
}

static void coordinates_are_read_as_any_map_or_receiver_gives_them(void **state) {
    static const char *const spellings[] = {"48.8582,2.2945",
                                            "48°51'29.6\"N 2°17'40.2\"E",
                                            "48.8582° N, 2.2945° E",
                                            "N48.8582 E2.2945",
                                            "48°51’29.6”N, 2°17’40.2”E",
                                            "48° 51′ 29.6″ N, 2° 17′ 40.2″ E",
                                            "48º51'29.6''N 2º17'40.2''E",
                                            "48,8582; 2,2945",
                                            "48,8582 2,2945",
                                            "48,8582, 2,2945",
                                            "(48.8582, 2.2945)",
                                            "48.8582\t2.2945",
                                            "2.2945E 48.8582N",
                                            "N 48° 51.493 E 002° 17.670",
                                            "4851.493,N,00217.670,E",
                                            "48:51:29.6, 2:17:40.2",
                                            "48 51 29.6 2 17 40.2",
                                            "48d51m29.6s 2d17m40.2s",
                                            "lat: 48.8582, lon: 2.2945",
                                            "lng=2.2945 lat=48.8582",
                                            "+48.8582+002.2945/",
                                            "geo:48.8582,2.2945;u=35",
                                            "POINT(2.2945 48.8582)",
                                            "https://maps.example/maps/@48.8582,2.2945,17z",
                                            "https://maps.example/#map=17/48.8582/2.2945",
                                            "\ufeff48.8582,\u00a02.2945\r\n"};
    for (int i = 0; i < ES_COUNT(spellings); i++) expect_site(spellings[i], 48.85821, 2.2945);
    expect_site("33°52'S 151°12'E", -(33 + 52.0 / 60), 151.2);
    expect_site("\u221233.5, \u201370.5", -33.5, -70.5);
    expect_site("19.82, 204.53", 19.82, -155.47);
}

/* The Eiffel Tower in each grid. A zone's middle meridian and the equator are exact. */
static void grid_references_are_read(void **state) {
    expect_site("31U 448252 5411933", 48.8582, 2.2945);
    expect_site("UTM 31 N 448252.0 m E, 5411933.0 m N", 48.8582, 2.2945);
    expect_site("56M 500000 10000000", 0, 153);
    expect_near(site_of("56S 334900 6252290").latitude_deg, -33.857, 0.001);
    expect_site("8FW4V75V+8Q", 48.8583125, 2.2944375);
    expect_site("V75V+8Q Paris, France", 48.8583125, 2.2944375);
    assert_string_equal(site_of("V75V+8Q Paris").zone, "Europe/Paris");
}

static void a_minus_before_zero_degrees_counts(void **state) {
    static const char *const spellings[] = {"-0.5", "-0d30'", "-00:30:00", "0°30'W", "\u22120,5"};
    for (int i = 0; i < ES_COUNT(spellings); i++) {
        double degrees = NAN;
        expect_ok(es_longitude_parse(spellings[i], &degrees, &error));
        expect_near(degrees, -0.5, 1e-12);
    }
    expect_site("51:30:00,-00:30:00", 51.5, -0.5);
}

static void an_elevation_may_follow_with_its_unit(void **state) {
    expect_near(site_of("19.82,-155.47,4205").place.height_m, 4205, 0);
    expect_near(site_of("19.82 N, 155.47 W, 13796 ft").place.height_m, 4205, 0.1);
    expect_near(site_of("31.5, 35.5, -430 m").place.height_m, -430, 0);
    assert_false(site_of("19.82,-155.47").has_elevation);
}

static void both_sides_of_the_date_line_are_one_place(void **state) {
    expect_near(site_of("0,180").place.longitude, site_of("0,-180").place.longitude, 0);
}

static void a_doubtful_site_is_refused_with_the_reason(void **state) {
    static const char *const cases[][2] = {{"48,85,2,29", "ambiguous"},
                                           {"10°76'N 5°E", "76 minutes"},
                                           {"91,0", "latitude 91"},
                                           {"10,400", "longitude 400"},
                                           {"48N 2N", "one latitude"},
                                           {"-48 S, 2 E", "both a sign"},
                                           {"48.85", "a latitude and a longitude"},
                                           {"", "a latitude and a longitude"},
                                           {"https://maps.example/s/Ab12Cd34", "does not show"},
                                           {"11S 384000 3768000", "southern hemisphere or"},
                                           {"31T 448252 5411933", "not in its band"},
                                           {"V75V+8Q", "needs its city"},
                                           {"48 N 2 O", "write E or W"},
                                           {"48.85.1, 2", "malformed"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_site site;
        es_error error;
        if (es_site_parse(test_world(), cases[i][0], &site, &error) != ES_BAD_INPUT)
            fail_msg("'%s' is accepted", cases[i][0]);
        expect_contains(error.message, cases[i][1]);
    }
}

static void a_city_brings_its_zone(void **state) {
    assert_string_equal(site_of("los angeles").zone, "America/Los_Angeles");
    assert_string_equal(site_of("48,2").zone, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_are_read_as_any_map_or_receiver_gives_them),
        cmocka_unit_test(grid_references_are_read),
        cmocka_unit_test(a_minus_before_zero_degrees_counts),
        cmocka_unit_test(an_elevation_may_follow_with_its_unit),
        cmocka_unit_test(both_sides_of_the_date_line_are_one_place),
        cmocka_unit_test(a_doubtful_site_is_refused_with_the_reason),
        cmocka_unit_test(a_city_brings_its_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
