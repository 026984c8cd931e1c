/* What invented relief may and may not do on the Earth. */
#include "astro/solar/solar.h"
#include "base/random.h"
#include "rig/observatory.h"
#include "support/expect.h"
#include "support/picture.h"
#include "terrain/earth/carving.h"

/* The Alps, the Karakoram, the Andes, a fjord and Lake Geneva's shore. */
static const double MOUNTAINS[][2] = {{46.4, 9.3}, {35.9, 75.6}, {-33.1, -70.1}, {61.2, 6.9}, {46.44, 6.92}};

static es_terrain earth_round(const char *kind, double latitude_deg, double longitude_deg,
                              const char *elevation) {
    const es_observatory *at = observatory_of("--site %.6f,%.6f%s --terrain %s --time 2025-01-01T00:00Z",
                                              latitude_deg, longitude_deg, elevation, kind);
    const es_pose pose = es_observatory_pose(at, at->settings.time);
    es_terrain earth;
    expect_ok(es_terrain_open(&earth, &at->system, ES_EARTH, &pose.terrain, &error));
    return earth;
}

static double height_near(const es_terrain *earth, double north_m, double east_m) {
    const es_terrain_settings *site = &earth->settings;
    return es_terrain_height(earth, site->pin_latitude + north_m / earth->radius_m,
                             site->pin_longitude + east_m / earth->radius_m / cos(site->pin_latitude));
}

/* So no skyline rises, from any height. */
static void it_only_cuts_down_and_not_underfoot(void **state) {
    es_random random = {.seed = 1};
    for (int site = 0; site < ES_COUNT(MOUNTAINS); site++) {
        const es_terrain real = earth_round("measured", MOUNTAINS[site][0], MOUNTAINS[site][1], ""),
                         drawn = earth_round("detailed", MOUNTAINS[site][0], MOUNTAINS[site][1], "");
        expect_near(height_near(&drawn, 0, 0), height_near(&real, 0, 0), 0.02);
        double deepest_m = 0;
        for (int trial = 0; trial < 60; trial++) {
            const es_vec3 way =
                es_scale(es_direction(es_random_between(&random, 0, ES_TAU), 0), pow(1e5, trial / 60.0));
            const double invented_m = height_near(&drawn, way.x, way.y) - height_near(&real, way.x, way.y);
            expect_between(invented_m, -3000, ES_HIGHEST_INVENTED_M + 0.02);
            deepest_m = fmin(deepest_m, invented_m);
        }
        expect_between(deepest_m, -3000, -100); /* mountains still have valleys */
    }
}

static void it_does_not_move_the_eye(void **state) {
    for (int site = 0; site < ES_COUNT(MOUNTAINS); site++) {
        const double real_m =
            observatory_of("--site %g,%g --terrain measured", MOUNTAINS[site][0], MOUNTAINS[site][1])
                ->ground_m;
        expect_near(observatory_of("--site %g,%g", MOUNTAINS[site][0], MOUNTAINS[site][1])->ground_m, real_m,
                    0);
    }
}

/* Kansas, the Pampas, the Hungarian plain and the Ganges': none has a hill of 20 m in 5 km. */
static void plains_stay_flat(void **state) {
    static const double plains[][2] = {{38.5, -101}, {-35.5, -62}, {47.3, 20.8}, {26.5, 82}};
    for (int site = 0; site < ES_COUNT(plains); site++) {
        const es_terrain real = earth_round("measured", plains[site][0], plains[site][1], ""),
                         drawn = earth_round("detailed", plains[site][0], plains[site][1], "");
        for (int step = 1; step <= 20; step++)
            expect_near(height_near(&drawn, 700 * step, 1300 * step),
                        height_near(&real, 700 * step, 1300 * step), 12);
    }
}

/* The Matterhorn's faces fall some 1,000 m in the first kilometre. Dallas is flat. */
static void a_summit_falls_away_on_every_side(void **state) {
    const es_terrain peak = earth_round("detailed", 45.9766, 7.6585, ",4478"),
                     town = earth_round("detailed", 32.78, -96.8, ",170");
    expect_near(height_near(&peak, 0, 0), 4478, 0.02);
    for (int side = 0; side < 8; side++) {
        const es_vec3 way = es_direction(side * ES_TAU / 8, 0);
        expect_between(4478 - height_near(&peak, 100 * way.x, 100 * way.y), 40, 200);
        expect_between(4478 - height_near(&peak, 1000 * way.x, 1000 * way.y), 500, 1500);
        expect_near(height_near(&town, 100 * way.x, 100 * way.y), 170, 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_only_cuts_down_and_not_underfoot),
        cmocka_unit_test(it_does_not_move_the_eye),
        cmocka_unit_test(plains_stay_flat),
        cmocka_unit_test(a_summit_falls_away_on_every_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
