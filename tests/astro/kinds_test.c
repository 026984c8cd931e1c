/* The kinds are those of the Bright Star Catalogue's MK types and of the NGC's and RC3's classes. */
#include "support/expect.h"
#include "support/program.h"

#include "astro/stars/star_class.h"

static void expect_summaries(const char *const cases[][2], int count) {
    for (int i = 0; i < count; i++)
        expect_contains(json_text(ask_program("info '%s'", cases[i][0]), "summary"), cases[i][1]);
}

static void a_star_has_its_luminosity_class(void **state) {
    static const char *const cases[][2] = {{"Betelgeuse", "A red supergiant"},
                                           {"Deneb", "A white supergiant"},
                                           {"Polaris", "A yellow-white supergiant"},
                                           {"Alnitak", "A blue supergiant"},
                                           {"Adhara", "bright giant"},
                                           {"Arcturus", "An orange giant"},
                                           {"Procyon", "subgiant"},
                                           {"Achernar", "A blue-white star"},
                                           {"Sun", "A yellow dwarf"},
                                           {"Sirius B", "A white dwarf"},
                                           {"Gamma Velorum", "Wolf-Rayet"},
                                           {"La Superba", "carbon star"}};
    expect_summaries(cases, ES_COUNT(cases));
}

static void a_star_with_no_class_on_record_is_judged_by_its_light(void **state) {
    es_star star = {.id = 1, .absolute_vmag = -6, .b_v = 1.9, .spectrum = "", .has_parallax = true};
    char text[ES_NAME_TEXT];
    assert_string_equal(es_star_in_words(&star, text), "red supergiant");
    star.absolute_vmag = -0.5;
    assert_string_equal(es_star_in_words(&star, text), "red giant");
    star.has_parallax = false;
    assert_string_equal(es_star_in_words(&star, text), "star");
}

static void a_deep_sky_object_has_its_type(void **state) {
    static const char *const cases[][2] = {
        {"Pleiades", "open cluster"},   {"M8", "emission nebula"},
        {"M42", "emission nebula"},     {"M81", "spiral galaxy"},
        {"M89", "elliptical galaxy"},   {"M82", "irregular galaxy"},
        {"NGC 1023", "lenticular"},     {"NGC 772", "spiral galaxy"},
        {"NGC 3293", "open cluster"},   {"Iris Nebula", "reflection nebula"},
        {"NGC 7000", "emission nebula"}};
    expect_summaries(cases, ES_COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_has_its_luminosity_class),
        cmocka_unit_test(a_star_with_no_class_on_record_is_judged_by_its_light),
        cmocka_unit_test(a_deep_sky_object_has_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
