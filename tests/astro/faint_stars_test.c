/* The stars beyond the tiers: Tycho-2's, and the field stars. */
#include "support/expect.h"

#include <erfa.h>

#include "astro/address.h"
#include "astro/catalogue/id.h"
#include "astro/faint_stars/faint_stars.h"
#include "astro/faint_stars/sky_grid.h"
#include "astro/stars/star.h"
#include "base/random.h"
#include "support/data.h"

typedef struct tally {
    double count, lux;
    es_system_id wanted;
    es_seen_star found;
    /* Only the stars within this cone and this bright are counted. */
    es_vec3 axis;
    double least_cos, least_lux;
} tally;

static void count_stars(void *user, const es_seen_star *stars, int count) {
    tally *t = user;
    for (const es_seen_star *star = stars; star < stars + count; star++) {
        if (es_dot(star->direction, t->axis) < t->least_cos || es_luminance(star->lux) < t->least_lux)
            continue;
        t->count++, t->lux += es_luminance(star->lux);
        if (star->id == t->wanted) t->found = *star;
    }
}

static tally counted(tally t, es_vec3 axis, double radius_deg, double vmag, double year, uint64_t seed) {
    static es_system sol;
    expect_ok(es_system_open_seeded(test_world(), (es_seed){seed, 1}, ES_SOL, &sol, &error));
    const es_star_query query = {.eye = {.system = &sol, .at = {ES_J2000_JD, (year - 2000) * 365.25}},
                                 .axis = axis,
                                 .half_angle = radius_deg * ES_DEGREE,
                                 .faintest_vmag = vmag,
                                 .visit = count_stars,
                                 .user = &t};
    expect_ok(es_stars_visit(&query, NULL, &error));
    expect_ok(es_faint_stars_visit(&query, NULL, &error));
    return t;
}

static es_vec3 galactic(double l_deg, double b_deg) {
    double ra, dec;
    eraG2icrs(l_deg * ES_DEGREE, b_deg * ES_DEGREE, &ra, &dec);
    return es_direction(ra, dec);
}

static double per_square_degree(es_vec3 axis, double radius_deg, double vmag) {
    return counted((tally){0}, axis, radius_deg, vmag, 2000, 0).count / (ES_PI * es_square(radius_deg));
}

static es_system_id id_named(const char *name) {
    es_object object;
    expect_ok(es_resolve(test_world(), name, &object, &error));
    return object.system;
}

typedef struct cell_search {
    int wanted, last;
    bool found;
} cell_search;

static void note_cell(void *user, es_sky_cell cell) {
    cell_search *search = user;
    assert_true(es_sky_cell_index(cell) > search->last);
    search->last = es_sky_cell_index(cell);
    search->found |= search->last == search->wanted;
}

static void a_cone_has_the_cell_of_each_direction_in_it(void **state) {
    es_random random = {.seed = 5};
    for (int trial = 0; trial < 500; trial++) {
        const es_vec3 axis =
            es_direction(es_random_between(&random, 0, ES_TAU), asin(es_random_between(&random, -1, 1)));
        const double half_angle = pow(10, es_random_between(&random, -5, -0.5));
        const es_vec3 side = es_unit(es_cross(axis, es_direction(trial, 0.3)));
        const es_sky_cell cell = es_sky_cell_at(es_turn(axis, side, half_angle), 6);
        cell_search search = {.wanted = es_sky_cell_index(cell), .last = -1};
        es_sky_cells_in_cone(axis, half_angle, 6, note_cell, &search);
        assert_true(search.found);
        const es_sky_cell back = es_sky_cell_of_index(search.wanted, 6);
        assert_memory_equal(&back, &cell, sizeof cell);
    }
}

/* Tycho-2's row: 0.29838646, 1.92361761; 200.1 and -211.7 mas a year; BT 11.672, VT 11.648. */
static void a_tycho_star_has_its_place_motion_and_magnitude(void **state) {
    const es_system_id id = id_named("TYC 1-36-1");
    for (int years = 0; years <= 1000; years += 1000) {
        const es_vec3 place =
            es_direction((0.29838646 + years * 200.1 / 3.6e6 / cos(1.92 * ES_DEGREE)) * ES_DEGREE,
                         (1.92361761 - years * 211.7 / 3.6e6) * ES_DEGREE);
        const tally near = counted((tally){.wanted = id}, place, 2 / 3600.0, 12, 2000 + years, 0);
        expect_near(near.count, 1, 0);
        expect_between(es_angle(near.found.direction, place) / ES_ARCSEC, 0, 0.2);
        expect_near(es_vmag_of_lux(near.lux), 11.646, 0.03);
    }
    es_star star;
    expect_ok(es_star_get(test_world(), (es_seed){0, 1}, id, &star, &error));
    assert_false(star.has_parallax || star.projected);
    expect_near(star.absolute_vmag + es_distance_modulus(es_length(star.state.position_m)), 11.646, 0.03);
}

static void a_tycho_number_is_read_as_people_type_it(void **state) {
    static const char *const spellings[] = {
        "TYC 1-36-1", "tyc 0001-00036-1",       "TYC1-36-1", "TYC 1 36 1", "TYC 1-36",
        "TYC 1–36–1", "g:milky-way/s:TYC1-36-1"};
    char text[ES_DESIGNATION_TEXT];
    for (int at = 0; at < ES_COUNT(spellings); at++)
        assert_string_equal(es_id_designation(id_named(spellings[at]), text), "TYC 1-36-1");
    assert_int_equal(id_named("TYC 5949-2777-1"), id_named("Sirius"));
    static const char *const absent[] = {"TYC 1-37-3", "TYC 9999-1-1", "TYC 1-36-1-1", "TYC 1"};
    for (int at = 0; at < ES_COUNT(absent); at++)
        assert_int_equal(es_resolve(test_world(), absent[at], &(es_object){0}, NULL), ES_BAD_INPUT);
}

/* Allen's Astrophysical Quantities, at latitudes that the model is not given. */
static void counts_follow_allen(void **state) {
    static const double rows[][3] = {{20, 15, 2.781}, {20, 18, 3.612}, {60, 15, 2.209}, {60, 18, 2.869}};
    for (int row = 0; row < ES_COUNT(rows); row++) {
        double sum = 0;
        for (int field = 0; field < 24; field++)
            sum += per_square_degree(galactic(15 * field + 4, field % 2 ? rows[row][0] : -rows[row][0]), 0.4,
                                     rows[row][1]);
        expect_near(log10(sum / 24), rows[row][2], 0.12);
    }
}

static void dust_lanes_have_fewer_stars(void **state) {
    const double scutum_cloud = per_square_degree(galactic(27, -3), 0.5, 17);
    expect_between(per_square_degree(galactic(28, 3.5), 0.5, 17) / scutum_cloud, 0.01,
                   0.4); /* the Aquila Rift */
}

static void field_stars_depend_on_the_seed_and_not_on_the_question(void **state) {
    const es_vec3 axis = es_unit((es_vec3){1, 1, 1}); /* where three faces meet */
    const tally alone = counted((tally){0}, axis, 0.3, 16.4, 2000, 0);
    const tally filter = {.axis = axis, .least_cos = cos(0.3 * ES_DEGREE), .least_lux = es_lux_of_vmag(16.4)};
    const tally among = counted(filter, es_unit((es_vec3){1, 1.01, 1}), 1, 18, 2000, 0);
    expect_between(alone.count, 100, 5000);
    expect_near(among.count, alone.count, 0);
    expect_close(among.lux, alone.lux, 1e-9);
    expect_between(fabs(counted((tally){0}, axis, 0.3, 16.4, 2000, 1).lux / alone.lux - 1), 1e-6, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_has_the_cell_of_each_direction_in_it),
        cmocka_unit_test(a_tycho_star_has_its_place_motion_and_magnitude),
        cmocka_unit_test(a_tycho_number_is_read_as_people_type_it),
        cmocka_unit_test(counts_follow_allen),
        cmocka_unit_test(dust_lanes_have_fewer_stars),
        cmocka_unit_test(field_stars_depend_on_the_seed_and_not_on_the_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
