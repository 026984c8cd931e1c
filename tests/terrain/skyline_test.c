/* The skyline that a view keeps between questions. */
#include "support/expect.h"
#include "support/picture.h"

#include "api/view.h"
#include "terrain/earth/skyline.h"

enum { SIDE = 1201, WALL_COLUMN = 722, PLAIN_M = 256 };

/* A plain, and 122 columns east of its middle the top of a slope that climbs to a plateau. */
static es_bytes tile_with_wall(uint8_t heights[SIDE][SIDE][2], int top_m) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const int height_m = (int)es_mix(top_m, PLAIN_M, es_clamp((WALL_COLUMN - column) / 30.0, 0, 1));
            heights[row][column][0] = (uint8_t)(height_m >> 8), heights[row][column][1] = (uint8_t)height_m;
        }
    return (es_bytes){&heights[0][0][0], sizeof(uint8_t[SIDE][SIDE][2])};
}

static void expect_wall(es_view *view, double eye_m, double top_m) {
    static es_crest crests[ES_SKYLINE_STEPS];
    const es_terrain_settings measured = {.kind = ES_TERRAIN_MEASURED, .dem = &view->heights};
    es_terrain earth;
    expect_ok(es_terrain_open(&earth, &view->picture.system, ES_EARTH, &measured, &error));
    expect_ok(
        es_skyline_survey(&earth, (es_place){27.5 * ES_DEGREE, 86.5 * ES_DEGREE, eye_m}, crests, &error));
    const double away_m = 122.0 / 1200 * 111.4e3 * cos(27.5 * ES_DEGREE);
    expect_near(crests[ES_SKYLINE_STEPS / 4].geometric, atan((top_m - eye_m) / away_m), 0.15 * ES_DEGREE);
}

static void it_follows_the_eye_and_the_heights(void **state) {
    static uint8_t high[SIDE][SIDE][2], low[SIDE][SIDE][2];
    es_view *view = open_view("--site 27.5,86.5");
    expect_ok(es_view_add_heights(view, "N27E086.hgt", tile_with_wall(high, 2816), &error));
    expect_wall(view, 258, 2816);
    expect_wall(view, 258, 2816);
    expect_wall(view, 1000, 2816);
    es_dem_forget_files(&view->heights);
    expect_ok(es_view_add_heights(view, "N27E086.hgt", tile_with_wall(low, 2048), &error));
    expect_wall(view, 1000, 2048);
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_follows_the_eye_and_the_heights)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
