/* The terrain's heights and its patches, with no GL. */
#include <limits.h>
#include <stdlib.h>

#include "base/noise.h"
#include "base/random.h"
#include "rig/observatory.h"
#include "support/expect.h"
#include "support/picture.h"
#include "terrain/patches/clearance.h"
#include "terrain/patches/selection.h"

static const es_terrain_settings DETAILED = {.kind = ES_TERRAIN_DETAILED},
                                 MEASURED = {.kind = ES_TERRAIN_MEASURED};

static es_terrain terrain_of(const char *name, es_terrain_settings settings) {
    const es_observatory *at = observatory_of("--at '%s' --time 2025-01-01T00:00Z", name);
    es_terrain terrain;
    expect_ok(es_terrain_open(&terrain, &at->system, at->subject, &settings, &error));
    return terrain;
}

static double height_at(const es_terrain *terrain, double latitude_deg, double longitude_deg) {
    return es_terrain_height(terrain, latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE);
}

static double height_of_place(const es_terrain *terrain, es_vec3 place) {
    const es_vec3 level = es_level_of_place(&terrain->body, place);
    return es_terrain_height(terrain, es_latitude(level), es_longitude(level));
}

static es_vec3 random_place(es_random *random) {
    const double longitude = es_random_between(random, 0, ES_TAU);
    return es_direction(longitude, asin(es_random_between(random, -1, 1)));
}

static void surveyed_places_are_at_their_heights(void **state) {
    const es_terrain earth = terrain_of("Earth", DETAILED), moon = terrain_of("Moon", DETAILED);
    expect_near(height_at(&earth, 39.862, -104.673), 1656, 60); /* Denver's airport */
    expect_near(height_at(&earth, -20.13, -67.49), 3656, 60);   /* the Salar de Uyuni */
    expect_near(height_at(&earth, 0, -140), 0, 0);
    expect_near(height_at(&moon, 0.674, 23.473), -1925, 400); /* Apollo 11, by LOLA */
}

static void measured_terrain_invents_nothing(void **state) {
    const es_terrain mars = terrain_of("Mars", MEASURED), earth = terrain_of("Earth", MEASURED);
    expect_near(height_at(&mars, 18.65, -133.8), 0, 0);
    /* Data 9 km apart cannot bend the Alps by a centimetre in 10 m. */
    const double step = 1e-4, bend_m = height_at(&earth, 46 - step, 7.7) - 2 * height_at(&earth, 46, 7.7) +
                                       height_at(&earth, 46 + step, 7.7);
    expect_near(bend_m, 0, 0.01);
}

static void faces_meet_along_their_edges(void **state) {
    static const char *const worlds[] = {"Moon", "Mars", "Earth", "Phobos", "GJ 879 IV"};
    es_random random = {.seed = 1};
    for (int world = 0; world < ES_COUNT(worlds); world++) {
        const es_terrain terrain = terrain_of(worlds[world], DETAILED);
        const double apart = 1e-4 / terrain.radius_m;
        for (int trial = 0; trial < 12; trial++) {
            const es_mat3 face = es_cube_face(trial % 6);
            const double along = es_random_between(&random, -1, 1);
            expect_near(height_of_place(&terrain, es_unit(es_unapply(face, (es_vec3){1 - apart, along, 1}))),
                        height_of_place(&terrain, es_unit(es_unapply(face, (es_vec3){1 + apart, along, 1}))),
                        0.02);
        }
    }
}

static void relief_keeps_within_its_bound_and_seas_take_their_share(void **state) {
    enum { PLACES = 150 };
    static const char *const worlds[] = {"Earth", "Moon", "Europa", "Deimos", "GJ 879 IV", "Toliman IV"};
    es_random random = {.seed = 2};
    for (int world = 0; world < ES_COUNT(worlds); world++) {
        const es_terrain terrain = terrain_of(worlds[world], DETAILED);
        int wet = 0;
        for (int trial = 0; trial < PLACES; trial++) {
            const double height_m = height_of_place(&terrain, random_place(&random));
            expect_near(height_m, 0, es_terrain_relief_m(&terrain.body, &DETAILED));
            wet += height_m == 0;
        }
        expect_near((double)wet / PLACES, terrain.body.sea_share, 0.15);
    }
}

static void a_given_elevation_wins_and_keeps_the_sky_clear(void **state) {
    static const double sites[][3] = {{19.82, -155.47, 4200}, {32.78, -96.8, 140}, {31.5, 35.5, -430}};
    for (int site = 0; site < ES_COUNT(sites); site++) {
        const double latitude = sites[site][0] * ES_DEGREE, longitude = sites[site][1] * ES_DEGREE,
                     height_m = sites[site][2];
        const es_terrain earth = terrain_of(
            "Earth", (es_terrain_settings){ES_TERRAIN_DETAILED, NULL, true, latitude, longitude, height_m});
        expect_near(es_terrain_height(&earth, latitude, longitude), height_m, 1e-3);
        if (height_m > 0)
            expect_between(
                es_terrain_skyline(&earth, (es_place){latitude, longitude, height_m + 2}, site, NULL) /
                    ES_DEGREE,
                -3, 2);
    }
}

static void noise_is_even_and_the_same_in_any_batch(void **state) {
    enum { COUNT = 4001 };
    static es_vec3 places[COUNT];
    static float values[COUNT];
    es_random random = {.seed = 3};
    for (int index = 0; index < COUNT; index++) places[index] = random_place(&random);
    const es_noise noise = es_noise_of(5, 1e6);
    es_noise_fill(&noise, places, COUNT, values);
    double sum = 0;
    for (int index = 0; index < COUNT; index++) {
        float alone = 0;
        es_noise_fill(&noise, &places[index], 1, &alone);
        expect_near(values[index], alone, 0);
        sum += alone;
    }
    expect_near(sum / COUNT, 0, 4 * 0.3 / sqrt(COUNT));
}

typedef struct scenery {
    es_patch_cache cache;
    es_selection selection;
} scenery;

/* Looking along the x axis from 2 m over the Moon's north pole. */
static const es_selection *select_at_pole(scenery *made, const es_terrain *moon, double pixels_per_radian,
                                          int budget) {
    es_patch_cache_shape(&made->cache, 400, 400, 8);
    const es_ground_view view = {.eye_m = {0, 0, moon->radius_m + height_at(moon, 90, 0) + 2},
                                 .body_to_camera = {{{0, -1, 0}, {0, 0, 1}, {-1, 0, 0}}},
                                 .projection = es_projection_of(ES_RECTILINEAR, 60, 60, pixels_per_radian),
                                 .light = {1, {0, 1, 0}, 0.005},
                                 .cell_px = 4,
                                 .budget = budget,
                                 .allowance = INT_MAX,
                                 .most_reshaded = 10};
    assert_true(
        es_select_patches(&made->selection, &made->cache, es_patch_tree_of(&made->cache, moon), &view));
    return &made->selection;
}

static double nearest_m(const es_quarter *quarter, es_vec3 eye_m) {
    const es_vec3 local = es_apply(quarter->axes, es_sub(eye_m, quarter->centre_m)), half = quarter->half_m;
    return es_length(
        (es_vec3){fdim(fabs(local.x), half.x), fdim(fabs(local.y), half.y), fdim(fabs(local.z), half.z)});
}

static void patches_follow_the_lens_until_the_budget_binds(void **state) {
    scenery *made = calloc(1, sizeof *made);
    const es_terrain moon = terrain_of("Moon", DETAILED);
    const es_selection *chosen = select_at_pole(made, &moon, 400, 300);
    assert_false(chosen->budget_bound);
    const es_vec3 eye_m = {0, 0, moon.radius_m + height_at(&moon, 90, 0) + 2};
    for (const es_chosen_quarter *one = chosen->quarters; one < chosen->quarters + chosen->count; one++) {
        const double distance_m = nearest_m(&one->patch->quarters[one->quarter], eye_m);
        expect_between(es_grid_spacing(one->patch->grid.level) * moon.radius_m / distance_m * 400, 0, 4);
    }

    chosen = select_at_pole(made, &moon, 4000, 130);
    assert_true(chosen->budget_bound);
    assert_in_range(chosen->patch_count, 7, 130);
    const double from_below = chosen->cells_away;
    select_at_pole(made, &moon, 4000, 200);
    expect_near(select_at_pole(made, &moon, 4000, 130)->cells_away, from_below, 0);
    es_patch_cache_release(&made->cache);
    free(made);
}

/* The patches and the slow survey of the skyline are two ways to the same ground. */
static void patches_hide_the_sky_up_to_the_skyline(void **state) {
    scenery *made = calloc(1, sizeof *made);
    es_patch_cache_shape(&made->cache, 400, 400, 8);
    const es_terrain moon = terrain_of("Moon", DETAILED);
    const double height_m = height_at(&moon, 0, 0) + 2,
                 skyline = es_terrain_skyline(&moon, (es_place){0, 0, height_m}, 0, NULL);
    for (int side = -1; side <= 1; side += 2) {
        const double altitude = skyline + side * 0.3 * ES_DEGREE;
        const double over =
            es_ground_clearance(&made->cache, &moon, (es_vec3){moon.radius_m + height_m, 0, 0},
                                (es_vec3){sin(altitude), 0, cos(altitude)}, 0.02);
        expect_near(over / ES_DEGREE, side * 0.3, 0.15);
    }
    es_patch_cache_release(&made->cache);
    free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surveyed_places_are_at_their_heights),
        cmocka_unit_test(measured_terrain_invents_nothing),
        cmocka_unit_test(faces_meet_along_their_edges),
        cmocka_unit_test(relief_keeps_within_its_bound_and_seas_take_their_share),
        cmocka_unit_test(a_given_elevation_wins_and_keeps_the_sky_clear),
        cmocka_unit_test(noise_is_even_and_the_same_in_any_batch),
        cmocka_unit_test(patches_follow_the_lens_until_the_budget_binds),
        cmocka_unit_test(patches_hide_the_sky_up_to_the_skyline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
