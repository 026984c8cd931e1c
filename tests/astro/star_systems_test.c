/* Pairs, variable stars and discovered planets, against published figures. */
#include <string.h>

#include "astro/address.h"
#include "astro/body_class.h"
#include "astro/motion/orbit.h"
#include "astro/stars/star_tables.h"
#include "astro/stars/stars.h"
#include "earthshine/atlas.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/json.h"
#include "support/planning.h"
#include "support/program.h"

static const es_seed OLD = {0, 1}, NEW = {0, 2};
static es_system opened;

static es_object named(es_seed seed, const char *name) {
    es_object object;
    expect_ok(es_resolve_seeded(test_world(), seed, name, &object, &error));
    return object;
}

static const es_body *body_named(es_seed seed, const char *name) {
    const es_object object = named(seed, name);
    expect_ok(es_system_open_seeded(test_world(), seed, object.system, &opened, &error));
    return es_system_body(&opened, object.body);
}

static const cJSON *where(const char *name, const char *time) {
    return answer_to(es_ask_where, "{'object': '%s', 'time': '%s'}", name, time);
}

static const cJSON *record_of(const char *name) {
    char *text = NULL;
    expect_ok(es_ask_record(test_world(), name, "2025-01-01", NULL, &text, &error));
    const cJSON *record = parsed(text);
    es_answer_free(text);
    return record;
}

static const cJSON *row_of(const cJSON *record, const char *key) {
    for (const cJSON *group = json_at(record, "groups")->child; group; group = group->next)
        if (listed(json_at(group, "rows"), "key", key)) return listed(json_at(group, "rows"), "key", key);
    fail_msg("there is no row %s", key);
    return NULL;
}

/* Ephemerides of the Sixth Catalog's orbits. */
static void pairs_have_their_separation_and_angle(void **state) {
    (void)state;
    static const struct {
        const char *first, *second, *time;
        double arcsec, angle_deg;
    } cases[] = {{"Sirius A", "Sirius B", "2000-01-01", 4.597, 149.93},
                 {"Sirius A", "Sirius B", "2020-01-01", 11.150, 68.63},
                 {"Alpha Centauri A", "Toliman", "2026-01-01", 9.328, 11.64},
                 {"Castor A", "Castor B", "1985-01-01", 2.604, 85.52},
                 {"Porrima A", "Porrima B", "2012-01-01", 1.777, 14.45}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        const cJSON *star = where(cases[i].first, cases[i].time);
        const double ra = json_number(star, "ra_icrs_deg"), dec = json_number(star, "dec_icrs_deg");
        star = where(cases[i].second, cases[i].time);
        const double east = (json_number(star, "ra_icrs_deg") - ra) * cos(dec * ES_DEGREE),
                     north = json_number(star, "dec_icrs_deg") - dec;
        expect_near(3600 * hypot(east, north), cases[i].arcsec, 0.06);
        expect_near(remainder(atan2(east, north) / ES_DEGREE - cases[i].angle_deg, 360), 0, 1);
    }
}

/* Alpha Centauri's stars come within 11.2 au of each other in 2035, and part to 35.6 au. Planets are stable
 * within 3 au of either (Wiegert and Holman 1997). */
static void a_pair_is_one_system_with_worlds_in_stable_orbits(void **state) {
    (void)state;
    assert_int_equal(named(NEW, "Toliman").system, named(NEW, "Rigil Kentaurus").system);
    const es_orbit orbit = body_named(NEW, "Toliman")->orbit;
    assert_int_equal(opened.light_count, 2);
    const double years[] = {35.5, 75.4}, au[] = {11.2, 35.6};
    for (int i = 0; i < ES_COUNT(years); i++) {
        const es_instant at = es_instant_of_jd(ES_J2000_JD, 365.25 * years[i]);
        expect_close(es_length(es_orbit_state(&orbit, at).position_m) / ES_AU_M, au[i], 0.03);
    }
    assert_true(opened.body_count > opened.light_count);
    for (int index = opened.light_count; index < opened.body_count; index++)
        expect_between(es_semi_major_axis(es_system_body(&opened, index)) / ES_AU_M, 0, 3);
}

typedef struct sought {
    es_system_id id;
    int count;
    es_seen_star star;
} sought;

static void seek(void *user, const es_seen_star *stars, int count) {
    sought *one = user;
    for (int i = 0; i < count; i++)
        if (stars[i].id == one->id) one->count++, one->star = stars[i];
}

/* As a picture gets it, which must be once. */
static es_seen_star drawn(const char *name, double jd) {
    sought one = {.id = named(OLD, name).system};
    expect_ok(es_system_open(test_world(), ES_SOL, &opened, &error));
    const es_star_query query = {.eye = {.system = &opened, .at = es_instant_of_jd(jd, 0)},
                                 .axis = {0, 0, 1},
                                 .half_angle = ES_PI,
                                 .faintest_vmag = 9,
                                 .visit = seek,
                                 .user = &one};
    expect_ok(es_stars_visit(&query, NULL, &error));
    assert_int_equal(one.count, 1);
    return one.star;
}

static double drawn_vmag(const char *name, double jd) {
    return es_vmag_of_lux(es_luminance(drawn(name, jd).lux));
}

/* Ranges and epochs are the General Catalogue's, but Algol's minimum is in line with those seen in 2012-2025.
 */
static void the_drawn_sky_changes_too(void **state) {
    (void)state;
    const double algol_jd = 2460313.677, cepheid_jd = 2455479.905 + 900 * 5.366208, year_2020_jd = 2458849.5;
    expect_near(drawn_vmag("Algol", algol_jd), 3.39, 0.1);
    expect_near(drawn_vmag("Algol", algol_jd + 0.3), 2.12, 0.05);
    expect_near(drawn_vmag("Delta Cephei", cepheid_jd), 3.48, 0.05);
    expect_near(drawn_vmag("Delta Cephei", cepheid_jd + 0.75 * 5.366208), 4.37, 0.05);
    expect_near(es_angle(drawn("Sirius", year_2020_jd).direction, drawn("Sirius B", year_2020_jd).direction) /
                    ES_ARCSEC,
                11.15, 0.06);
}

/* Mira was at its brightest in mid June 2023 and is usually near 3.5 then, and near 9 at its faintest. */
static void answers_have_a_variables_light_at_that_time(void **state) {
    (void)state;
    expect_near(json_number(where("Algol", "2024-01-04T04:15Z"), "vmag"), 3.39, 0.1);
    expect_near(json_number(where("Algol", "2024-01-04T12:00Z"), "vmag"), 2.12, 0.05);
    expect_near(json_number(where("Mira", "2023-06-15"), "vmag"), 3.5, 0.7);
    expect_near(json_number(where("Mira", "2024-01-10"), "vmag"), 9, 0.7);
    expect_close(json_number(row_of(record_of("Mira"), "variable_period"), "value") / ES_DAY_S, 332, 0.01);
}

static void minima_are_listed(void **state) {
    (void)state;
    const cJSON *list = answer_to(es_ask_events, "{'kind': 'minimum', 'object': 'Algol', 'date': '2024-01'}");
    assert_int_equal(cJSON_GetArraySize(list), 11); /* every 2.867 days */
    expect_time(json_at(list, "1"), "peak", "2024-01-04T04:15Z", 15 * 60);
    assert_string_equal(json_text(list->child, "object"), "Algol");
    expect_question_refused(es_ask_events, "{'kind': 'minimum', 'object': 'Vega'}", "vary");
}

/* Periods from the Open Exoplanet Catalogue. */
static void discovered_planets_have_their_periods(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double days;
    } cases[] = {{"TRAPPIST-1 e", 6.0996}, {"trappist-1b", 1.51087}, {"Proxima b", 11.184},
                 {"51 Peg b", 4.231},      {"Dimidium", 4.231},      {"55 Cancri e", 0.73655},
                 {"Kepler-22 b", 289.86}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        const cJSON *record = record_of(cases[i].name), *period = row_of(record, "period");
        assert_true(cJSON_IsFalse(json_at(record, "projected")) &&
                    cJSON_IsTrue(json_at(record, "discovered")));
        expect_close(json_number(period, "value") / ES_DAY_S, cases[i].days, 0.003);
        assert_string_equal(json_text(period, "basis"), "measured");
    }
}

/* Agol et al. (2021): seven rocky planets, of which e has 0.92 of the Earth's radius. Proxima b does not
 * transit. */
static void only_what_was_measured_is_marked_so(void **state) {
    (void)state;
    expect_close(es_mean_radius(body_named(NEW, "TRAPPIST-1 e")) / ES_EARTH_RADIUS_M, 0.92, 0.03);
    assert_int_equal(opened.body_count, 1 + 7);
    for (int index = 1; index < opened.body_count; index++)
        assert_int_not_equal(es_system_body(&opened, index)->surface, ES_SURFACE_GAS);
    assert_string_equal(json_text(row_of(record_of("TRAPPIST-1 e"), "mean_radius"), "basis"), "measured");
    assert_string_equal(json_text(row_of(record_of("TRAPPIST-1 e"), "rotation_period"), "basis"),
                        "projected");
    assert_string_equal(json_text(row_of(record_of("Proxima b"), "mean_radius"), "basis"), "projected");
}

static void a_numeral_counts_outward_and_the_first_generator_keeps_its_own(void **state) {
    (void)state;
    assert_true(es_same_object(named(NEW, "TRAPPIST-1 IV"), named(NEW, "TRAPPIST-1 e")));
    assert_true(es_same_object(named(NEW, "55 Cancri I"), named(NEW, "55 Cancri e")));
    assert_true(es_is_invented(body_named(OLD, "TRAPPIST-1 I")));
    assert_int_not_equal(named(OLD, "Toliman").system, named(OLD, "Rigil Kentaurus").system);
}

/* Every host opens, and every planet's address leads back to it. */
static void every_discovered_planet_is_sound(void **state) {
    (void)state;
    es_table hosts;
    expect_ok(es_exoplanets_read(test_pack(), &hosts, &error));
    assert_in_range(hosts.group_count, 4000, 4891);
    for (uint32_t row = 0; row < hosts.row_count; row++) {
        const es_planet_host *host = (const es_planet_host *)hosts.rows + row;
        expect_ok(es_system_open_seeded(test_world(), NEW, host->id, &opened, &error));
        for (int index = opened.light_count; index < opened.body_count; index++) {
            const es_body *body = es_system_body(&opened, index);
            char address[ES_ADDRESS_TEXT];
            expect_between(es_orbit_period(&body->orbit), 600, 1e17);
            expect_between(es_mean_radius(body), body->discovery ? 1e5 : 100, 1e9);
            expect_between(body->absolute_vmag, -40, 30);
            if (row % 16) continue;
            assert_true(es_same_object(named(NEW, es_address_format(&opened, index, address)),
                                       es_system_object(&opened, index)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_have_their_separation_and_angle),
        cmocka_unit_test(a_pair_is_one_system_with_worlds_in_stable_orbits),
        cmocka_unit_test(the_drawn_sky_changes_too),
        cmocka_unit_test(answers_have_a_variables_light_at_that_time),
        cmocka_unit_test(minima_are_listed),
        cmocka_unit_test(discovered_planets_have_their_periods),
        cmocka_unit_test(only_what_was_measured_is_marked_so),
        cmocka_unit_test(a_numeral_counts_outward_and_the_first_generator_keeps_its_own),
        cmocka_unit_test(every_discovered_planet_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
