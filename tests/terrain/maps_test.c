/* The baked maps against features whose places and heights are published. */
#include "support/expect.h"

#include <stdlib.h>

#include "base/colour.h"
#include "support/data.h"
#include "terrain/maps.h"

enum { MOON = 301, EARTH = 399 };

static es_map map_of(int naif_id, es_map_layer layer) {
    es_map map;
    expect_ok(es_map_find(test_pack(), naif_id, layer, &map, &error));
    assert_true(map.levels > 0);
    return map;
}

/* The codes, from 0 to 1, at a place in degrees. A level past the last means the last. */
static es_rgb codes_at(int naif_id, es_map_layer layer, int level, double latitude, double longitude) {
    static uint8_t tile[ES_MAP_TILE * ES_MAP_TILE * 4];
    const es_map map = map_of(naif_id, layer);
    if (level >= map.levels) level = map.levels - 1;
    const int x = (int)((longitude + 180) / 360 * es_map_width(level));
    const int y = (int)((90 - latitude) / 180 * es_map_height(level));
    expect_ok(es_map_tile(test_pack(), &map, level, x / ES_MAP_TILE, y / ES_MAP_TILE, tile, &error));
    const uint8_t *texel = tile + (y % ES_MAP_TILE * ES_MAP_TILE + x % ES_MAP_TILE) * map.channels;
    return es_rgb_scale(map.channels == 1 ? es_grey(*texel) : (es_rgb){texel[0], texel[1], texel[2]},
                        1 / 255.0);
}

static double brightness_at(int naif_id, double latitude, double longitude) {
    return es_srgb_decode(codes_at(naif_id, ES_MAP_COLOUR, 0, latitude, longitude).g);
}

static void known_features_are_where_they_belong(void **state) {
    static const struct {
        int naif_id;
        double dark[2], bright[2], least_ratio;
    } pairs[] = {
        {MOON, {17, 59}, {17, -121}, 1.5},   /* Mare Crisium, and highlands half a turn away */
        {499, {8, 70}, {8, -110}, 2},        /* Syrtis Major, Tharsis */
        {499, {46, -30}, {-42, 70}, 1.5},    /* Acidalia, Hellas */
        {503, {35, -145}, {-38, -166}, 1.3}, /* Galileo Regio, Osiris */
        {504, {15, 124}, {15, -56}, 1.2},    /* the trailing side, Valhalla */
        {605, {0, 60}, {-14, -112}, 1.2},    /* the trailing side, Inktomi */
        {608, {10, -90}, {-35, 90}, 3},      /* Cassini Regio, the trailing side */
        {999, {-5, 100}, {20, 178}, 3},      /* Belton Regio, Sputnik Planitia */
    };
    for (int index = 0; index < ES_COUNT(pairs); index++)
        expect_between(brightness_at(pairs[index].naif_id, pairs[index].bright[0], pairs[index].bright[1]) /
                           brightness_at(pairs[index].naif_id, pairs[index].dark[0], pairs[index].dark[1]),
                       pairs[index].least_ratio, 100);
}

static void the_earth_has_its_reflectances(void **state) {
    expect_between(brightness_at(EARTH, 23, 12), 0.2, 0.4);              /* the Sahara */
    expect_between(brightness_at(EARTH, -5, -65), 0.02, 0.06);           /* the Amazon */
    expect_between(brightness_at(EARTH, 74, -40), 0.75, 0.95);           /* Greenland */
    expect_between(codes_at(EARTH, ES_MAP_SEA, 9, -20, -120).g, 0, 0.1); /* the Pacific is clear */
    expect_near(map_of(EARTH, ES_MAP_SEA).mean.r, 0.71, 0.015);
}

/* The source's tiles overlap, and a border left in would move these by up to 70 km. */
static void narrow_seas_and_cities_are_in_place(void **state) {
    expect_between(codes_at(EARTH, ES_MAP_SEA, 9, 50.98, 1.5).r, 0.9, 1);        /* the Strait of Dover */
    expect_between(codes_at(EARTH, ES_MAP_SEA, 9, 51.2, 1.1).r, 0, 0.1);         /* Kent */
    expect_between(codes_at(EARTH, ES_MAP_SEA, 9, -0.4, -91.55).r, 0, 0.1);      /* Fernandina */
    expect_between(codes_at(EARTH, ES_MAP_LIGHTS, 9, 36.15, -115.15).g, 0.8, 1); /* Las Vegas */
    expect_between(codes_at(EARTH, ES_MAP_LIGHTS, 9, 36.6, -115.3).g, 0, 0.2);   /* the desert beside it */
}

static void slopes_rise_toward_the_mountains(void **state) {
    const double level = 128 / 255.0;
    assert_true(codes_at(EARTH, ES_MAP_NORMALS, 0, 27.2, 88).g > level + 0.02); /* north into the Himalaya */
    assert_true(codes_at(EARTH, ES_MAP_NORMALS, 0, -22, -69).r > level + 0.02); /* east into the Andes */
    assert_true(codes_at(MOON, ES_MAP_NORMALS, 9, -43.3, -12.6).r < level - 0.1); /* down Tycho's west wall */
}

static void a_mean_is_that_of_the_smallest_level(void **state) {
    static uint8_t tile[ES_MAP_TILE * ES_MAP_TILE * 2];
    const es_map map = map_of(MOON, ES_MAP_COLOUR);
    expect_ok(es_map_tile(test_pack(), &map, 0, 0, 0, tile, &error));
    double sum = 0, area = 0;
    for (int at = 0; at < es_map_width(0) * es_map_height(0); at++) {
        const int row = at / es_map_width(0);
        const double weight = sin(M_PI * (row + 0.5) / es_map_height(0));
        sum += weight * es_srgb_decode(tile[4 * at + 1] / 255.0);
        area += weight;
    }
    expect_close(sum / area, map.mean.g, 0.01);
}

static double height_at(int naif_id, double latitude, double longitude) {
    es_heights grid;
    expect_ok(es_heights_open(test_pack(), naif_id, &grid, &error));
    return grid.metres[(int)((90 - latitude) / 180 * grid.height) * grid.width +
                       (int)((longitude + 180) / 360 * grid.width)];
}

static void heights_match_surveyed_places(void **state) {
    expect_near(height_at(EARTH, 39.74, -104.99), 1610, 50); /* Denver */
    expect_near(height_at(EARTH, -20.2, -67.6), 3656, 50);   /* the Salar de Uyuni */
    expect_near(height_at(EARTH, 72.58, -38.46), 3216, 50);  /* Summit Station */
    expect_near(height_at(EARTH, 29.6, 27), -133, 30);       /* the Qattara Depression */
    expect_near(height_at(EARTH, 11.37, 142.4), 0, 0);       /* the sea over the Challenger Deep */
    expect_near(height_at(MOON, 0.67, 23.47), -1925, 250);   /* Apollo 11 */
    expect_near(height_at(MOON, -45.45, 177.6), -5935, 250); /* Chang'e 4 */
    expect_near(height_at(MOON, 44.12, -19.51), -2640, 250); /* Chang'e 3 */
}

static double ring_depth(const es_ring_profile *rings, double radius_km) {
    return rings
        ->samples[(int)((radius_km * 1e3 - rings->inner_m) / (rings->outer_m - rings->inner_m) *
                        ES_RING_SAMPLES)]
        .optical_depth;
}

static void saturn_has_its_rings_and_gaps(void **state) {
    const es_ring_profile *rings;
    expect_ok(es_ring_profile_open(test_pack(), 699, &rings, &error));
    expect_between(ring_depth(rings, 83000), 0.05, 0.2);  /* C */
    expect_between(ring_depth(rings, 107000), 2, 6);      /* B */
    expect_between(ring_depth(rings, 119000), 0.03, 0.2); /* the Cassini Division */
    expect_between(ring_depth(rings, 130000), 0.4, 0.8);  /* A */
    expect_near(ring_depth(rings, 133589), 0, 0.001);     /* the Encke Gap */
}

static void what_was_not_measured_is_absent(void **state) {
    es_map map;
    es_heights heights;
    const es_ring_profile *rings;
    expect_ok(es_map_find(test_pack(), MOON, ES_MAP_CLOUDS, &map, &error));
    expect_ok(es_heights_open(test_pack(), 599, &heights, &error));
    expect_ok(es_ring_profile_open(test_pack(), EARTH, &rings, &error));
    assert_int_equal(map.levels, 0);
    assert_int_equal(heights.width, 0);
    assert_null(rings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_features_are_where_they_belong),
        cmocka_unit_test(the_earth_has_its_reflectances),
        cmocka_unit_test(narrow_seas_and_cities_are_in_place),
        cmocka_unit_test(slopes_rise_toward_the_mountains),
        cmocka_unit_test(a_mean_is_that_of_the_smallest_level),
        cmocka_unit_test(heights_match_surveyed_places),
        cmocka_unit_test(saturn_has_its_rings_and_gaps),
        cmocka_unit_test(what_was_not_measured_is_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
