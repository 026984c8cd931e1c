/* A user's GeoTIFFs, and tiles that are zipped or gzipped. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <zip.h>

#include "api/view.h"
#include "earthshine/native.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/heights.h"
#include "support/program.h"

enum { MIDDLE = 2020, FOOT = 9002 };
static const test_tiff PLAIN = {4326, 7.5, 46.25, 0.001, .bits = 16};
static es_view *view;
static es_error fault;

static es_status load(const char *path) {
    return es_view_load_file(view, (es_host *)test_host(), ES_FILE_HEIGHTS, path, &fault);
}

static void load_alone(const char *path) {
    es_view_forget_heights(view);
    if (load(path) != ES_OK) fail_msg("%s", fault.message);
}

static const char *written(const char *name, test_tiff tiff) {
    const char *path = scratch_path(name);
    write_tiff(path, tiff);
    return path;
}

static es_dem_sample at(double latitude_deg, double longitude_deg) {
    return es_dem_at(&view->heights, latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE, 1);
}

static void every_way_of_storing_it_gives_the_same_ground(void **state) {
    for (int way = 0; way < 24; way++) {
        test_tiff tiff = PLAIN;
        tiff.bits = 16 << way % 3;
        tiff.points = way / 3 & 1, tiff.tiled = way / 3 & 2;
        tiff.deflated = way / 3 & 4, tiff.big_endian = !tiff.deflated && tiff.tiled;
        load_alone(written("ground.tif", tiff));
        expect_near(at(46.25, 7.5).height_m, MIDDLE, 0.01);
        expect_near(at(46.2355, 7.5135).height_m, MIDDLE + 13.5 + 1450, 0.01);
        expect_near(at(46.25, 7.5).weight, 1, 0);
        expect_near(at(46.26, 7.48).weight, 0, 0);
        expect_near(at(46.25, 7.53).weight, 0, 0);
    }
}

/* A row is 100 m of height and 30 m of ground, so 5 m of height is 1.5 m of place. */
static void projections_and_datums_put_it_in_its_place(void **state) {
    static const struct {
        test_tiff tiff;
        double latitude_deg, longitude_deg, unit_m;
    } CASES[] = {
        /* UTM 32N: 0.9996 of WGS 84's meridian arc to 45 degrees, which is 4,984,944.4 m. */
        {{32632, 500000, 4982950.4, 30, .bits = 32}, 45, 9, 1},
        /* The Swiss origin, at the old observatory of Bern: 46 57 03.9 N, 7 26 19.1 E on WGS 84. */
        {{2056, 2600000, 1200000, 30, .bits = 32}, 46.951083, 7.438639, 1},
        /* Web Mercator, across the date line. */
        {{3857, 20037508.34, 0, 30, .bits = 16}, 0, -180, 1},
        /* Long Island's origin, on a map in US feet. */
        {{2263, 984250, 0, 100, .bits = 16}, 40 + 10 / 60.0, -74, 0.3048},
        {{4326, 7.5, -46.25, 0.001, .bits = 16, .vertical_unit = FOOT}, -46.25, 7.5, 0.3048},
        {{4326, 200, 5, 0.001, .bits = 16, .metadata = "<Item name=\"SCALE\" role=\"scale\">0.5</Item>"},
         5,
         -160,
         0.5},
    };
    for (int index = 0; index < ES_COUNT(CASES); index++) {
        load_alone(written("ground.tif", CASES[index].tiff));
        const es_dem_sample sample = at(CASES[index].latitude_deg, CASES[index].longitude_deg);
        expect_near(sample.height_m, MIDDLE * CASES[index].unit_m, 5);
        expect_near(at(CASES[index].latitude_deg, CASES[index].longitude_deg + 0.0004).height_m -
                        sample.height_m,
                    CASES[index].unit_m, 0.7 * CASES[index].unit_m);
    }
}

static void neighbours_join_and_the_finer_wins_in_any_order(void **state) {
    test_tiff beside = PLAIN, fine = PLAIN;
    beside.x += 0.04;
    fine.step /= 10, fine.vertical_unit = FOOT;
    load_alone(written("fine.tif", fine));
    assert_int_equal(load(written("west.tif", PLAIN)), ES_OK);
    expect_between(at(46.25, 7.519).weight, 0.01, 0.5);
    assert_int_equal(load(written("east.tif", beside)), ES_OK);
    expect_near(at(46.25, 7.519).weight, 1, 0);
    expect_near(at(46.25, 7.5).height_m, MIDDLE * 0.3048, 0.01);
}

static const char *zipped(const char *name, const char *const members[][2]) {
    const char *path = scratch_path(name);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; (*members)[0]; members++)
        assert_true(zip_file_add(zip, (*members)[0], zip_source_file(zip, (*members)[1], 0, -1), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
    return path;
}

static void packed_files_are_the_files_themselves(void **state) {
    char *folder = strdup(scratch_path("")), *link = NULL;
    assert_int_equal(
        run_shell("cd %s; head -c 2884802 /dev/zero | tr '\\0' '\\1' >N46E007.hgt; gzip -k N46E007.hgt; "
                  "(head -c 9 N46E007.hgt | gzip; tail -c +10 N46E007.hgt | gzip) >n46e007.HGT.GZ",
                  folder)
            .exit_code,
        0);
    const char *tile = scratch_path("N46E007.hgt"), *notes = scratch_file("notes", "words");
    zipped("download (1).zip", (const char *const[][2]){{"K32/N46E007.hgt", tile},
                                                        {"__MACOSX/._N46E007.hgt", notes},
                                                        {"N46E007_num.tif", notes},
                                                        {"README", notes},
                                                        {0}});
    expect_ok(es_view_set_json(view, "{\"site\": \"46.5,7.5\", \"time\": \"2025-01-01\"}", &error));
    const char *const names[] = {"N46E007.hgt", "N46E007.hgt.gz", "n46e007.HGT.GZ", "download (1).zip"};
    for (int index = 0; index < ES_COUNT(names); index++) {
        load_alone(scratch_path(names[index]));
        expect_near(at(46.5, 7.5).height_m, 257, 1e-6);
        if (!link) link = strdup(es_view_link(view));
        assert_string_equal(es_view_link(view), link);
    }
    expect_contains(link, "N46E007.hgt");
    load_alone(
        zipped("tiff.zip", (const char *const[][2]){{"ground.TIF", written("ground.tif", PLAIN)}, {0}}));
    expect_near(at(46.25, 7.5).height_m, MIDDLE, 0.01);
    expect_contains(es_view_link(view), "ground.TIF");
    free(link), free(folder);
}

static void expect_bad(const char *path, const char *cause) {
    assert_int_equal(load(path), ES_BAD_INPUT);
    expect_contains(fault.message, cause);
    expect_contains(fault.message, strrchr(path, '/') + 1);
}

static void what_is_not_heights_is_named(void **state) {
    load_alone(written("ground.tif", PLAIN));
    expect_bad(written("shade.tif", (test_tiff){4326, 7, 46, 0.001, .bits = 8}), "hillshade");
    expect_bad(written("nowhere.tif", (test_tiff){.bits = 16}), "where it lies");
    expect_bad(written("metres.tif", (test_tiff){4326, 500000, 5e6, 30, .bits = 16}), "off the Earth");
    expect_bad(written("pole.tif", (test_tiff){3031, 0, 0, 30, .bits = 16}), "pole");
    expect_bad(zipped("none.zip", (const char *const[][2]){{"README", scratch_file("notes", "words")}, {0}}),
               "holds no");
    assert_int_equal(
        run_shell("cd %s; head -c 1500 ground.tif >cut.tif; gzip <ground.tif | head -c 300 >cut.tif.gz; "
                  "head -c 60 none.zip >cut.zip; mkdir mixed; cp ground.tif shade.tif none.zip mixed",
                  scratch_path(""))
            .exit_code,
        0);
    expect_bad(scratch_path("cut.tif"), "cut short");
    expect_bad(scratch_path("cut.tif.gz"), "cut short");
    expect_bad(scratch_path("cut.zip"), "cut short");
    expect_near(at(46.25, 7.5).height_m, MIDDLE, 0.01);
    load_alone(scratch_path("mixed"));
    expect_near(at(46.25, 7.5).height_m, MIDDLE, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_storing_it_gives_the_same_ground),
        cmocka_unit_test(projections_and_datums_put_it_in_its_place),
        cmocka_unit_test(neighbours_join_and_the_finer_wins_in_any_order),
        cmocka_unit_test(packed_files_are_the_files_themselves),
        cmocka_unit_test(what_is_not_heights_is_named),
    };
    if (es_view_open(test_world(), &view, NULL) != ES_OK) return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    es_view_close(view);
    return failed;
}
