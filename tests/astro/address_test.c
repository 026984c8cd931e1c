#include "support/data.h"
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/names.h"
#include "astro/catalogue/tiers.h"
#include "astro/stars/star_tables.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/random.h"
#include "base/text/fold.h"

static void expect_resolves(const char *text, const char *wanted) {
    es_object object;
    char address[ES_ADDRESS_TEXT];
    es_error why = {0};
    if (es_resolve(test_world(), text, &object, &why) != ES_OK) fail_msg("%s", why.message);
    expect_ok(es_object_identify(test_world(), es_world_seed(test_world()), object, NULL, address, &error));
    const char *star = strstr(address, "s:");
    if (strcmp(star ? star : address, wanted) != 0) fail_msg("\"%s\" is %s, not %s", text, address, wanted);
}

static void expect_unresolved(const char *text, const char *part) {
    es_object object;
    es_error error = {0};
    assert_int_equal(es_resolve(test_world(), text, &object, &error), ES_BAD_INPUT);
    expect_contains(error.message, part);
}

static void expect_round_trip(es_object object) {
    char address[ES_ADDRESS_TEXT];
    es_object back;
    expect_ok(es_object_identify(test_world(), es_world_seed(test_world()), object, NULL, address, &error));
    expect_ok(es_resolve(test_world(), address, &back, &error));
    expect_ok(es_object_of_star(test_pack(), es_world_seed(test_world()), &object, &error));
    if (back.system != object.system || back.body != object.body) fail_msg("%s does not come back", address);
}

static void folding_forgets_how_a_name_was_typed(void **state) {
    const char *cases[][2] = {{"  São  Paulo,", "sao paulo"},
                              {"Sa\xcc\x83o", "sao"},
                              {"α¹ Cen", "alpha 1 cen"},
                              {"HIP071683", "hip 71683"},
                              {"Barnard’s", "barnards"},
                              {"U.S.A.", "usa"},
                              {"St.Louis", "st louis"},
                              {"Łódź Straße", "lodz strasse"},
                              {"Đà Nẵng", "da nang"},
                              {"İzmir", "izmir"},
                              {"GJ\xe2\x80\x89"
                               "54.1",
                               "gj 54 1"},
                              {"M 0 100", "m 0 100"},
                              {"Москва", "москва"},
                              {"Žďár œ", "zdar oe"},
                              {"\xe2\x82", "\xe2\x82"}};
    for (int i = 0; i < ES_COUNT(cases); i++) assert_string_equal(es_fold(cases[i][0]).text, cases[i][1]);
}

static void a_star_has_many_spellings(void **state) {
    const char *spellings[] = {"alpha centauri",  "α Cen",
                               "centauri alpha",  "HIP71683",
                               "Rigil Kentaurus", " hip 71683 ",
                               "alf Cen",         "α¹ Centauri",
                               "HD 128620",       "HR5459",
                               "Gliese 559 A",    "ALPHA CEN A",
                               "s:hip71683",      "g:milky-way/s:HIP71683/"};
    for (int i = 0; i < ES_COUNT(spellings); i++) expect_resolves(spellings[i], "s:HIP71683");
    expect_resolves("58 Orionis", "s:HIP27989");
    expect_resolves("alpha Crucis", "s:HIP60718");
    expect_resolves("alpha CMa", "s:HIP32349");
    expect_resolves("alpha Del", "s:HIP101958");
    expect_resolves("del Cep", "s:HIP110991");
    expect_resolves("61 Cygni", "s:HIP104214");
    expect_resolves("RR Lyrae", "s:HIP95497");
    expect_resolves("barnards star", "s:HIP87937");
    expect_resolves("Toliman", "s:HIP71683/b:companion");
    expect_resolves("wolf359", "s:J105628.9N070053");
    expect_resolves("J105628.9+070053", "s:J105628.9N070053");
}

static void bodies_come_before_stars(void **state) {
    expect_resolves("jupiter", "s:SOL/b:5");
    expect_resolves("the Moon", "s:SOL/b:3.1");
    expect_resolves("Luna", "s:SOL/b:3.1");
    expect_resolves("b:3.1", "s:SOL/b:3.1");
    expect_resolves("sol", "s:SOL");
    expect_resolves("Europa", "s:SOL/b:5.2");
}

static void deep_sky_objects_are_directions(void **state) {
    const char *spellings[] = {"M31", "messier 31", "NGC224", "andromeda galaxy", "d:m31"};
    for (int i = 0; i < ES_COUNT(spellings); i++) expect_resolves(spellings[i], "d:M31");
    expect_resolves("the Pleiades", "d:M45");
    expect_resolves("LMC", "d:PGC17223");
    es_object centre;
    es_system system;
    es_far_sight sight;
    expect_ok(es_resolve(test_world(), "Galactic Center", &centre, &error));
    expect_ok(es_system_open(test_world(), ES_SOL, &system, &error));
    expect_ok(es_see_far(&(es_star_eye){.system = &system}, centre.system, &sight, &error));
    /* Within a tenth of a degree of the origin of galactic coordinates. */
    expect_between(es_angle(sight.astrometric, es_direction(266.405 * ES_DEGREE, -28.936 * ES_DEGREE)), 0,
                   0.1 * ES_DEGREE);
    es_error error = {0};
    assert_int_equal(es_system_open(test_world(), centre.system, &system, &error), ES_BAD_INPUT);
    expect_contains(error.message, "aimed at");
}

static void every_messier_number_is_known(void **state) {
    for (int number = 1; number <= 110; number++) {
        char name[16];
        es_object object;
        snprintf(name, sizeof name, "M%d", number);
        expect_ok(es_resolve(test_world(), name, &object, &error));
        assert_true(es_is_deep_sky(object.system));
    }
}

static void every_body_round_trips_by_address_and_by_name(void **state) {
    es_system sol;
    expect_ok(es_system_open(test_world(), ES_SOL, &sol, &error));
    for (int body = 0; body < sol.body_count; body++) {
        es_object named;
        expect_round_trip(es_object_of(ES_SOL, body));
        expect_ok(es_resolve(test_world(), es_system_body(&sol, body)->name, &named, &error));
        if (!strcmp(es_system_body(&sol, body)->name, "Hydra")) continue; /* the constellation */
        assert_true(named.system == ES_SOL);
        assert_string_equal(es_system_body(&sol, named.body)->name, es_system_body(&sol, body)->name);
    }
}

static void stars_and_deep_sky_objects_round_trip(void **state) {
    es_random random = {.seed = 3};
    es_table table;
    for (int trial = 0; trial < 350; trial++) {
        expect_ok(es_tier_read(test_pack(), trial % ES_STAR_TIERS, &table, &error));
        const es_star_row *rows = table.rows;
        expect_round_trip(
            es_object_of(es_row_id(&rows[(int)es_random_between(&random, 0, table.row_count)]), 0));
    }
    for (es_name_list list = 0; list < ES_NAME_LISTS; list++) {
        expect_ok(es_names_read(test_pack(), list, &table, &error));
        for (uint32_t row = 0; row < table.row_count; row += 23)
            expect_round_trip(es_object_of(((const es_name_row *)table.rows)[row].id, 0));
    }
}

static void what_is_unknown_is_refused_with_help(void **state) {
    expect_unresolved("Jupitr3000", "\"Jupitr3000\"; did you mean Jupiter");
    expect_unresolved("betelguese", "Betelgeuse");
    expect_unresolved("alpah centuari", "Alpha Centauri");
    expect_unresolved("qqqqqqqq", "such as");
    expect_unresolved("", "such as");
    expect_unresolved("HIP 119999", "no star HIP 119999");
    expect_unresolved("HIP 9999999", "no star");
    expect_unresolved("g:milky-way/s:SOL/b:77.7", "b:77.7");
    expect_unresolved("g:andromeda/s:SOL", "an address reads");
    expect_unresolved("s:J250000.0N000000", "names no star");
    expect_unresolved("d:NGC99999", "NGC99999");
    char long_name[2000] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    expect_unresolved(long_name, "at most");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folding_forgets_how_a_name_was_typed),
        cmocka_unit_test(a_star_has_many_spellings),
        cmocka_unit_test(bodies_come_before_stars),
        cmocka_unit_test(deep_sky_objects_are_directions),
        cmocka_unit_test(every_messier_number_is_known),
        cmocka_unit_test(every_body_round_trips_by_address_and_by_name),
        cmocka_unit_test(stars_and_deep_sky_objects_round_trip),
        cmocka_unit_test(what_is_unknown_is_refused_with_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
