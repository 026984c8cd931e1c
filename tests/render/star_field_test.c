/* How deep a picture's stars go, and the table of them. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/units.h"
#include "earthshine/photograph.h"
#include "support/picture.h"
#include "support/program.h"

#define FIELD "--site 40,-100 --time 2031-09-01T05:00Z --air off --terrain off --zodiacal 0 "

typedef struct table {
    int count, projected;
    double faintest_vmag, lowest_y;
    es_drawn_star brightest;
} table;

static es_status note_star(void *user, const es_drawn_star *star, es_error *error) {
    table *stars = user;
    if (!stars->count++ || star->vmag < stars->brightest.vmag) stars->brightest = *star;
    stars->projected += star->projected;
    stars->faintest_vmag = fmax(stars->faintest_vmag, star->vmag);
    stars->lowest_y = fmax(stars->lowest_y, star->y);
    assert_true(star->projected ? star->vmag >= 12 && !*star->name : *star->name);
    return ES_OK;
}

static es_status skip_rows(void *user, const void *rows, int row_count, es_error *error) {
    return ES_OK;
}

static table table_of(const char *fields, es_sample_kind samples) {
    table stars = {0};
    use_graphics();
    es_view *view = open_view(FIELD "--size 160x120 %s", fields);
    const es_photograph_options options = {.size = sizeof options, .stars = note_star, .stars_user = &stars};
    es_image_info info = {.size = sizeof info};
    expect_ok(es_view_photograph_rows(view, &options, samples, &info, skip_rows, NULL, &error));
    es_view_close(view);
    return stars;
}

static void stars_take_their_light_from_the_diffuse_sky(void **state) {
    static const char *const aims[] = {"'HIP 98110'", "'HIP 102422'", "'HIP 87833'"};
    for (int at = 0; at < ES_COUNT(aims); at++) {
        /* From V 12, since the measured stars' light is only that of their latitude on average. */
        test_picture few = take_picture(FIELD "--aim %s --fov 3 --size 128x128 --faintest 12", aims[at]);
        test_picture many = take_picture(FIELD "--aim %s --fov 3 --size 128x128 --faintest 18", aims[at]);
        double moved = 0;
        for (int pixel = 0; pixel < 128 * 128; pixel++)
            moved += fabs(picture_luminance(&many, pixel % 128, pixel / 128) -
                          picture_luminance(&few, pixel % 128, pixel / 128));
        expect_between(moved / picture_total(&few), 0.01, 1);
        expect_near(picture_total(&many), picture_total(&few), 0.08 * moved);
        release_picture(&few), release_picture(&many);
    }
}

static void the_exposure_sets_the_depth_but_not_of_radiance(void **state) {
    const char *brief = "--aim Deneb --fov 0.5 --mode manual --track on --shutter 0.01";
    const char *deep = "--aim Deneb --fov 0.5 --mode manual --track on --shutter 60 --iso 1600";
    expect_between(table_of(brief, ES_SAMPLES_8).faintest_vmag, 1, 12);
    expect_between(table_of(deep, ES_SAMPLES_8).faintest_vmag, 16, 18);
    const table radiance = table_of(brief, ES_SAMPLES_FLOAT);
    assert_true(radiance.projected > 100);
    assert_int_equal(table_of(deep, ES_SAMPLES_FLOAT).count, radiance.count);
    expect_between(table_of("--aim Deneb --fov 0.5 --faintest 14", ES_SAMPLES_8).faintest_vmag, 13.8, 14);
}

static void the_table_has_what_is_in_sight(void **state) {
    /* Hipparcos: 279.23473, 38.78369 at J2000, moving by 0.35 arcsec a year. */
    const es_drawn_star vega = table_of("--aim Vega --fov 2", ES_SAMPLES_FLOAT).brightest;
    expect_near(vega.x, 80, 0.01), expect_near(vega.y, 60, 0.01), expect_near(vega.vmag, 0.03, 0.02);
    expect_near(vega.ra_icrs_deg, 279.23473, 0.004), expect_near(vega.dec_icrs_deg, 38.78369, 0.004);
    expect_between(table_of("--pitch 0 --fov 20", ES_SAMPLES_FLOAT).lowest_y, 58, 60.5);
}

static void the_command_writes_both_files_or_neither(void **state) {
    const char *picture = scratch_path("field.png"), *truth = scratch_path("field.csv");
    expect_refused("faintest", "render " FIELD "--faintest 18 -o %s --truth %s", picture, truth);
    expect_refused("truth", "render " FIELD "-o %s --truth %s", picture, picture);
    assert_true(access(picture, F_OK) != 0 && access(truth, F_OK) != 0);
    assert_int_equal(run_program("render " FIELD
                                 "--aim Vega --fov 1 --size 64x64 --faintest 13 -o %s --truth %s",
                                 picture, truth)
                         .exit_code,
                     0);
    char *text = file_contents(truth, NULL);
    expect_contains(text, "x,y,ra_icrs_deg,dec_icrs_deg,vmag,name,basis\n32.000,32.000,279.2");
    expect_contains(text, ",Vega,measured\n"), expect_contains(text, ",TYC 31"),
        expect_contains(text, ",,projected\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stars_take_their_light_from_the_diffuse_sky),
        cmocka_unit_test(the_exposure_sets_the_depth_but_not_of_radiance),
        cmocka_unit_test(the_table_has_what_is_in_sight),
        cmocka_unit_test(the_command_writes_both_files_or_neither),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
