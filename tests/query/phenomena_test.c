/* Seasons, apsides, Jupiter's moons and Red Spot, the Moon's aspect, and eclipses in antiquity. */
#include "support/expect.h"
#include "support/picture.h"
#include "support/planning.h"
#include "support/program.h"

#include <string.h>

#define events(...) answer_to(es_ask_events, __VA_ARGS__)

static const cJSON *of_type(const cJSON *list, const char *type) {
    for (const cJSON *event = list->child; event; event = event->next)
        if (strcmp(json_text(event, "type"), type) == 0) return event;
    fail_msg("there is no %s", type);
    return NULL;
}

static const cJSON *contact(const cJSON *event, int index) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(event, "contacts"), index);
}

/* Skyfield with DE421. */
static void the_seasons_are_the_same_from_anywhere(void **state) {
    static const char *const sites[] = {"", "'site': '-78,166',"};
    for (int i = 0; i < ES_COUNT(sites); i++) {
        const cJSON *list = events("{%s 'kind': 'seasons', 'date': '2025'}", sites[i]);
        assert_int_equal(cJSON_GetArraySize(list), 4);
        expect_time(of_type(list, "march_equinox"), "peak", "2025-03-20T09:01:29Z", 2);
        expect_time(of_type(list, "december_solstice"), "peak", "2025-12-21T15:03:05Z", 2);
    }
    assert_int_equal(cJSON_GetArraySize(events("{'kind': 'season', 'from': '2025-03-20T09:01Z', 'days': 1}")),
                     1);
    assert_null(events("{'kind': 'season', 'from': '2025-03-20T09:02Z', 'days': 90}")->child);
}

/* The closest full Moon since 1948, and the US Naval Observatory's perihelion. */
static void apsides_have_their_distances(void **state) {
    const cJSON *perigee = of_type(events("{'kind': 'apsis', 'date': '2016-11'}"), "perigee");
    expect_time(perigee, "peak", "2016-11-14T11:22Z", 120);
    expect_near(json_number(perigee, "distance_km"), 356509, 2);
    const cJSON *list = events("{'kind': 'apsis', 'object': 'Sun', 'date': '2026', 'site': '60,10'}");
    assert_int_equal(cJSON_GetArraySize(list), 2);
    expect_time(of_type(list, "perihelion"), "peak", "2026-01-03T17:16Z", 120);
    expect_question_refused(es_ask_events, "{'kind': 'apsis', 'object': 'Vega'}", "circles the Sun");
}

/* Contacts from Astronomy Engine's moons. Io comes out of the shadow while it is behind the globe. */
static void io_is_eclipsed_and_then_hidden(void **state) {
    const cJSON *list = events("{'kind': 'satellite_event', 'object': 'Io', 'date': '2016-01-01'}");
    const cJSON *eclipse = of_type(list, "eclipse"), *occultation = of_type(list, "occultation");
    assert_int_equal(cJSON_GetArraySize(list), 2);
    expect_time(contact(eclipse, 0), "utc", "2016-01-01T15:38:57Z", 40);
    expect_time(contact(eclipse, 1), "utc", "2016-01-01T17:55:54Z", 40);
    expect_time(contact(occultation, 0), "utc", "2016-01-01T16:50:22Z", 40);
    assert_true(seconds_from("2016-01-01T19:06:07Z", occultation, "best") > 0);
    expect_between(off_centre(json_text(eclipse, "link"), "Io"), 0, 1);
    expect_between(off_centre(json_text(eclipse, "link"), "Jupiter"), 0, 1);
}

/* Hubble photographed them on 24 January 2015 at 06:28 to 07:10 UTC. */
static void three_shadows_are_on_jupiter_at_once(void **state) {
    int shadows = 0;
    const cJSON *list = events("{'kind': 'satellite_event', 'date': '2015-01-24'}");
    for (const cJSON *event = list->child; event; event = event->next)
        shadows += strcmp(json_text(event, "type"), "shadow") == 0 &&
                   seconds_from("2015-01-24T06:40Z", contact(event, 0), "utc") < 0 &&
                   seconds_from("2015-01-24T06:40Z", contact(event, 1), "utc") > 0;
    assert_int_equal(shadows, 3);
}

/* System II turns 36.26 degrees an hour. */
static void the_red_spot_transits_at_its_longitude(void **state) {
    const cJSON *transit = events("{'kind': 'red_spot', 'date': '2019-06-10'}")->child;
    expect_time(transit, "peak", "2019-06-10T05:44:45Z", 60);
    assert_string_equal(json_text(transit, "type"), "measured");
    transit = events("{'kind': 'red_spot', 'date': '2019-06-10', 'red_spot': 347.9}")->child;
    expect_time(transit, "peak", "2019-06-10T06:44:45Z", 60);
    assert_string_equal(json_text(events("{'kind': 'red_spot', 'date': '2040-01-01'}")->child, "type"),
                        "projected");
}

/* Across a disc with north up, as a share of its radius: the reddest part of the Spot's own latitudes. */
static double spot_across(const char *utc, const char *more) {
    enum { SIDE = 96 };
    test_picture picture = take_picture("--at Jupiter --phase 0 --fill 1 --fov 1 --size %dx%d "
                                        "--time %s %s",
                                        SIDE, SIDE, utc, more);
    int reddest = 0;
    double most = 0;
    for (int x = SIDE / 8; x < SIDE - SIDE / 8; x++) {
        double redness = 0;
        for (int near = -2; near <= 2; near++) {
            const es_rgb colour = picture_pixel(&picture, x + near, SIDE / 2 + 19);
            redness += colour.r / colour.b;
        }
        if (redness > most) most = redness, reddest = x;
    }
    release_picture(&picture);
    return (reddest + 0.5) / (SIDE / 2.0) - 1;
}

/* At opposition the Sun's view is the Earth's, and 35.6 minutes earlier by the light's time. */
static void the_red_spot_is_drawn_where_it_transits(void **state) {
    expect_near(spot_across("2019-06-10T05:09Z", ""), 0, 0.08);
    expect_near(spot_across("2019-06-10T05:09Z", "--red_spot 341.6"), -0.46, 0.1);
}

/* Meeus, Astronomical Algorithms, examples 48.a and 53.a. */
static void the_moon_has_its_libration_and_its_lit_limb(void **state) {
    const cJSON *moon = answer_to(es_ask_where, "{'object': 'Moon', 'time': 'JD 2448724.5 TT'}");
    expect_near(json_number(moon, "libration_lon_deg"), -1.23, 0.03);
    expect_near(json_number(moon, "libration_lat_deg"), 4.20, 0.03);
    expect_near(json_number(moon, "pole_angle_deg"), 15.08, 0.03);
    expect_near(json_number(moon, "bright_limb_deg"), 285.0 - 360, 0.1);
    expect_null(moon, "tilt_deg");
}

/* The sine rule in the triangle of the pole, the zenith and the Moon. */
static void the_parallactic_angle_tilts_a_crescent(void **state) {
    const cJSON *moon =
        answer_to(es_ask_where, "{'object': 'Moon', 'site': '51.5,0', 'time': '2000-03-09T19:30Z'}");
    const double degree = M_PI / 180, angle = json_number(moon, "parallactic_angle_deg");
    expect_near(sin(angle * degree),
                -sin(json_number(moon, "az_deg") * degree) * cos(51.5 * degree) /
                    cos(json_number(moon, "dec_icrs_deg") * degree),
                1e-4);
    expect_near(json_number(moon, "tilt_deg"), json_number(moon, "bright_limb_deg") - angle, 0.01);
    expect_between(json_number(moon, "tilt_deg"), -175, -135); /* a spring crescent, lit from below right */
}

/* Two tablets record it as total. Stephenson, Morrison and Hohenkerk's curve rests on it. */
static void babylon_has_totality_in_136_bc(void **state) {
    assert_string_equal(
        json_text(events("{'site': '32.54,44.42', 'date': '136-04-15 BC', 'kind': 'eclipse'}")->child,
                  "type"),
        "total");
}

/* NASA's catalogue. */
static void an_eclipse_is_hybrid_only_as_a_whole(void **state) {
    const cJSON *eclipse = events("{'date': '2023-04-20'}")->child;
    assert_string_equal(json_text(eclipse, "type"), "hybrid");
    expect_contains(json_text(eclipse, "summary"), "total for 1 min 16 s");
    eclipse = events("{'date': '2023-04-20', 'site': '-9.6,125.8', 'kind': 'eclipse'}")->child;
    assert_string_equal(json_text(eclipse, "type"), "total");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_seasons_are_the_same_from_anywhere),
                                       cmocka_unit_test(apsides_have_their_distances),
                                       cmocka_unit_test(io_is_eclipsed_and_then_hidden),
                                       cmocka_unit_test(three_shadows_are_on_jupiter_at_once),
                                       cmocka_unit_test(the_red_spot_transits_at_its_longitude),
                                       cmocka_unit_test(the_red_spot_is_drawn_where_it_transits),
                                       cmocka_unit_test(the_moon_has_its_libration_and_its_lit_limb),
                                       cmocka_unit_test(the_parallactic_angle_tilts_a_crescent),
                                       cmocka_unit_test(babylon_has_totality_in_136_bc),
                                       cmocka_unit_test(an_eclipse_is_hybrid_only_as_a_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
