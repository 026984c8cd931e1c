/* Finer maps and heights, from a stand-in for NASA's services. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/world.h"
#include "base/colour.h"
#include "earthshine/native.h"
#include "earthshine/network.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/stand_in.h"
#include "terrain/served/served_heights.h"
#include "terrain/served/served_maps.h"

enum { TILE = 256, WIDTH = 5760, HEIGHT = 2880, PLAIN = 100, BRIGHT = 140 };

/* In Algeria, and on Mars: each service has one bright patch there, in its finest tiles alone. */
static const double PATCH_NORTH_DEG = 26.3, PATCH_EAST_DEG = 3.4, PATCH_DEG = 0.1;
static bool garbled;

static void reply_with_map(stand_in_reply *reply, bool mercator, int z, int x, int y) {
    uint8_t(*rgb)[TILE][3] = malloc(TILE * sizeof *rgb);
    for (int row = 0; row < TILE; row++)
        for (int column = 0; column < TILE; column++) {
            const double down = ldexp(y + (row + 0.5) / TILE, -z),
                         across = ldexp(x + (column + 0.5) / TILE, -z - !mercator);
            const double north_deg =
                mercator ? atan(sinh(ES_PI * (1 - 2 * down))) / ES_DEGREE : 90 - 180 * down;
            const bool inside =
                z >= 6 && hypot(north_deg - PATCH_NORTH_DEG, 360 * across - 180 - PATCH_EAST_DEG) < PATCH_DEG;
            memset(rgb[row][column], inside ? BRIGHT : PLAIN, 3);
        }
    reply_with_png(reply, rgb[0][0], TILE);
    free(rgb);
}

/* Level but for one sample of 0x0102, at 45 N and 90 E. */
static void reply_with_heights(stand_in_reply *reply, bool big_endian) {
    reply->status = 200;
    reply->size = (size_t)2 * WIDTH * HEIGHT - garbled;
    reply->body = calloc(reply->size, 1);
    uint8_t *sample = reply->body + (size_t)2 * (HEIGHT / 4 * WIDTH + WIDTH / 4);
    sample[!big_endian] = 1, sample[big_endian] = 2;
}

static void answer(const char *path, stand_in_reply *reply) {
    char id[32] = "";
    int z = 0, x = 0, y = 0;
    const int fields = sscanf(path, "/%31[a-z_]/%d/%d/%d", id, &z, &x, &y);
    if (!strcmp(path, "/mola/megt90n000eb.img") || !strcmp(path, "/lola/ldem_16.img"))
        reply_with_heights(reply, id[0] == 'm');
    if (fields == 4 && !strcmp(id, "blue_marble")) reply_with_map(reply, true, z, x, y);
    if (fields == 4 && !strcmp(id, "viking") && z <= 6) reply_with_map(reply, false, z, x, y);
}

static es_host *host;
static es_world *world;

static const es_pack *open_online(void) {
    stand_in_start(answer);
    expect_ok(es_native_host_open(TEST_PACK, &host, &error));
    es_native_set_online(host, true);
    expect_ok(es_world_open(host, &world, &error));
    return es_world_pack(world);
}

static int close_all(void **state) {
    es_world_close(world);
    es_native_host_close(host);
    stand_in_stop();
    return 0;
}

static double green_at(const es_pack *pack, const es_map *map, int level, double north_deg, double east_deg) {
    static uint8_t pixels[ES_MAP_TILE][ES_MAP_TILE][4];
    const int x = (int)((east_deg + 180) / 360 * es_map_width(level)),
              y = (int)((90 - north_deg) / 360 * es_map_width(level));
    expect_ok(es_served_map_tile(pack, map, level, x / ES_MAP_TILE, y / ES_MAP_TILE, pixels[0][0], &error));
    return es_srgb_decode(pixels[y % ES_MAP_TILE][x % ES_MAP_TILE][1] / 255.0);
}

/* Mars's finest tiles are missing, so coarser ones serve. */
static void detail_falls_in_its_place_and_the_pack_keeps_the_level(void **state) {
    const es_pack *pack = open_online();
    const double contrast = es_srgb_decode(BRIGHT / 255.0) / es_srgb_decode(PLAIN / 255.0);
    for (int naif_id = 399; naif_id <= 499; naif_id += 100) {
        es_map packed, served;
        expect_ok(es_map_find(pack, naif_id, ES_MAP_COLOUR, &packed, &error));
        expect_ok(es_served_map_find(pack, naif_id, ES_MAP_COLOUR, &served, &error));
        assert_int_equal(served.levels, 8);
        for (int aside = 0; aside <= 1; aside++) {
            const double north_deg = PATCH_NORTH_DEG + 2 * PATCH_DEG * aside;
            expect_close(green_at(pack, &served, 7, north_deg, PATCH_EAST_DEG) /
                             green_at(pack, &served, packed.levels - 1, north_deg, PATCH_EAST_DEG),
                         aside ? 1 : contrast, 0.12);
        }
    }
    assert_true(es_pack_owes_credit(pack, es_service_named("viking")));
}

static void each_altimeter_has_its_own_byte_order_and_unit(void **state) {
    const es_pack *pack = open_online();
    es_heights mars, moon;
    expect_ok(es_served_heights_open(pack, 499, &mars, &error));
    expect_ok(es_served_heights_open(pack, 301, &moon, &error));
    assert_int_equal(mars.metres[HEIGHT / 4 * WIDTH + 3 * WIDTH / 4], 258);
    assert_int_equal(moon.metres[HEIGHT / 4 * WIDTH + 3 * WIDTH / 4], 129);
    expect_ok(es_served_heights_open(pack, 499, &mars, &error));
    assert_int_equal(stand_in_requests(), 2);
}

static void a_file_that_is_cut_short_makes_no_picture(void **state) {
    open_online();
    garbled = true;
    const program_run run = run_program(
        "render --at Mars --site 0,0 --size 16x16 --quality low --online -o %s", scratch_path("mars.png"));
    garbled = false;
    assert_int_equal(run.exit_code, 1);
    expect_contains(run.err, "Planetary Data System");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(detail_falls_in_its_place_and_the_pack_keeps_the_level, close_all),
        cmocka_unit_test_teardown(each_altimeter_has_its_own_byte_order_and_unit, close_all),
        cmocka_unit_test_teardown(a_file_that_is_cut_short_makes_no_picture, close_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
