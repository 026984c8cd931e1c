/* The elements are the Minor Planet Center's for C/2023 A3 and for Ceres. Ceres goes under another name, so
 * that the pack's own ephemeris of it can be the judge. */
#include "support/data.h"
#include "support/expect.h"
#include "support/planning.h"
#include "support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "text/orbit_choice.h"

#define COMET                                                                                                \
    "CK23A030  2024 09 27.7405  0.391423  1.000093  308.4925   21.5596  139.1109  20240702   8.0  3.2  "     \
    "C/2023 A3 (Tsuchinshan-ATLAS)                            MPEC 2024-MB8"
#define ASTEROID_TO(name)                                                                                    \
    "00001    3.34  0.15 K2555 188.70269   73.27343   80.25221   10.58780  0.0794013  0.21424651   "         \
    "2.7660512  0 E2024-V47  7330 125 1801-2024 0.80 M-v 30k MPCLINUX   4000" name "20241101"
#define ASTEROID ASTEROID_TO("  (99999) Twin               ")

static const double comet_nearest_unix_s = 1728745200, ceres_epoch_unix_s = 1746403200;

static es_status load(const char *text, const char *mentions, es_world **world, es_error *error) {
    ES_TRY(es_world_open(test_host(), world, error));
    return orbit_choice_load(*world, scratch_file("orbits.txt", text), mentions, (es_instant){2460596, 0},
                             error);
}

static es_position position_with(const char *text, const char *name, double unix_s) {
    es_world *world;
    es_position position = {.size = sizeof position};
    expect_ok(load(text, "", &world, &error));
    expect_ok(es_where(world, name, (es_location){0, 0, 0}, unix_s, &position, &error));
    es_world_close(world);
    return position;
}

/* It passed 0.472 au from the Earth on 12 October 2024, and 0.556 au from the Sun. */
static void a_comet_is_read_from_each_format(void **state) {
    static const char *const files[] = {
        "    " COMET "\n", COMET, "\xef\xbb\xbfMy comets\r\n\r\n    " COMET "\r\n\r\n",
        "full_name,e,q,i,om,w,tp,M1,K1\n\"     C/2023 A3 "
        "(Tsuchinshan-ATLAS)\",1.000093,.391423,139.1109,21.5596,308.4925,2460581.2405,8,8\n",
        "Small bodies\nPREFIX;PDES;NAME;E;Q;I;OM;W;TP;m1;k1\nC;2023 "
        "A3;Tsuchinshan-ATLAS;1,000093;0,391423;139,1109;21,5596;308,4925;2460581,2405;8;8\n"};
    const es_position first = position_with(files[0], "C/2023 A3", comet_nearest_unix_s);
    expect_near(first.distance_km * 1e3 / ES_AU_M, 0.472, 0.001);
    expect_near(first.vmag, 8 + 5 * log10(0.472) + 2.5 * 3.2 * log10(0.56), 0.08);
    for (int i = 1; i < ES_COUNT(files); i++) {
        const es_position same = position_with(files[i], "tsuchinshan atlas", comet_nearest_unix_s);
        expect_near(same.ra_icrs_deg, first.ra_icrs_deg, 1e-6);
        expect_near(same.vmag, first.vmag, 1e-6);
    }
}

static void an_asteroid_is_read_from_each_format(void **state) {
    static const char *const files[][2] = {
        {"MINOR PLANET CENTER ORBIT DATABASE (MPCORB)\n\nDes'n     H     G   Epoch     M        "
         "Peri.\n------------\n" ASTEROID "\n",
         "Twin"},
        {ASTEROID_TO("          2099 YR4           ") "\n    " COMET "\n", "2099 YR4"},
        {"full_name,a,e,i,om,w,ma,epoch,H,G\n 99999 Twin (2099 "
         "AA),2.7660512,.0794013,10.5878,80.25221,73.27343,188.70269,2460800.5,3.34,.15\n",
         "99999"},
        {"full_name,a,e,i,om,w,ma,epoch_mjd,H\n  (2099 "
         "YR4),2.7660512,.0794013,10.5878,80.25221,73.27343,188.70269,60800,3.34\n",
         "b:2099YR4"}};
    for (int i = 0; i < ES_COUNT(files); i++) {
        const es_position twin = position_with(files[i][0], files[i][1], ceres_epoch_unix_s),
                          ceres = position_with(COMET, "Ceres", ceres_epoch_unix_s);
        expect_between(
            3600 * hypot(twin.ra_icrs_deg - ceres.ra_icrs_deg, twin.dec_icrs_deg - ceres.dec_icrs_deg), 0, 2);
        expect_near(twin.vmag, ceres.vmag, 0.15);
    }
}

static void a_known_body_takes_the_new_orbit(void **state) {
    static const char moved[] =
        "full_name,e,q,i,om,w,tp\n1P/Halley,1.000093,.391423,139.1109,21.5596,308.4925,2460581.2405\n";
    expect_near(position_with(moved, "Halley", comet_nearest_unix_s).distance_km * 1e3 / ES_AU_M, 0.472,
                0.001);
}

static void a_bad_line_is_reported_and_changes_nothing(void **state) {
    static const char *const cases[][2] = {
        {COMET "\n\nCK24G030  2025 01 13.4265  0.09x502  1.000012  108.1232  220.3292  116.8529\n",
         "line 3: columns 31 to 39"},
        {COMET "\nCK24G030  2025 01 13.4265  0.093502  1.000012  108.1232  220.3292  116.8",
         "line 2: columns 72 to 79"},
        {COMET "\nthe end\n", "line 2: it is not laid out"},
        {"00001 3.34 0.15 K2555 188.70269 73.27343 80.25221 10.58780 0.0794013\n" COMET,
         "line 1: it is not laid out"},
        {"full_name,e,q,i,om,w,tp\nA,0.1,1,1,1,1,2460000\nB,-0.1,1,1,1,1,2460000\n",
         "line 3: the eccentricity"},
        {"full_name,e,q,i,om,w\nA,0.1,1,1,1,1\n", "tp or both ma and epoch"},
        {"e,q,i,om,w,tp\n0.1,1,1,1,1,2460000\n", "needs a name"},
        {"", "no orbit"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_world *world = NULL;
        es_error error;
        assert_int_equal(load(cases[i][0], "", &world, &error), ES_BAD_INPUT);
        expect_contains(error.message, cases[i][1]);
        es_object object;
        assert_int_equal(es_resolve(world, "C/2023 A3", &object, NULL), ES_BAD_INPUT);
        es_world_close(world);
    }
}

static void a_long_file_gives_what_is_named_and_then_the_brightest(void **state) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs("full_name,e,q,i,om,w,tp,H\n", out);
    for (int i = 0; i < 2000; i++)
        fprintf(out, "%d Rock,0.1,2,5,10,20,2460000,%d\n", 700000 + i, i == 1500 ? 5 : i == 1800 ? 25 : 15);
    fclose(out);
    const char *path = scratch_file("rocks.csv", text);
    free(text);
    assert_string_equal(json_text(ask_program("where 701800 --orbits-file %s", path), "address"),
                        "g:milky-way/s:SOL/b:MP701800");
    const program_run run =
        run_program("where --batch %s --orbits-file %s",
                    scratch_file("rows.csv", "utc,body,center\n2025,701500,Sun\n2025,701800,Sun\n"), path);
    expect_contains(run.err, "has 2000 orbits");
    expect_contains(run.err, "line 3: body");
    assert_null(strstr(run.err, "line 2"));
}

static void a_comets_name_survives_a_link(void **state) {
    const char *path = scratch_file("comet.txt", COMET);
    char *link = strdup(
        run_program("link --at 'C/2023 A3 (Tsuchinshan-ATLAS)' --time 2024-10-12 --orbits-file %s", path)
            .out);
    link[strcspn(link, "\n")] = '\0';
    expect_contains(link, "b:C2023A3");
    assert_memory_equal(run_program("link --picture '%s' --orbits-file %s", link, path).out, link,
                        strlen(link));
    free(link);
    expect_contains(run_program("link --picture '?at=C%%2F2020%%20F3%%20(NEOWISE)'").out, "b:C2020F3");
}

static void a_host_adds_a_body_and_the_hash_shows_it(void **state) {
    es_minor_body body = {.size = sizeof body,
                          .name = "Probe",
                          .perihelion_jd = 2460000,
                          .perihelion_au = 1.5,
                          .magnitude = NAN,
                          .slope = NAN};
    es_world *world;
    es_object object;
    expect_ok(es_world_open(test_host(), &world, &error));
    const uint64_t before = es_world_hash(world);
    expect_ok(es_world_add_minor_body(world, &body, &error));
    expect_ok(es_resolve(world, "probe", &object, &error));
    assert_int_not_equal(es_world_hash(world), before);
    body.perihelion_au = NAN;
    assert_int_equal(es_world_add_minor_body(world, &body, NULL), ES_BAD_INPUT);
    es_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comet_is_read_from_each_format),
        cmocka_unit_test(an_asteroid_is_read_from_each_format),
        cmocka_unit_test(a_known_body_takes_the_new_orbit),
        cmocka_unit_test(a_bad_line_is_reported_and_changes_nothing),
        cmocka_unit_test(a_long_file_gives_what_is_named_and_then_the_brightest),
        cmocka_unit_test(a_comets_name_survives_a_link),
        cmocka_unit_test(a_host_adds_a_body_and_the_hash_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
