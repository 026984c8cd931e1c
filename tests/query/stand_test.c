/* Where to stand for a landmark, and what a site is like. */
#include "support/expect.h"
#include "support/picture.h"
#include "support/planning.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/units.h"
#include "native/output_file.h"

#define stand(...) answer_to(es_ask_stand, __VA_ARGS__)

/* A mast in the open Atlantic, on the equator at an equinox. */
#define MAST "'landmark': '0,-30,0', 'landmark.height': 300, 'date': '2024-03-20'"

static bool is_true(const cJSON *object, const char *key) {
    return cJSON_IsTrue(cJSON_GetObjectItem(object, key));
}

/* From 20 km the top is 298 m over the eye: 0.854 degrees on a flat Earth, less 0.090 for the curve, and
 * 0.012 more for the air. There Bennett's formula lifts the Sun's lower limb by 0.44, and its radius is
 * 0.268. */
static void the_curve_and_the_air_both_count(void **state) {
    const cJSON *list = stand("{'object': 'Sun', 'away': '20 km', " MAST "}"), *rising = list->child;
    assert_int_equal(cJSON_GetArraySize(list), 2);
    expect_near(json_number(rising, "alt_deg"), 0.854 - 0.090 + 0.012, 0.002);
    expect_near(json_number(rising, "lon_deg"), -30 - 20 / 111.32, 1e-4);
    expect_near(json_number(rising->next, "lon_deg"), -30 + 20 / 111.32, 1e-4);
    expect_close(json_number(rising, "disc_m"), 20000 * 0.535 * ES_DEGREE, 0.01);
    assert_true(is_true(rising, "water") && !is_true(rising, "blocked"));
    expect_contains(json_text(rising, "summary"), "on the water");
    const cJSON *sun =
        answer_to(es_ask_where, "{'object': 'Sun', 'site': '%f,%f,0', 'time': '%s'}",
                  json_number(rising, "lat_deg"), json_number(rising, "lon_deg"), json_text(rising, "utc"));
    expect_near(json_number(sun, "alt_deg"), 0.776 - 0.44 + 0.268, 0.03);
}

/* The azimuth from the ellipsoid's own radii at 60 degrees, which over 3 km is good to 0.001 degrees. */
static void every_point_of_a_line_has_the_moon_behind_the_landmark(void **state) {
    cJSON *list = cJSON_Duplicate(
        stand("{'landmark': '60,-30,0', 'landmark.height': 150, 'date': '2031-11-29', 'centred': true}"),
        true);
    int tried = 0;
    for (const cJSON *spot = list->child; spot; spot = spot->next)
        for (const cJSON *at = cJSON_GetObjectItem(spot, "line")->child; at; at = at->next) {
            const double north = 60 - json_number(at, "lat_deg"), east = -30 - json_number(at, "lon_deg");
            if (json_number(at, "distance_km") > 3 || json_number(at, "distance_km") < 0.5) continue;
            const double midway = atan2(east * 6394.21 * cos((60 - north / 2) * ES_DEGREE), north * 6383.45);
            const double azimuth = midway / ES_DEGREE - east / 2 * sin(60 * ES_DEGREE);
            const cJSON *moon =
                answer_to(es_ask_where, "{'object': 'Moon', 'site': '%f,%f,0', 'time': '%s'}",
                          json_number(at, "lat_deg"), json_number(at, "lon_deg"), json_text(at, "utc"));
            expect_near(remainder(json_number(moon, "az_deg") - azimuth, 360), 0, 0.015);
            expect_near(json_number(moon, "refracted_alt_deg"),
                        atan(0.148 / json_number(at, "distance_km")) / ES_DEGREE, 0.035);
            tried++;
        }
    assert_true(tried > 20);
    cJSON_Delete(list);
}

static double luminance_of(const float *pixel) {
    return 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
}

/* Down the middle of the link's picture, the disc ends in the row where the marker begins. */
static void in_the_links_picture_the_disc_sits_on_the_marker(void **state) {
    enum { WIDTH = 9, HEIGHT = 240 };
    static float with[HEIGHT][WIDTH][4], without[HEIGHT][WIDTH][4];
    use_graphics();
    es_view *view = open_view("--view radiance");
    expect_ok(
        es_view_open_picture(view, json_text(stand("{'object': 'Sun', " MAST "}")->child, "link"), &error));
    expect_ok(es_view_photograph_floats(view, WIDTH, HEIGHT, with[0][0], &error));
    expect_ok(es_view_set(view, "landmark", "none", &error));
    expect_ok(es_view_photograph_floats(view, WIDTH, HEIGHT, without[0][0], &error));
    es_view_close(view);
    int limb = 0, top = 0;
    for (int row = 0; row < HEIGHT; row++) {
        const double open = luminance_of(without[row][WIDTH / 2]);
        if (open > 30 * luminance_of(without[0][WIDTH / 2])) limb = row;
        if (!top && luminance_of(with[row][WIDTH / 2]) < 0.9 * open) top = row;
    }
    expect_between(limb, 10, HEIGHT / 2.0);
    expect_near(top, limb + 1, 1);
}

/* A plain 10 m high has a ridge of 500 m, 2.2 km west of the mast. */
static const char *plain_with_ridge(void) {
    enum { SIDE = 1201 };
    uint8_t *tile = calloc((size_t)SIDE * SIDE, 2);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int metres = (int)fmax(10, 500 - 98 * abs(i % SIDE - 576));
        tile[2 * i] = (uint8_t)(metres >> 8), tile[2 * i + 1] = (uint8_t)metres;
    }
    const char *path = scratch_path("N00E020.hgt");
    expect_ok(es_output_write(path, tile, (size_t)SIDE * SIDE * 2, &error));
    free(tile);
    return path;
}

static void a_ridge_is_in_the_way_from_in_front_and_from_behind(void **state) {
    const char *mast = "stand Sun --landmark 0.5,20.5 --landmark.height 300 --date 2024-03-20 --dem";
    const char *tile = plain_with_ridge();
    const cJSON *list = ask_program("%s %s --away 6km", mast, tile);
    assert_true(is_true(list->child, "blocked") && is_true(list->child->next, "blocked"));
    assert_true(is_true(list->child, "real_heights"));
    list = ask_program("%s %s", mast, tile);
    assert_false(is_true(list->child, "blocked") || is_true(list->child->next, "blocked"));
    expect_between(json_number(list->child, "distance_km"), 1, 2.1);
    /* The crest is 2.226 km off and 488 m over the eye. */
    const cJSON *west = cJSON_GetArrayItem(
        cJSON_GetObjectItem(ask_program("site 0.5,20.5 --dem %s", tile), "skyline"), 4 * 270);
    expect_near(json_number(west, "alt_deg"), atan(488 / 2226.0) / ES_DEGREE, 0.15);
    expect_near(json_number(west, "distance_km"), 2.226, 0.05);
}

static void a_place_nearby_narrows_the_dates(void **state) {
    const cJSON *list =
        stand("{'object': 'Sun', 'landmark': '0,-30,0', 'landmark.height': 300, 'date': '2024-03', "
              "'near': '0,-29.95', 'reach': 100}");
    /* The Sun moves 0.395 degrees a day, which is 38 m at 5.57 km. */
    expect_near(cJSON_GetArraySize(list), 200 / 38.4, 1);
    for (const cJSON *spot = list->child; spot; spot = spot->next) {
        assert_string_equal(json_text(spot, "type"), "setting");
        expect_time(spot, "utc", "2024-03-20T03:06Z", 2.7 * 86400);
    }
}

static void maps_hold_the_lines_and_keep_a_name_as_text(void **state) {
    const char *question = "{'object': 'Sun', 'landmark.name': 'A <b> & \\'c\\'', 'map': '%s', " MAST "}";
    const char *gpx = json_text(stand(question, "gpx"), "text");
    expect_contains(
        gpx, "<wpt lat=\"0.000000\" lon=\"-30.000000\"><ele>300.0</ele><name>A &#60;b&#62; &#38; \"c\"");
    expect_contains(strstr(strstr(gpx, "<trk>") + 1, "<trk>"), "<time>2024-03-20T");
    cJSON *map = NULL;
    expect_ok(es_json_parse(json_text(stand(question, "geojson"), "text"), &map, &error));
    const cJSON *features = cJSON_GetObjectItem(map, "features"), *line = cJSON_GetArrayItem(features, 2);
    assert_int_equal(cJSON_GetArraySize(features), 5);
    assert_string_equal(json_text(cJSON_GetObjectItem(features->child, "properties"), "name"),
                        "A <b> & \"c\"");
    const cJSON *points = cJSON_GetObjectItem(cJSON_GetObjectItem(line, "geometry"), "coordinates");
    assert_int_equal(cJSON_GetArraySize(points), cJSON_GetArraySize(cJSON_GetObjectItem(
                                                     cJSON_GetObjectItem(line, "properties"), "times")));
    expect_between(points->child->child->valuedouble, -30.5, -30.2); /* a rising begins far to the west */
    cJSON_Delete(map);
}

static void a_question_that_cannot_be_answered_says_why(void **state) {
    expect_question_refused(es_ask_stand, "{'object': 'Sun'}", "landmark");
    expect_question_refused(es_ask_stand, "{'landmark': '10,10'}", "how tall");
    expect_question_refused(es_ask_stand, "{'object': 'Mars', " MAST "}", "the Sun or the Moon");
    expect_question_refused(es_ask_stand, "{'near': '10,10', " MAST "}", "km from the landmark");
    expect_question_refused(es_ask_stand, "{'days': 800, " MAST "}", "at most 2");
    assert_null(
        stand("{'object': 'Sun', 'landmark': '80,10', 'landmark.height': 50, 'date': '2025-12'}")->child);
}

/* From 1,000 m over the sea the horizon dips 1.015 degrees. */
static void at_sea_the_skyline_is_the_dip(void **state) {
    const cJSON *site = answer_to(es_ask_site, "{'site': '-30,-20', 'height': 1000}");
    assert_string_equal(json_text(site, "surface"), "water");
    for (const cJSON *step = cJSON_GetObjectItem(site, "skyline")->child; step; step = step->next)
        expect_near(json_number(step, "alt_deg"), -1.015, 0.003);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curve_and_the_air_both_count),
        cmocka_unit_test(every_point_of_a_line_has_the_moon_behind_the_landmark),
        cmocka_unit_test(in_the_links_picture_the_disc_sits_on_the_marker),
        cmocka_unit_test(a_ridge_is_in_the_way_from_in_front_and_from_behind),
        cmocka_unit_test(a_place_nearby_narrows_the_dates),
        cmocka_unit_test(maps_hold_the_lines_and_keep_a_name_as_text),
        cmocka_unit_test(a_question_that_cannot_be_answered_says_why),
        cmocka_unit_test(at_sea_the_skyline_is_the_dip)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
