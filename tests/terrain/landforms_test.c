/* Other worlds' named relief, against published figures. */
#include "astro/features/features.h"
#include "rig/observatory.h"
#include "support/expect.h"
#include "support/picture.h"

typedef struct span {
    double lowest_m, mean_m, highest_m;
} span;

static es_terrain terrain_of(const char *name) {
    const es_observatory *at = observatory_of("--at '%s' --time 2025-01-01T00:00Z", name);
    es_terrain terrain;
    expect_ok(es_terrain_open(&terrain, &at->system, at->subject,
                              &(es_terrain_settings){.kind = ES_TERRAIN_DETAILED}, &error));
    return terrain;
}

/* Of the ground on a circle round a place. */
static span ring(const es_terrain *terrain, double north_deg, double east_deg, double radius_km) {
    enum { SPOKES = 12 };
    const es_vec3 up = es_direction(east_deg * ES_DEGREE, north_deg * ES_DEGREE),
                  east = es_direction(east_deg * ES_DEGREE + ES_PI / 2, 0);
    const double arc = 1e3 * radius_km / terrain->radius_m;
    span found = {INFINITY, 0, -INFINITY};
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        const double azimuth = spoke * ES_TAU / SPOKES;
        const es_vec3 toward = es_add_scaled(es_scale(es_cross(up, east), cos(azimuth)), east, sin(azimuth)),
                      there = es_add_scaled(es_scale(up, cos(arc)), toward, sin(arc));
        const double height_m = es_terrain_height_over(terrain, es_latitude(there), es_longitude(there), 200);
        found = (span){fmin(found.lowest_m, height_m), found.mean_m + height_m / SPOKES,
                       fmax(found.highest_m, height_m)};
    }
    return found;
}

/* Smith and others 2001; Plescia 2004. */
static void olympus_mons_is_a_shield_with_a_caldera_and_a_scarp(void **state) {
    const es_terrain mars = terrain_of("Mars");
    const double north = 18.4, east = 226.8, rim_m = ring(&mars, north, east, 50).highest_m;
    expect_near(rim_m, 21200, 700);
    expect_between(rim_m - ring(&mars, north, east, 15).lowest_m, 2000, 4000);
    expect_between(ring(&mars, north, east, 240).mean_m, 5000, 10000);
    expect_between(ring(&mars, north, east, 380).mean_m, -2000, 2500);
}

static void valles_marineris_and_hellas_are_as_deep_as_mola_found(void **state) {
    const es_terrain mars = terrain_of("Mars");
    const span coprates = ring(&mars, -13.2, 298.5, 10), plateau = ring(&mars, -18, 296, 50);
    expect_near(coprates.lowest_m, -4800, 900);
    expect_between(plateau.mean_m - coprates.lowest_m, 7000, 10000);
    expect_near(ring(&mars, -42.4, 70.5, 300).mean_m, -6600, 800);
    expect_between(ring(&mars, -42.4, 70.5, 1500).mean_m, 0, 2500);
}

static void the_landers_stand_at_their_levels(void **state) {
    const es_terrain mars = terrain_of("Mars");
    expect_near(ring(&mars, 22.27, -47.95, 0).mean_m, -3627, 300);  /* Viking 1 */
    expect_near(ring(&mars, -4.59, 137.442, 0).mean_m, -4501, 300); /* Curiosity */
    expect_near(ring(&mars, 18.445, 77.451, 0).mean_m, -2570, 300); /* Perseverance */
}

/* From the rim to the floor. Tycho: Margot and others 1999. Plato and Bessel have no figure in the baker. */
static void craters_have_their_depths(void **state) {
    static const struct {
        const char *body;
        double north_deg, east_deg, diameter_km, floor, depth_m, share;
    } craters[] = {{"Moon", -43.3, -11.22, 85.3, 0.4, 4700, 0.2}, /* Tycho */
                   {"Moon", 51.62, -9.38, 100.7, 0.4, 1470, 0.4}, /* Plato */
                   {"Moon", 21.73, 17.92, 15.6, 0.15, 1740, 0.4}, /* Bessel */
                   {"Mimas", -1.38, -111.76, 139, 0.45, 11000, 0.2} /* Herschel */};
    for (int i = 0; i < ES_COUNT(craters); i++) {
        const es_terrain terrain = terrain_of(craters[i].body);
        const double north = craters[i].north_deg, east = craters[i].east_deg,
                     radius_km = craters[i].diameter_km / 2;
        expect_close(ring(&terrain, north, east, radius_km).mean_m -
                         ring(&terrain, north, east, craters[i].floor * radius_km).mean_m,
                     craters[i].depth_m, craters[i].share);
    }
}

/* Rays are traced only within the bound, and a feature is aimed at where its ground is drawn. */
static void named_features_lie_on_the_drawn_ground(void **state) {
    static const char *const worlds[] = {"Mars", "Moon",    "Venus", "Mercury",
                                         "Io",   "Iapetus", "Vesta", "Pluto"};
    for (int world = 0; world < ES_COUNT(worlds); world++) {
        const es_terrain terrain = terrain_of(worlds[world]);
        const es_observatory *at = observatory_of("--at '%s' --time 2025-01-01T00:00Z", worlds[world]);
        const double bound_m = es_terrain_relief_m(&terrain.body, &terrain.settings);
        es_features features;
        expect_ok(es_features_open(&at->system, at->subject, &features, &error));
        assert_true(features.count > 20);
        for (int index = 0; index < features.count; index += 1 + features.count / 40) {
            const es_feature feature = es_features_at(&features, index);
            const double ground_m = es_terrain_height(&terrain, feature.latitude_deg * ES_DEGREE,
                                                      feature.longitude_deg * ES_DEGREE);
            expect_between(ground_m, -bound_m, bound_m);
            expect_near(feature.elevation_m, ground_m, 500 + 0.01 * feature.diameter_m);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(olympus_mons_is_a_shield_with_a_caldera_and_a_scarp),
        cmocka_unit_test(valles_marineris_and_hellas_are_as_deep_as_mola_found),
        cmocka_unit_test(the_landers_stand_at_their_levels), cmocka_unit_test(craters_have_their_depths),
        cmocka_unit_test(named_features_lie_on_the_drawn_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
