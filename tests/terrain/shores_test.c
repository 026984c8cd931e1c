/* The Earth's coasts and lakes. Places and levels are from atlases. */
#include <stdlib.h>

#include "astro/solar/solar.h"
#include "rig/observatory.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/picture.h"
#include "terrain/earth/ground.h"
#include "terrain/earth/waters.h"

static const es_terrain_settings MEASURED = {.kind = ES_TERRAIN_MEASURED};

static const es_system *sol(void) {
    return &observatory_of("--at Earth --time 2025-01-01T00:00Z")->system;
}

static es_ground ground_at(es_terrain_settings settings, double latitude_deg, double longitude_deg) {
    es_ground ground;
    expect_ok(
        es_ground_at(sol(), &settings, latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE, &ground, &error));
    return ground;
}

static es_terrain_settings pinned_at(double latitude_deg, double longitude_deg, double elevation_m) {
    return (es_terrain_settings){.kind = ES_TERRAIN_MEASURED,
                                 .pinned = true,
                                 .pin_latitude = latitude_deg * ES_DEGREE,
                                 .pin_longitude = longitude_deg * ES_DEGREE,
                                 .pin_height_m = elevation_m};
}

static void places_have_their_cover(void **state) {
    static const struct {
        double latitude, longitude;
        es_cover cover;
    } places[] = {
        {37.8267, -122.4228, ES_COVER_LAND}, /* Alcatraz */
        {37.82, -122.478, ES_COVER_WATER},   /* the Golden Gate */
        {40.78, -73.965, ES_COVER_LAND},     /* Central Park */
        {35.95, -5.6, ES_COVER_WATER},       /* the Strait of Gibraltar */
        {2.6, 98.8, ES_COVER_LAND},          /* Samosir, in Lake Toba */
        {-3.165, -60.02, ES_COVER_WATER},    /* the Rio Negro at Manaus */
        {45, 60, ES_COVER_LAND},             /* the bed of the Aral Sea */
        {67, 180, ES_COVER_LAND},
        {67, -180, ES_COVER_LAND}, /* Chukotka */
        {0, 0, ES_COVER_WATER},
        {90, 0, ES_COVER_WATER},
        {-90, 0, ES_COVER_ICE},
        {-81, 180, ES_COVER_ICE},        /* the Ross Ice Shelf */
        {72.58, -38.46, ES_COVER_ICE},   /* Summit Station */
        {-20.13, -67.49, ES_COVER_LAND}, /* the Salar de Uyuni, as white */
    };
    for (int index = 0; index < ES_COUNT(places); index++)
        if (ground_at(MEASURED, places[index].latitude, places[index].longitude).cover != places[index].cover)
            fail_msg("the cover at %g,%g is wrong", places[index].latitude, places[index].longitude);
}

static void lakes_lie_at_their_own_levels(void **state) {
    static const double lakes[][4] = {
        {39, 52, -28, 0},         /* the Caspian */
        {31.65, 35.52, -430, 0},  /* the Dead Sea */
        {-15.6, -69.6, 3812, 0},  /* Titicaca */
        {46.42, 6.4, 372, 0},     /* Geneva */
        {39.0, -120.02, 1897, 0}, /* Tahoe */
        {47.88, 12.47, 518, 30},  /* the Chiemsee, which has no published level here */
        {43.13, 12.12, 258, 30},  /* Trasimeno, the same */
    };
    for (int index = 0; index < ES_COUNT(lakes); index++) {
        const es_ground ground = ground_at(MEASURED, lakes[index][0], lakes[index][1]);
        assert_int_equal(ground.cover, ES_COVER_WATER);
        expect_near(ground.elevation_m, lakes[index][2], lakes[index][3] + 1e-3);
    }
}

static void land_below_sea_level_is_dry(void **state) {
    static const double places[][4] = {
        {36.23, -116.77, -86, 60}, /* Badwater */
        {31.87, 35.46, -258, 80},  /* Jericho */
        {52.31, 4.76, -4, 10},     /* Schiphol */
        {46.35, 48.07, -23, 15},   /* Astrakhan */
    };
    for (int index = 0; index < ES_COUNT(places); index++) {
        const double *place = places[index];
        assert_int_equal(ground_at(MEASURED, place[0], place[1]).cover, ES_COVER_LAND);
        expect_near(ground_at(MEASURED, place[0], place[1]).elevation_m, place[2], place[3]);
        const es_ground given = ground_at(pinned_at(place[0], place[1], place[2]), place[0], place[1]);
        assert_int_equal(given.cover, ES_COVER_LAND);
        expect_near(given.elevation_m, place[2], 1e-3);
    }
}

/* A grid finds its water by counting the lines across it, and a single point by another path. One line that
 * either missed would streak a whole row. */
static void grids_and_points_agree(void **state) {
    static const double centres[][2] = {{60.3, 5.1}, {-16.8, 180}, {53.6, 0},
                                        {0, 104.5},  {62, 28},     {-16, 45}};
    enum { SIDE = 40, LEVEL = 9 };
    static es_terrain_sample samples[SIDE * SIDE];
    static es_vec3 places[SIDE * SIDE];
    es_terrain earth;
    expect_ok(es_terrain_open(&earth, sol(), ES_EARTH, &MEASURED, &error));
    for (int index = 0; index < ES_COUNT(centres); index++) {
        const es_vec3 centre = es_place_of_level(
            &earth.body, es_direction(centres[index][1] * ES_DEGREE, centres[index][0] * ES_DEGREE));
        double x = 0, y = 0;
        es_grid_locate(es_face_of(centre), LEVEL, centre, &x, &y);
        es_terrain_grid *grid = &(es_terrain_grid){
            es_face_of(centre), LEVEL, (int)x - SIDE / 2, (int)y - SIDE / 2, SIDE, 0, samples};
        es_grid_places(grid, places);
        assert_true(es_waters_mark(&earth, grid, places));
        for (int at = 0; at < ES_COUNT(places); at++) {
            const es_vec3 up = es_level_of_place(&earth.body, places[at]);
            es_water water = 0;
            expect_ok(es_shores_water_at(test_pack(), ES_SHORES_FINE, es_latitude(up), es_longitude(up),
                                         &water, &error));
            if (abs(grid->samples[at].shore) > ES_SHORE_STEPS / 100)
                assert_int_equal(grid->samples[at].shore < 0, water != 0);
        }
    }
}

static void a_place_in_the_water_moves_to_the_nearest_land(void **state) {
    const double harbour[2] = {-33.855 * ES_DEGREE, 151.24 * ES_DEGREE}; /* Sydney's */
    double latitude = harbour[0], longitude = harbour[1];
    assert_int_equal(ground_at(MEASURED, -33.855, 151.24).cover, ES_COVER_WATER);
    expect_ok(es_shore_nearest_land(test_pack(), &latitude, &longitude, 60, 5000, &error));
    assert_int_equal(ground_at(MEASURED, latitude / ES_DEGREE, longitude / ES_DEGREE).cover, ES_COVER_LAND);
    expect_between(6371e3 * es_angle(es_direction(longitude, latitude), es_direction(harbour[1], harbour[0])),
                   60, 1200);
    latitude = longitude = 0;
    expect_ok(es_shore_nearest_land(test_pack(), &latitude, &longitude, 60, 5000, &error));
    expect_near(hypot(latitude, longitude), 0, 0);
}

static void a_given_elevation_leaves_the_water_level(void **state) {
    const es_terrain_settings sugarloaf = pinned_at(-22.9492, -43.1545, 396), rock = pinned_at(30, -40, 25);
    expect_near(ground_at(sugarloaf, -22.9492, -43.1545).elevation_m, 396, 1e-3);
    expect_near(ground_at(sugarloaf, -22.96, -43.14).elevation_m, 0, 1e-3);
    assert_int_equal(ground_at(rock, 30, -40).cover, ES_COVER_LAND);
    expect_near(ground_at(rock, 30, -40).elevation_m, 25, 1e-3);
    assert_int_equal(ground_at(rock, 30.01, -40).cover, ES_COVER_WATER);
    assert_int_equal(ground_at(pinned_at(30, -40, 0), 30, -40).cover, ES_COVER_WATER);
    /* A boat's own elevation corrects an estimated lake, all over. */
    expect_near(ground_at(pinned_at(47.88, 12.47, 470), 47.89, 12.48).elevation_m, 470, 1e-3);
}

static es_terrain_settings with_tile(const char *name, int (*height_m)(int column, int row)) {
    static uint8_t heights[1201][1201][2];
    static es_dem dem;
    for (int row = 0; row < 1201; row++)
        for (int column = 0; column < 1201; column++) {
            heights[row][column][0] = (uint8_t)(height_m(column, row) >> 8);
            heights[row][column][1] = (uint8_t)height_m(column, row);
        }
    expect_ok(es_dem_add(&dem, name, (es_bytes){&heights[0][0][0], sizeof heights}, &error));
    return (es_terrain_settings){.kind = ES_TERRAIN_MEASURED, .dem = &dem};
}

/* The North Sea's bed, with an island that GSHHG lacks, and polders to the east. */
static int holland_m(int column, int row) {
    return hypot(column - 240, row - 600) < 20 ? 15 : column < 480 ? -25 : -4;
}

static int lake_bed_m(int column, int row) {
    return 20 + (column + row) / 100;
}

static int flat_lake_m(int column, int row) {
    return row < 300 ? 521 : 521 + 3 * column;
}

static void real_heights_keep_the_water_right(void **state) {
    const es_terrain_settings holland = with_tile("N52E004.hgt", holland_m);
    assert_int_equal(ground_at(holland, 52.7, 4.2).cover, ES_COVER_WATER);
    expect_near(ground_at(holland, 52.7, 4.2).elevation_m, 0, 1e-3);
    assert_int_equal(ground_at(holland, 52.5, 4.2).cover, ES_COVER_LAND);
    expect_near(ground_at(holland, 52.5, 4.2).elevation_m, 15, 0.01);
    assert_int_equal(ground_at(holland, 52.31, 4.76).cover, ES_COVER_LAND);
    expect_near(ground_at(holland, 52.31, 4.76).elevation_m, -4, 0.01);
    /* Michigan's surface is published, and the Chiemsee's is the tile's. */
    expect_near(ground_at(with_tile("N43W088.hgt", lake_bed_m), 43.5, -87.2).elevation_m, 176, 1e-3);
    const es_ground chiemsee = ground_at(with_tile("N47E012.hgt", flat_lake_m), 47.88, 12.47);
    assert_int_equal(chiemsee.cover, ES_COVER_WATER);
    expect_near(chiemsee.elevation_m, 521, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_have_their_cover),
        cmocka_unit_test(lakes_lie_at_their_own_levels),
        cmocka_unit_test(land_below_sea_level_is_dry),
        cmocka_unit_test(grids_and_points_agree),
        cmocka_unit_test(a_place_in_the_water_moves_to_the_nearest_land),
        cmocka_unit_test(a_given_elevation_leaves_the_water_level),
        cmocka_unit_test(real_heights_keep_the_water_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
