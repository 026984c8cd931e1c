#include "support/data.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/tiers.h"
#include "astro/stars/star_physics.h"
#include "astro/stars/starlight.h"
#include "astro/stars/stars.h"
#include "base/random.h"

static const es_instant j2000 = {ES_J2000_JD, 0};

/* The first generator takes each star as the catalogue has it. */
static const es_seed as_listed = {0, 1};

static es_system_id id_named(const char *name) {
    es_object object;
    expect_ok(es_resolve_seeded(test_world(), as_listed, name, &object, &error));
    return object.system;
}

static es_star star_named(const char *name) {
    es_star star;
    expect_ok(es_star_get(test_world(), as_listed, id_named(name), &star, &error));
    return star;
}

static es_system system_named(const char *name) {
    es_system system;
    expect_ok(es_system_open_seeded(test_world(), as_listed, id_named(name), &system, &error));
    return system;
}

static es_far_sight seen_from_sun(const char *name, double year) {
    const es_system sol = system_named("Sun");
    const es_star_eye eye = {&sol, {0}, es_instant_after(j2000, (year - 2000) * ES_YEAR_S)};
    es_far_sight sight;
    expect_ok(es_see_far(&eye, id_named(name), &sight, &error));
    return sight;
}

static double arcsec_from(es_vec3 direction, double ra_deg, double dec_deg) {
    return es_angle(direction, es_direction(ra_deg * ES_DEGREE, dec_deg * ES_DEGREE)) / ES_ARCSEC;
}

/* What a visit showed. */
typedef struct tally {
    es_system_id wanted;
    es_seen_star found;
    int count, times_found;
    uint64_t id_sum;
    /* If its half angle is set, only the stars that this asks for are counted. */
    es_star_query filter;
} tally;

static void count_stars(void *user, const es_seen_star *stars, int count) {
    tally *t = user;
    const double least_cos = cos(t->filter.half_angle), least_lux = es_lux_of_vmag(t->filter.faintest_vmag);
    for (const es_seen_star *s = stars; s < stars + count; s++) {
        if (t->filter.half_angle > 0 &&
            (es_dot(s->direction, t->filter.axis) < least_cos || es_luminance(s->lux) <= least_lux))
            continue;
        t->count++;
        t->id_sum += es_hash(0, s->id);
        if (s->id == t->wanted) t->found = *s, t->times_found++;
    }
}

static tally visit(es_star_query query, tally start) {
    query.visit = count_stars;
    query.user = &start;
    double complete;
    expect_ok(es_stars_visit(&query, &complete, &error));
    assert_true(complete == query.faintest_vmag);
    return start;
}

static es_star_query whole_sky(const es_system *system, double faintest_vmag) {
    return (es_star_query){
        .eye = {system, {0}, j2000}, .axis = {0, 0, 1}, .half_angle = ES_PI, .faintest_vmag = faintest_vmag};
}

/* Hipparcos's own rows, for J1991.25. */
static void stars_are_where_hipparcos_saw_them(void **state) {
    const es_far_sight sirius = seen_from_sun("Sirius", 1991.25);
    const es_vec3 barycentre =
        es_position_at(star_named("Sirius").state, es_instant_after(j2000, -8.75 * ES_YEAR_S));
    expect_between(arcsec_from(es_unit(barycentre), 101.28854105, -16.71314306), 0, 0.1);
    expect_close(sirius.distance_m, ES_PARSEC_M / 0.37921, 1e-3);
    expect_near(sirius.vmag, -1.44, 0.005);
    expect_between(arcsec_from(seen_from_sun("Arcturus", 1991.25).astrometric, 213.91811408, 19.18727046), 0,
                   0.1);
    expect_between(arcsec_from(seen_from_sun("Proxima", 1991.25).astrometric, 217.44894751, -62.68135207), 0,
                   0.5);
}

/* As commonly published: 10.4 arcsec a year now, and 3.75 light years away in about 11,800. */
static void barnards_star_runs_and_passes_by(void **state) {
    const es_vec3 before = seen_from_sun("Barnard's Star", 2000).astrometric;
    expect_close(es_angle(before, seen_from_sun("Barnard's Star", 2010).astrometric), 104 * ES_ARCSEC, 0.01);
    expect_close(seen_from_sun("Barnard's Star", 11800).distance_m, 3.75 * ES_LIGHT_YEAR_M, 0.02);
}

static int compare_ids(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void every_star_is_there_once_and_within_its_bounds(void **state) {
    enum { ROOM = 620000 };
    uint64_t *ids = malloc(ROOM * sizeof *ids);
    size_t count = 0, hipparcos = 0;
    for (int tier = 0; tier < ES_STAR_TIERS; tier++) {
        es_table table;
        expect_ok(es_tier_read(test_pack(), tier, &table, &error));
        assert_true(count + table.row_count <= ROOM);
        const es_star_cell *cells = table.groups;
        const es_star_row *rows = table.rows;
        for (const es_star_cell *cell = cells; cell < cells + table.group_count; cell++) {
            expect_between(cell->most_parallax, 0, es_star_tiers[tier].largest_parallax);
            for (const es_star_row *row = rows + cell->first; row < rows + cell->first + cell->count; row++) {
                const es_star star = es_star_of_row(cell, row);
                assert_true(es_length(star.state.velocity_m_s) < ES_FASTEST_STAR_M_S);
                assert_true(ES_VMAG_OF_CODE(row->magnitude) >= es_star_tiers[tier].brightest_vmag);
                ids[count++] = star.id;
                hipparcos += row->hipparcos;
            }
        }
    }
    qsort(ids, count, sizeof *ids, compare_ids);
    size_t repeats = 0;
    for (size_t i = 1; i < count; i++) repeats += ids[i] == ids[i - 1];
    free(ids);
    assert_int_equal(repeats, 0);
    assert_int_equal(hipparcos, 118216);
}

/* Allen's Astrophysical Quantities has about 4,800 stars to V 6 and 340,000 to V 10. */
static void the_counts_are_the_published_ones(void **state) {
    const es_system sol = system_named("Sun");
    expect_close(visit(whole_sky(&sol, 6), (tally){0}).count, 4800, 0.06);
    expect_close(visit(whole_sky(&sol, 10), (tally){0}).count, 340000, 0.06);
}

/* Stellarium's files have eight stars brighter than V 6 in the core of Omega Centauri, whose brightest is of
 * V 11. */
static void there_are_no_phantom_stars(void **state) {
    const es_system sol = system_named("Sun");
    es_star_query query = whole_sky(&sol, 7.5);
    query.axis = seen_from_sun("Omega Centauri", 2000).astrometric;
    query.half_angle = 0.15 * ES_DEGREE;
    assert_int_equal(visit(query, (tally){0}).count, 0);
}

/* Tycho-2 has these, of V 9 to 10.5 and with no Hipparcos number, at J2000. */
static void faint_stars_are_where_tycho_has_them(void **state) {
    static const double places[][2] = {{345.743378, -6.356544},
                                       {268.124634, 26.892200},
                                       {135.963409, -48.558041},
                                       {79.218704, 27.717409},
                                       {100.691277, 46.782032}};
    const es_system sol = system_named("Sun");
    for (int i = 0; i < ES_COUNT(places); i++) {
        es_star_query query = whole_sky(&sol, INFINITY);
        query.axis = es_direction(places[i][0] * ES_DEGREE, places[i][1] * ES_DEGREE);
        query.half_angle = 0.2 * ES_ARCSEC;
        assert_int_equal(visit(query, (tally){0}).count, 1);
    }
}

static es_vec3 random_direction(es_random *random) {
    const double longitude = es_random_between(random, 0, ES_TAU);
    return es_direction(longitude, asin(es_random_between(random, -1, 1)));
}

static void culling_loses_nothing_from_any_eye_at_any_date(void **state) {
    es_random random = {.seed = 7};
    const es_system sol = system_named("Sun");
    for (int trial = 0; trial < 12; trial++) {
        es_star_query all = whole_sky(&sol, INFINITY);
        all.eye.position_m = es_scale(random_direction(&random), trial % 3 * 50 * ES_LIGHT_YEAR_M);
        all.eye.at = es_instant_after(j2000, trial % 4 * es_random_between(&random, -3e4, 3e4) * ES_YEAR_S);
        es_star_query some = all;
        some.axis = random_direction(&random);
        some.half_angle = es_random_between(&random, 0.2, 0.8);
        some.faintest_vmag = es_random_between(&random, 6, 10);
        const tally wanted = visit(all, (tally){.filter = some}), got = visit(some, (tally){0});
        assert_true(wanted.count > 20);
        assert_int_equal(got.count, wanted.count);
        assert_true(got.id_sum == wanted.id_sum);
    }
}

/* As commonly published: from Alpha Centauri the Sun is a star of V 0.5 in Cassiopeia, at 2h 39m, +60 50. */
static void the_sun_is_a_star_from_elsewhere(void **state) {
    const es_system there = system_named("Alpha Centauri"), sol = system_named("Sun");
    const tally sun = visit(whole_sky(&there, 3), (tally){.wanted = ES_SOL});
    assert_int_equal(sun.times_found, 1);
    expect_near(es_vmag_of_lux(es_luminance(sun.found.lux)), 0.47, 0.03);
    expect_between(arcsec_from(sun.found.direction, 39.902, 60.834), 0, 10);
    assert_int_equal(visit(whole_sky(&there, 3), (tally){.wanted = there.id}).times_found, 0);
    assert_int_equal(visit(whole_sky(&sol, 3), (tally){.wanted = ES_SOL}).times_found, 0);
}

static void a_star_does_not_change_when_its_system_is_entered(void **state) {
    const char *names[] = {"Sirius", "Wolf 359", "Deneb"};
    const es_system sol = system_named("Sun");
    for (int i = 0; i < ES_COUNT(names); i++) {
        const es_system there = system_named(names[i]);
        const es_instant at = es_instant_after(j2000, 300 * ES_YEAR_S);
        const es_vec3 eye_m = {600 * ES_AU_M, 0, 800 * ES_AU_M};
        es_star_query query = whole_sky(&sol, 3);
        const es_vec3 star_m =
            es_add(es_position_at(there.barycentre, at), es_body_state(&there, ES_PRIMARY, at).position_m);
        query.eye = (es_star_eye){&sol, es_add(star_m, eye_m), at};
        const tally outside = visit(query, (tally){.wanted = there.id});
        const es_body *star = es_system_body(&there, 0);
        expect_between(es_angle(outside.found.direction, es_scale(eye_m, -1)), 0, 1e-8);
        const double lux = es_lux_of_vmag(star->absolute_vmag + es_distance_modulus(1000 * ES_AU_M));
        expect_close(outside.found.lux.r, lux * star->tint.r, 1e-6);
        expect_close(outside.found.lux.b, lux * star->tint.b, 1e-6);
    }
}

static void pairs_stay_together(void **state) {
    const char *pairs[][2] = {
        {"Alpha Cen A", "Alpha Cen B"}, {"Sirius", "Sirius B"}, {"61 Cyg A", "61 Cyg B"}};
    for (int i = 0; i < ES_COUNT(pairs); i++) {
        const es_vec3 apart =
            es_sub(star_named(pairs[i][0]).state.position_m, star_named(pairs[i][1]).state.position_m);
        expect_between(es_length(apart) / ES_AU_M, 5, 150);
    }
}

static void expect_chromaticity(es_rgb c, double x, double y, double tolerance) {
    const double big_x = 0.4124 * c.r + 0.3576 * c.g + 0.1805 * c.b, big_y = es_luminance(c);
    const double sum = big_x + big_y + 0.0193 * c.r + 0.1192 * c.g + 0.9505 * c.b;
    expect_near(big_y, 1, 1e-12);
    expect_near(big_x / sum, x, tolerance);
    expect_near(big_y / sum, y, tolerance);
}

/* CIE illuminant A, and the Planckian locus at 10,000 K. */
static void colours_follow_the_planckian_locus(void **state) {
    expect_chromaticity(es_blackbody_rgb(2856), 0.44757, 0.40745, 5e-4);
    expect_chromaticity(es_blackbody_rgb(10000), 0.2807, 0.2884, 5e-4);
    expect_chromaticity(es_star_rgb(ES_SUN_B_V), 0.3234, 0.3327, 8e-4);
    for (int step = -5; step < 50; step++)
        assert_true(es_star_rgb(step * 0.05 + 0.05).r > es_star_rgb(step * 0.05).r);
}

/* Interferometric radii and temperatures, as commonly published. */
static void sizes_follow_from_light(void **state) {
    static const struct {
        const char *name;
        double radius, temperature_k, share;
    } known[] = {
        {"Sirius", 1.71, 9900, 0.12},   {"Alpha Cen A", 1.22, 5790, 0.06}, {"Tau Ceti", 0.79, 5330, 0.1},
        {"Proxima", 0.154, 2990, 0.08}, {"TRAPPIST-1", 0.119, 2560, 0.12}, {"Arcturus", 25.4, 4290, 0.2},
        {"Aldebaran", 45, 3900, 0.2},   {"Rigel", 74, 12100, 0.2},         {"Sirius B", 0.0084, 25000, 0.1}};
    for (int i = 0; i < ES_COUNT(known); i++) {
        const es_system system = system_named(known[i].name);
        const es_body *star = es_system_body(&system, 0);
        expect_close(star->radii_m.x / ES_SUN_RADIUS_M, known[i].radius, known[i].share);
        expect_close(star->temperature_k, known[i].temperature_k, known[i].share / 2);
    }
}

static es_status read_core_only(void *user, const char *name, es_bytes *bytes, es_error *error) {
    const bool later = !strncmp(name, "stars/", 6) && strcmp(name, "stars/bright.bin") != 0;
    return later ? ES_PENDING : test_host()->read(user, name, bytes, error);
}

static void the_bright_stars_do_not_wait_for_the_rest(void **state) {
    es_host host = *test_host();
    host.read = read_core_only;
    es_world *world;
    es_system sol;
    es_object object;
    expect_ok(es_world_open(&host, &world, &error));
    expect_ok(es_system_open(world, ES_SOL, &sol, &error));
    tally seen = {0};
    es_star_query query = whole_sky(&sol, 9);
    query.visit = count_stars;
    query.user = &seen;
    double complete;
    assert_int_equal(es_stars_visit(&query, &complete, NULL), ES_PENDING);
    expect_near(complete, 6.5, 0);
    expect_between(seen.count, 8500, 9200);
    expect_ok(es_resolve(world, "Jupiter", &object, &error));
    assert_int_equal(es_resolve(world, "Sirius", &object, NULL), ES_PENDING);
    es_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stars_are_where_hipparcos_saw_them),
        cmocka_unit_test(barnards_star_runs_and_passes_by),
        cmocka_unit_test(every_star_is_there_once_and_within_its_bounds),
        cmocka_unit_test(the_counts_are_the_published_ones),
        cmocka_unit_test(there_are_no_phantom_stars),
        cmocka_unit_test(faint_stars_are_where_tycho_has_them),
        cmocka_unit_test(culling_loses_nothing_from_any_eye_at_any_date),
        cmocka_unit_test(the_sun_is_a_star_from_elsewhere),
        cmocka_unit_test(a_star_does_not_change_when_its_system_is_entered),
        cmocka_unit_test(pairs_stay_together),
        cmocka_unit_test(colours_follow_the_planckian_locus),
        cmocka_unit_test(sizes_follow_from_light),
        cmocka_unit_test(the_bright_stars_do_not_wait_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
