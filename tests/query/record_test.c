/* Records, and the constellations that they name. Figures are those of NASA's planetary fact sheets and of
 * the Hipparcos catalogue, as commonly published. */
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/constellations.h"
#include "astro/catalogue/id.h"
#include "base/json.h"
#include "query/json/json.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

static cJSON *record;

static int forget(void **state) {
    (void)state;
    cJSON_Delete(record);
    return 0;
}

/* As a caller would parse it. */
static void read_object(es_object object) {
    cJSON *made = NULL;
    expect_ok(es_record_json(test_world(), es_world_seed(test_world()), object, (es_instant){ES_J2000_JD, 0},
                             &made, &error));
    char *text = es_json_finish(made, false);
    cJSON_Delete(record);
    record = cJSON_Parse(text);
    cJSON_free(text);
}

static es_object read_named(const char *name) {
    es_object object;
    expect_ok(es_resolve(test_world(), name, &object, &error));
    read_object(object);
    return object;
}

static const cJSON *row_of(const char *key) {
    for (const cJSON *group = cJSON_GetObjectItem(record, "groups")->child; group; group = group->next)
        for (const cJSON *row = cJSON_GetObjectItem(group, "rows")->child; row; row = row->next)
            if (!strcmp(json_text(row, "key"), key)) return row;
    fail_msg("%s has no row %s", json_text(record, "name"), key);
    return NULL;
}

static void figures_agree_with_published_ones(void **state) {
    (void)state;
    static const struct {
        const char *name, *key;
        double value, share;
    } cases[] = {{"Jupiter", "mean_radius", 69911, 1e-4},
                 {"Jupiter", "mass", 1.89813e27, 1e-4},
                 {"Jupiter", "density", 1326, 1e-3},
                 {"Jupiter", "axial_tilt", 3.13, 0.01},
                 {"Saturn", "flattening", 0.09796, 1e-3},
                 {"Uranus", "axial_tilt", 97.77, 1e-3},
                 {"Venus", "solar_day", 2802 * 3600.0, 1e-3},
                 {"Venus", "axial_tilt", 177.36, 1e-3},
                 {"Mercury", "solar_day", 4222.6 * 3600, 1e-3},
                 {"Mars", "solar_day", 88775.2, 1e-5},
                 {"Mars", "escape_speed", 5.03, 2e-3},
                 {"Mars", "inclination", 1.85, 1e-2},
                 {"Mars", "pole_dec", 52.887, 1e-3},
                 {"Moon", "solar_day", 29.5306 * 86400, 1e-4},
                 {"Moon", "gravity", 1.62, 5e-3},
                 {"Moon", "inclination", 5.145, 1e-2},
                 {"Triton", "inclination", 157.3, 1e-2},
                 {"Sun", "apparent_diameter", 1951, 1e-3},
                 {"Sirius", "apparent_magnitude", -1.44, 0.02},
                 {"Sirius", "parallax", 379.21, 1e-4},
                 {"Sirius", "radius", 1.71, 0.1},
                 {"Barnard's Star", "proper_motion", 10358, 5e-3},
                 {"Arcturus", "proper_motion_east", -1093.4, 1e-3},
                 {"Arcturus", "radius", 25.4, 0.15},
                 {"Orion's Belt", "ra", 84.1, 2e-3},
                 {"Orion's Belt", "apparent_diameter", 2.73 * 3600, 0.02},
                 {"Vega", "ra", 279.23473, 1e-6}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        read_named(cases[i].name);
        expect_near_at(json_number(row_of(cases[i].key), "value"), cases[i].value, 0, cases[i].share,
                       cases[i].key, cases[i].name, i);
    }
}

static void text_is_in_handy_units(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"Jupiter", "mean_radius", "69,911 km"},
                                           {"Jupiter", "mass", "1.898 × 10²⁷ kg (318 Earths)"},
                                           {"Jupiter", "period", "11.862 years"},
                                           {"Jupiter", "semi_major_axis", "5.203 au"},
                                           {"Moon", "pressure", "none"},
                                           {"Vega", "dec", "+38° 47′ 01″"},
                                           {"Sirius", "proper_motion_north", "-1,223 mas/yr"},
                                           {"Polaris", "constellation", "Ursa Minor"},
                                           {"M42", "constellation", "Orion"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        read_named(cases[i][0]);
        assert_string_equal(json_text(row_of(cases[i][1]), "text"), cases[i][2]);
    }
}

static void check_rows(void) {
    static const char *const backstage[] = {"generat", "seed",     "program",   "software", "code",
                                            "random",  "procedur", "implement", "simulat",  "database",
                                            "file",    "table",    "engine",    "null"};
    const bool projected = cJSON_IsTrue(cJSON_GetObjectItem(record, "projected"));
    int gaps = 0;
    for (const cJSON *group = cJSON_GetObjectItem(record, "groups")->child; group; group = group->next)
        for (const cJSON *row = cJSON_GetObjectItem(group, "rows")->child; row; row = row->next) {
            const cJSON *value = cJSON_GetObjectItem(row, "value");
            gaps += !value;
            for (int i = 0; !value && i < ES_COUNT(backstage); i++)
                assert_null(strcasestr(json_text(row, "reason"), backstage[i]));
            if (cJSON_IsNull(value))
                fail_msg("%s's %s is not finite", json_text(record, "name"), json_text(row, "key"));
            if (value && projected) assert_string_equal(json_text(row, "basis"), "projected");
        }
    expect_near(json_number(record, "no_data"), gaps, 0);
    assert_int_equal(strstr(json_text(record, "summary"), "projected") != NULL, projected);
}

static void every_gap_is_counted_and_explained_in_the_universes_voice(void **state) {
    (void)state;
    static const char *const stars[] = {"Sun", "Altair", "Sirius B", "Deneb", "HIP 3", "HIP 26220"};
    static es_system system;
    for (int i = 0; i < ES_COUNT(stars); i++) {
        expect_ok(es_system_open(test_world(), read_named(stars[i]).system, &system, &error));
        for (int body = 0; body < system.body_count; body++)
            read_object(es_object_of(system.id, body)), check_rows();
    }
    read_named("galactic centre"), check_rows();
    read_named("Altair I");
    expect_contains(json_text(row_of("magnetic_field"), "reason"), "magnetometer");
    read_named("NEOWISE");
    assert_false(cJSON_HasObjectItem(row_of("mass"), "value"));
}

/* The poles, the equinox, the galactic centre and pole, Alpheratz, Elnath and the Eagle Nebula. */
static void a_direction_is_in_its_constellation(void **state) {
    (void)state;
    static const struct {
        double ra_deg, dec_deg;
        const char *abbreviation;
    } cases[] = {
        {0, 90, "UMi"},           {0, -90, "Oct"},        {0, 0, "Psc"},           {266.417, -29.008, "Sgr"},
        {192.859, 27.128, "Com"}, {2.097, 29.090, "And"}, {81.573, 28.607, "Tau"}, {274.7, -13.8, "Ser"},
        {359.99, -30, "Scl"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        const es_constellation *found = NULL;
        expect_ok(es_constellation_at(test_pack(),
                                      es_direction(cases[i].ra_deg * ES_DEGREE, cases[i].dec_deg * ES_DEGREE),
                                      &found, &error));
        assert_string_equal(found->abbreviation, cases[i].abbreviation);
    }
}

static void figures_lie_in_their_constellations_and_borders_between_two(void **state) {
    (void)state;
    es_figures all;
    const es_constellation *one = NULL, *other = NULL;
    expect_ok(es_figures_read(test_pack(), &all, &error));
    assert_int_equal(all.count, ES_CONSTELLATIONS + 1);
    for (const es_figure *figure = all.figures; figure < all.figures + all.count; figure++) {
        uint32_t inside = 0;
        for (uint32_t line = figure->first; line < figure->first + figure->count; line++) {
            expect_ok(es_constellation_at(test_pack(), all.lines[line].to.position_m, &one, &error));
            inside += one == &es_constellations[figure->constellation];
        }
        expect_between((double)inside / figure->count, 0.6, 1);
    }
    const es_border *borders = NULL;
    int count = 0, between = 0;
    expect_ok(es_borders_read(test_pack(), &borders, &count, &error));
    for (const es_border *border = borders; border < borders + count; border++) {
        const es_vec3 from = {border->from[0], border->from[1], border->from[2]},
                      to = {border->to[0], border->to[1], border->to[2]};
        const es_vec3 middle = es_unit(es_add(from, to)), across = es_unit(es_cross(from, to));
        expect_ok(
            es_constellation_at(test_pack(), es_add_scaled(middle, across, 30 * ES_ARCSEC), &one, &error));
        expect_ok(
            es_constellation_at(test_pack(), es_add_scaled(middle, across, -30 * ES_ARCSEC), &other, &error));
        between += one != other;
    }
    expect_between((double)between / count, 0.99, 1);
}

static void the_command_prints_gaps_and_suggests_names(void **state) {
    (void)state;
    expect_contains(run_program("info Sirius --time 2025-01-01").out, "no data. ");
    expect_refused("Europa", "info Eruopa");
}

static void the_plain_tour_reads_from_the_records(void **state) {
    (void)state;
    static es_system system;
    cJSON *stops = NULL;
    expect_ok(es_system_open(test_world(), ES_SOL, &system, &error));
    expect_ok(es_tour_json(&system, (es_instant){ES_J2000_JD, 0}, &stops, &error));
    expect_contains(
        json_text(cJSON_GetArrayItem(stops, 6), "words"),
        "Jupiter, a gas giant of the Sun. It is 11 times as wide as the Earth. Its year lasts 12 years");
    expect_contains(json_text(cJSON_GetArrayItem(stops, 9), "words"), "Seas of methane");
    cJSON_Delete(stops);
    for (uint64_t hip = 1; hip < 60; hip++) {
        if (es_system_open(test_world(), es_id_of(ES_ID_HIPPARCOS, hip), &system, NULL) != ES_OK) continue;
        expect_ok(es_tour_json(&system, (es_instant){ES_J2000_JD, 0}, &stops, &error));
        for (const cJSON *stop = stops->child; stop; stop = stop->next) {
            expect_contains(json_text(stop, "words"), "projected");
            assert_true(!strstr(json_text(stop, "words"), "nan ") && !strstr(json_text(stop, "words"), "e+"));
        }
        cJSON_Delete(stops);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_agree_with_published_ones),
        cmocka_unit_test(text_is_in_handy_units),
        cmocka_unit_test(every_gap_is_counted_and_explained_in_the_universes_voice),
        cmocka_unit_test(a_direction_is_in_its_constellation),
        cmocka_unit_test(figures_lie_in_their_constellations_and_borders_between_two),
        cmocka_unit_test(the_plain_tour_reads_from_the_records),
        cmocka_unit_test(the_command_prints_gaps_and_suggests_names),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
