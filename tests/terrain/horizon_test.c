/* A horizon of the user's own: its files, its answers and its picture. */
#include "support/expect.h"
#include "support/picture.h"
#include "support/planning.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "earthshine/files.h"
#include "terrain/foreground/horizon.h"

static es_status read_text(const char *text, es_own_horizon **horizon, es_error *error) {
    return es_own_horizon_read("garden.txt", (es_bytes){(const uint8_t *)text, strlen(text)}, horizon, error);
}

static double degrees_at(const es_own_horizon *horizon, double azimuth_deg) {
    return es_own_horizon_altitude(horizon, azimuth_deg * ES_DEGREE) / ES_DEGREE;
}

/* North 2, east 10.5, south -1 and west 20. */
static void every_programs_list_gives_the_same_skyline(void **state) {
    static const char *const lists[] = {
        "# Stellarium, Cartes du Ciel, N.I.N.A.\n0 2\n90 10.5 # the oak\n\n180 -1\n270\t20\n360 2\n",
        "\xef\xbb\xbfMy garden\r\nAltitude (\u00b0);Azimuth "
        "(\u00b0);Note\r\n2;0;\r\n10,5;90;oak\r\n-1;180\r\n20;270\r\n;;\r\n",
        "270, 20\n0, 2\n180, \u22121\n90, 10.5",
        "0 2,0\n90 10,5\n180 -1,0\n270 20,0\n",
        "\"az\",\"alt\"\n\"0\",\"2\"\n\"90\",\"10,5\"\n\"180\",\"-1\"\n\"270\",\"20\"\n",
        "N 2\u00b0\nE 10.5\u00b0\nS -1\u00b0\nW 20\u00b0\n",
        "Az (deg) Alt (deg)\n0 2\n90 10.5\n180 -1\n270 20\n",
        "Horizon altitude by azimuth\n0 2\n90 10.5\n180 -1\n270 20\n",
        "bin bottom,azimuth,altitude,distance (m),elevation (m amsl)\n0,0,2,900,410\n90,90,10.5,80,30\n"
        "180,180,-1,7000,2\n270,270,20,40,35\n",
        "Latitude (deg.): 45.000\nLongitude (deg.): 8.000\n\nA\t\tH_hor\t\tA_sun(w)\t\tH_sun(w)\n"
        "-180.0\t\t2.0\t\t-180.0\t\t0.0\n-90.0\t\t10.5\t\t-90.0\t\t0.0\n0.0\t\t-1.0\t\t0.0\t\t21.6\n"
        "90.0\t\t20.0\t\t90.0\t\t0.0\n180.0\t\t2.0\t\t180.0\t\t0.0\n\nA: Azimuth (0 = S, 90 = W, -90 = E) "
        "(degree)\n"
        "H_hor: Horizon height (degree)\n\nPVGIS (c) European Union, 2001-2024",
        "2\n10.5\n-1\n20\n",
        "# azimuth from south\n-90 10.5\n0 -1\n90 20\n180 2\n",
        "# azimuth from north\n-90 20\n0 2\n90 10.5\n180 -1\n"};
    static const double wanted[][2] = {{0, 2}, {45, 6.25}, {90, 10.5}, {180, -1}, {270, 20}, {315, 11}};
    for (int list = 0; list < ES_COUNT(lists); list++) {
        es_own_horizon *horizon = NULL;
        es_error error;
        if (read_text(lists[list], &horizon, &error) != ES_OK) fail_msg("list %d: %s", list, error.message);
        for (int i = 0; i < ES_COUNT(wanted); i++)
            expect_near(degrees_at(horizon, wanted[i][0]), wanted[i][1], 1e-4);
        free(horizon);
    }
}

static void a_wall_keeps_its_edges_whichever_way_the_list_runs(void **state) {
    static const char *const lists[] = {"0 0\n100 0\n100 30\n200 30\n200 0\n",
                                        "200 0\n200 30\n100 30\n100 0\n0 0\n"};
    for (int list = 0; list < ES_COUNT(lists); list++) {
        es_own_horizon *horizon = NULL;
        expect_ok(read_text(lists[list], &horizon, &error));
        expect_near(degrees_at(horizon, 99.9) + degrees_at(horizon, 200.1), 0, 1e-4);
        expect_near(degrees_at(horizon, 100.1) + degrees_at(horizon, 199.9), 60, 1e-4);
        free(horizon);
    }
}

static void a_doubtful_list_is_refused_with_its_cause(void **state) {
    static const char *const lists[][2] = {{"", "too few points"},
                                           {"0 2\n90 abc\n180 3\n", "line 2"},
                                           {"az,alt\nNaN,2\n90,3\n180,3\n", "line 2"},
                                           {"az,alt\n#N/A,2\n90,3\n180,3\n", "#N/A"},
                                           {"az\talt\tkm\n0\t\t5\n90\t3\t2\n180\t3\t1\n", "line 2"},
                                           {"n/a 2\n90 3\n180 3\n", "line 1"},
                                           {"0 2\nthe shed\n180 3\n", "line 2"},
                                           {"2 0\n10 90\n3 180\n", "altitude comes first"},
                                           {"1,0,2\n2,90,10\n3,180,3\n", "header"},
                                           {"-120 5\n0 2\n120 4\n", "azimuth from south"},
                                           {"0 0.03\n1.57 0.2\n3.14 0\n4.71 0.3\n", "give degrees"},
                                           {"10,5\n3,2\n7,0\n1,5\n", "give degrees"},
                                           {"[landscape]\ntype = polygonal\n", "polygonal_horizon_list"},
                                           {"{\"outputs\": {}}", "CSV"}};
    for (int list = 0; list < ES_COUNT(lists); list++) {
        es_own_horizon *horizon = NULL;
        es_error error;
        assert_int_equal(read_text(lists[list][0], &horizon, &error), ES_BAD_INPUT);
        assert_null(horizon);
        expect_contains(error.message, "garden.txt");
        expect_contains(error.message, lists[list][1]);
    }
}

#define WALL "0 0\n60 0\n60 10\n120 10\n120 0\n"
#define EQUATOR "--site 0,-30 "

/* On the equator at an equinox the Sun climbs straight up at 15 degrees an hour. At 10 degrees the air lifts
 * it by 0.09, and its limb leads by 0.27; on a level horizon it rises at -0.83. */
static void a_wall_delays_sunrise_and_hides_events(void **state) {
    const char *path = scratch_file("wall.txt", WALL);
    char level[64];
    strcpy(level, json_text(ask_program("almanac " EQUATOR "--date 2024-03-20"), "sunrise"));
    const cJSON *day = ask_program("almanac " EQUATOR "--date 2024-03-20 --horizon %s", path);
    expect_near(seconds_from(level, day, "sunrise"), (10 - 0.09 - 0.27 + 0.83) * 240, 6);
    expect_contains(json_text(cJSON_GetObjectItem(day, "links"), "sunrise"), "files.horizon=wall.txt:");
    const char *low_sun = "events Sun " EQUATOR "--date 2024-03-20 --azimuth 90 --altitude 5";
    assert_non_null(ask_program("%s", low_sun)->child);
    assert_null(ask_program("%s --horizon %s", low_sun, path)->child);
}

static void a_sites_skyline_is_read_back_as_a_horizon(void **state) {
    const char *saved = scratch_path("saved.csv");
    assert_int_equal(
        run_program("site 0,-30 --horizon %s -o %s", scratch_file("wall.txt", WALL), saved).exit_code, 0);
    const cJSON *skyline = cJSON_GetObjectItem(ask_program("site -0.5,-30 --horizon %s", saved), "skyline");
    assert_int_equal(cJSON_GetArraySize(skyline), 1440);
    expect_near(json_number(cJSON_GetArrayItem(skyline, 4 * 90), "alt_deg"), 10, 1e-3);
    expect_near(json_number(cJSON_GetArrayItem(skyline, 4 * 200), "alt_deg"), 0, 1e-3);
}

/* With no air the sky is black, and the wall is lit. The frame spans 6 to 14 degrees up. */
static void the_picture_has_the_same_wall(void **state) {
    use_graphics();
    es_view *view = open_view(EQUATOR "--time 2024-03-20T14:00Z --air off --heading 60 --pitch 10 --fov 8 "
                                      "--size 32x32 --view radiance");
    expect_ok(es_view_read_file(view, ES_FILE_HORIZON, "wall.txt",
                                (es_bytes){(const uint8_t *)WALL, strlen(WALL)}, &error));
    float pixels[32][32][4];
    expect_ok(es_view_photograph_floats(view, 32, 32, pixels[0][0], &error));
    expect_between(pixels[17][17][1], 100, 1e4);
    expect_between(pixels[14][17][1], 0, 1);
    expect_between(pixels[17][14][1], 0, 1);
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_programs_list_gives_the_same_skyline),
                                       cmocka_unit_test(a_wall_keeps_its_edges_whichever_way_the_list_runs),
                                       cmocka_unit_test(a_doubtful_list_is_refused_with_its_cause),
                                       cmocka_unit_test(a_wall_delays_sunrise_and_hides_events),
                                       cmocka_unit_test(a_sites_skyline_is_read_back_as_a_horizon),
                                       cmocka_unit_test(the_picture_has_the_same_wall)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
