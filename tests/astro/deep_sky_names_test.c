/* The deep-sky catalogue, and what a typed name or pair of coordinates means. Places are SIMBAD's, as
 * commonly published. */
#include "support/data.h"
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/deep_sky.h"
#include "astro/catalogue/id.h"
#include "base/random.h"
#include "settings/picture.h"

static es_deep_sky_entry entry_named(const char *text) {
    es_object object;
    es_deep_sky_entry entry;
    expect_ok(es_resolve(test_world(), text, &object, &error));
    if (es_id_kind_of(object.system) != ES_ID_DEEP_SKY) fail_msg("\"%s\" is no deep-sky object", text);
    expect_ok(es_deep_sky_entry_get(test_pack(), object.system, &entry, &error));
    return entry;
}

static void expect_at(const char *text, double ra_deg, double dec_deg, double within_deg) {
    const double off_deg =
        es_angle(entry_named(text).direction, es_direction(ra_deg * ES_DEGREE, dec_deg * ES_DEGREE)) /
        ES_DEGREE;
    if (!(off_deg <= within_deg)) fail_msg("\"%s\" is %g degrees off", text, off_deg);
}

static void expect_refused(const char *text, const char *part) {
    es_error error = {0};
    if (es_resolve(test_world(), text, &(es_object){0}, &error) != ES_BAD_INPUT)
        fail_msg("\"%s\" is accepted", text);
    expect_contains(error.message, part);
}

static void every_catalogue_puts_its_objects_in_their_places(void **state) {
    expect_at("M87", 187.7059, 12.3911, 0.01);
    expect_at("M102", 226.6231, 55.7633, 0.01);
    expect_at("NGC 4565", 189.0866, 25.9877, 0.01);
    expect_at("Caldwell 38", 189.0866, 25.9877, 0.01);
    expect_at("C 63", 337.4106, -20.8371, 0.02);
    expect_at("B68", 260.659, -23.826, 0.05);
    expect_at("Sharpless 2-106", 306.862, 37.380, 0.05);
    expect_at("Cr 399", 291.35, 20.18, 0.3);
    expect_at("Mel 22", 56.75, 24.12, 0.3);
    expect_at("Abell 39", 246.891, 27.909, 0.02);
    expect_at("Abell 1656", 194.95, 27.98, 0.1);
    expect_at("NGC 2244", 97.98, 4.94, 0.15); /* which OpenNGC lists as a repeat of NGC 2239 */
    expect_at("d:CR256", 186.0, 26.0, 1);
    expect_at("Sombrero", 189.9976, -11.6231, 0.01);
    expect_at("Cas A", 350.85, 58.815, 0.05); /* not the star A Cas */
}

static void whole_catalogues_are_known(void **state) {
    static const struct {
        const char *prefix;
        int last, step;
    } series[] = {
        {"Caldwell ", 109, 1}, {"Sh2-", 313, 7}, {"Melotte ", 245, 7}, {"NGC ", 7840, 97}, {"IC ", 5386, 97}};
    for (int i = 0; i < ES_COUNT(series); i++)
        for (int number = series[i].last; number > 0; number -= series[i].step) {
            char text[ES_NAME_TEXT];
            snprintf(text, sizeof text, "%s%d", series[i].prefix, number);
            expect_near(es_length(entry_named(text).direction), 1, 1e-6);
        }
}

static void a_galaxy_has_its_outline(void **state) {
    const es_deep_sky_entry needle =
        entry_named("Needle Galaxy"); /* RC3: 15.8 by 2.1 arcmin at 136 degrees */
    expect_close(needle.size / ES_ARCMIN, 15.8, 0.15);
    expect_between(needle.minor / needle.size, 0.1, 0.2);
    expect_near(needle.position_angle / ES_DEGREE, 136, 3);
    expect_near(needle.vmag, 9.6, 0.3);
}

static void a_designation_matches_only_as_it_is_written(void **state) {
    expect_refused("Sh 155 2", "nothing is called");
    expect_refused("31 M", "nothing is called");
    expect_refused("GJ 1.54", "nothing is called");
    /* Perek and Kohoutek's numbers are galactic coordinates. */
    const double apart = es_angle(entry_named("PK 120+09.1").direction, entry_named("NGC 40").direction);
    expect_near(apart, 0, 1e-9);
    expect_refused("PK 120-09.1", "nothing is called");
    expect_near(es_angle(entry_named("PK 001+04.1").direction, entry_named("PK 001-04.1").direction) /
                    ES_DEGREE,
                9, 1);
}

enum { NOTE_TEXT = 512 };

static void keep_note(void *user, const char *message) {
    snprintf(user, NOTE_TEXT, "%s", message);
}

static es_status read_real(void *user, const char *name, es_bytes *bytes, es_error *error) {
    return test_host()->read(test_host()->user, name, bytes, error);
}

static void a_shared_name_goes_to_what_is_watched_and_a_note_gives_the_rest(void **state) {
    static const char *const cases[][3] = {{"Hydra", "constellation", "s:SOL/b:9.3"},
                                           {"Abell 21", "planetary nebula", "d:ACO21"},
                                           {"Pinwheel Galaxy", "d:M101", "d:M33"}};
    char note[NOTE_TEXT];
    const es_host host = {.size = sizeof host, .user = note, .read = read_real, .warn = keep_note};
    es_world *world;
    expect_ok(es_world_open(&host, &world, &error));
    for (int i = 0; i < ES_COUNT(cases); i++) {
        note[0] = '\0';
        expect_ok(es_resolve_at(world, es_world_seed(world), (es_instant){ES_J2000_JD, 0}, cases[i][0],
                                &(es_object){0}, &error));
        char *rest = strstr(note, "; it is also");
        assert_non_null(rest);
        expect_contains(rest, cases[i][2]);
        *rest = '\0';
        expect_contains(note, cases[i][1]);
    }
    es_world_close(world);
}

static void a_stored_picture_keeps_a_subject_whose_name_has_moved(void **state) {
    static es_request request;
    es_request_begin_picture(&request, NULL);
    expect_ok(es_picture_open("?shot=2&address=Hydra", &request, &error));
    assert_string_equal(request.settings.address, "s:SOL/b:9.3");
    expect_ok(es_picture_open("?address=Hydra", &request, &error));
    assert_string_equal(request.settings.address, "Hydra");
}

static void coordinates_have_many_spellings(void **state) {
    static const char *const spellings[] = {
        "05h35m17s -05d23m28s",          "5h 35m 17s, −5° 23′ 28″", "05:35:17 -05:23:28",
        "05 35 17.0 -05 23 28",          "5:35:17,-5:23:28",        "RA 5h35m17s Dec -5°23'28\"",
        "RA=83.820833 Dec=-5.391111",    "83.820833, -5.391111",    "83.820833d -5.391111d",
        "83,820833; -5,391111",          "5.5880556h -5.391111",    "J053517.0-052328",
        "5ʰ35ᵐ17ˢ.0 −05°23′28″ (J2000)", "5h35m17s 5°23'28\"S",     "Dec -05:23:28 RA 05:35:17",
        "α 05 35 17 δ -05 23 28",        "83°49'15\" -5°23'28\"",   "5h35.28333m -5d23.46667m"};
    for (int i = 0; i < ES_COUNT(spellings); i++) expect_at(spellings[i], 83.8208333, -5.3911111, 1e-5);
    expect_at("00:30:00 -00:30:00", 7.5, -0.5, 1e-6);
    expect_at("12 30 49 12 23 28", 187.7041667, 12.3911111, 1e-5);
    expect_refused("25h00m +10d", "right ascension runs");
    expect_refused("5h35m +91d", "declination runs");
    expect_refused("5h75m -5d", "under 60");
    expect_refused("05 35 17 -05 23 28 B1950", "J2000");
    expect_refused("12 7", "nothing is called");
}

static void a_direction_comes_back_from_its_address_and_its_name(void **state) {
    es_random random = {.seed = 5};
    for (int trial = 0; trial < 300; trial++) {
        const es_vec3 direction =
            es_direction(es_random_between(&random, 0, ES_TAU), asin(es_random_between(&random, -1, 1)));
        const es_object object = es_object_of(es_id_of_direction(direction), ES_PRIMARY);
        char texts[2][ES_ADDRESS_TEXT];
        expect_ok(es_object_identify(test_world(), es_world_seed(test_world()), object, texts[0], texts[1],
                                     &error));
        for (int i = 0; i < 2; i++)
            expect_near(es_angle(entry_named(texts[i]).direction, direction), 0, 0.01 * ES_ARCSEC);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_catalogue_puts_its_objects_in_their_places),
        cmocka_unit_test(whole_catalogues_are_known),
        cmocka_unit_test(a_galaxy_has_its_outline),
        cmocka_unit_test(a_designation_matches_only_as_it_is_written),
        cmocka_unit_test(a_shared_name_goes_to_what_is_watched_and_a_note_gives_the_rest),
        cmocka_unit_test(a_stored_picture_keeps_a_subject_whose_name_has_moved),
        cmocka_unit_test(coordinates_have_many_spellings),
        cmocka_unit_test(a_direction_comes_back_from_its_address_and_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
