/* Users' files: from pipes, and as a picture records them. */
#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_record.h"
#include "earthshine/files.h"
#include "earthshine/image.h"
#include "support/picture.h"
#include "support/program.h"

#define GRAZ "--site 47.5,15.5 --time 2025-06-21T12:00Z "
#define SMALL "--size 16x9 --quality low "
#define HALVED "LUT_1D_SIZE 2\n0 0 0\n0.5 0.5 0.5\n"
#define DIMMED "LUT_1D_SIZE 2\n0 0 0\n0.9 0.9 0.9\n"

static es_bytes bytes_of(const char *text) {
    return (es_bytes){(const uint8_t *)text, strlen(text)};
}

/* In the scratch folder. */
static program_run run_here(const char *line) {
    return run_shell("cd '%s' && %s", scratch_path(""), line);
}

static void expect_success(const char *line) {
    const program_run run = run_here(line);
    if (run.exit_code != 0) fail_msg("%s: %s", line, run.err);
}

/* Each kind of file in two versions: here, and under other/ with the same name. */
static int make_files(void **state) {
    scratch_file("look.cube", HALVED);
    scratch_file("other.cube", DIMMED);
    expect_success("mkdir other && mv other.cube other/look.cube");
    expect_success("tile() { head -c 2884802 /dev/zero | tr '\\0' $1 >$2; }; tile '\\1' N47E015.hgt; "
                   "tile '\\2' other/N47E015.hgt; tile '\\3' other/S30W070.hgt");
    expect_success(
        "sky() { printf '#?RADIANCE\\nFORMAT=32-bit_rle_rgbe\\n\\n-Y 1 +X 2\\n%s\\201abc\\201' $1 >$2; }; "
        "sky abc sky.hdr; sky xyz other/sky.hdr");
    expect_success("mapfile -t kernels < <(find -L \"$EARTHSHINE_DATA\" -name '*.bsp' | sort); "
                   "cp \"${kernels[0]}\" planets.bsp; cp \"${kernels[1]}\" other/planets.bsp");
    expect_success(
        "orbit() { printf 'full_name,epoch,e,a,i,om,w,ma\\nNonesuch,2460800.5,0.1,%s,3,4,5,6\\n' $1 >$2; }; "
        "orbit 2.5 orbits.csv; orbit 2.6 other/orbits.csv");
    return 0;
}

static const struct {
    const char *flag, *name, *key;
} KINDS[] = {{"curve", "look.cube", "cube"},
             {"dem", "N47E015.hgt", "dem"},
             {"skybox", "sky.hdr", "skybox"},
             {"skybox.secondary", "sky.hdr", "second_skybox"},
             {"ephemeris", "planets.bsp", "ephemeris"},
             {"orbits-file", "orbits.csv", "orbits"}};

static void a_picture_needs_the_same_files_or_leave_to_go_without(void **state) {
    for (int kind = 0; kind < ES_COUNT(KINDS); kind++) {
        const char *flag = KINDS[kind].flag, *name = KINDS[kind].name;
        const char *picture =
            scratch_file("a.json", run_program("link " GRAZ "--%s %s --json", flag, scratch_path(name)).out);
        const char *link = run_program("link --picture %s", picture).out, *out = scratch_path("c.exr");
        expect_contains(link, name);
        assert_null(strstr(link, "earthshine-test")); /* no folder */

        char advice[64];
        snprintf(advice, sizeof advice, "--files.%s none", KINDS[kind].key);
        expect_refused(name, "render --picture %s -o %s", picture, out);
        expect_refused(advice, "hdri --picture %s -o %s", picture, out);
        expect_refused("differs", "render --picture %s --%s %s%s -o %s", picture, flag,
                       scratch_path("other/"), name, out);
        assert_int_equal(run_program("sky --clear --air off --picture %s %s", picture, advice).exit_code, 0);
        assert_null(strstr(run_program("link --picture %s %s", picture, advice).out, "files."));
    }
}

static void a_retake_with_the_same_files_is_the_same_image(void **state) {
    expect_success("files='--curve look.cube --skybox sky.hdr " SMALL "'; $earthshine render " GRAZ
                   "--curve aces $files -o a.png && "
                   "$earthshine render --picture a.png $files -o b.png && cmp a.png b.png");
    expect_refused("look.cube", "render --picture %s -o %s", scratch_path("a.png"), scratch_path("b.png"));
}

static void a_file_that_cannot_show_is_not_needed(void **state) {
    expect_success("$earthshine link " GRAZ
                   "--curve look.cube --skybox sky.hdr --dem N47E015.hgt --json >all.json");
    expect_refused("also taken with N47E015.hgt", "sky --picture %s", scratch_path("all.json"));
    expect_success("$earthshine sky --clear --picture all.json --curve neutral --source atmosphere --at Mars "
                   "--site 0,0");
    const char *link = run_here("$earthshine link " GRAZ "--dem other").out;
    expect_contains(link, "files.dem=N47E015.hgt:");
    assert_null(strstr(link, "S30W070"));
}

static void a_body_of_a_missing_orbit_file_names_that_file(void **state) {
    expect_success(
        "$earthshine link --at Nonesuch --time 2025-06-21 --orbits-file orbits.csv --json >body.json");
    expect_refused("orbits.csv", "render --picture %s -o %s", scratch_path("body.json"),
                   scratch_path("a.png"));
}

static void the_end_of_a_timelapse_needs_its_files_too(void **state) {
#define JOB                                                                                                  \
    "$earthshine timelapse --at Moon --time 2025-01-01 --to-picture to.json " SMALL                          \
    "--terrain off --frames 2 -o %d.png"
    expect_success(
        "$earthshine link --at Moon --time 2025-01-02 --terrain off --curve look.cube --json >to.json");
    expect_contains(run_here(JOB).err, "--files.cube none");
    expect_success(JOB " --files.cube none");
}

/* The same digest shows that every byte came through. */
static void every_file_may_be_a_pipe(void **state) {
    for (int kind = 0; kind < ES_COUNT(KINDS); kind++) {
        char line[1024];
        snprintf(line, sizeof line,
                 "f=%s; place=%s; digest() { $earthshine link " GRAZ
                 "--%s $1 | grep -oE 'files[^&]*' | cut -d: -f2; }\n"
                 "mkdir -p fifos && rm -f fifos/$f && mkfifo fifos/$f && { timeout 60 cp $f fifos/$f & }\n"
                 "digest $f; digest $place<(cat $f); cat $f | digest $place/dev/stdin; digest fifos/$f",
                 KINDS[kind].name, strcmp(KINDS[kind].flag, "dem") == 0 ? "N47E015=" : "", KINDS[kind].flag);
        enum { LINE = sizeof "5d41402abc4b" };
        const char *digests = run_here(line).out;
        assert_int_equal(strlen(digests), 4 * LINE);
        assert_memory_equal(digests, digests + LINE, 3 * LINE);
    }
    expect_contains(run_here("$earthshine link --dem <(cat N47E015.hgt)").err, "N47E015=PATH");
    expect_success("$earthshine render " GRAZ SMALL "--skybox sky.hdr -o p.fits && "
                   "cmp <(cat p.fits | $earthshine link --picture /dev/stdin) <($earthshine link " GRAZ
                   "--skybox sky.hdr)");
}

static void the_library_reports_what_a_picture_lacks(void **state) {
    es_view *view = open_view(GRAZ);
    expect_ok(es_view_read_cube(view, "looks/half, \xff.cube", bytes_of(HALVED), &error));
    assert_string_equal(es_view_file_name(view, ES_FILE_CUBE), "half, _.cube");
    char *link = strdup(es_view_link(view));
    expect_ok(es_view_read_cube(view, NULL, (es_bytes){0}, &error));
    assert_null(strstr(es_view_link(view), "files."));

    expect_ok(es_view_open_picture(view, link, &error));
    assert_string_equal(es_view_missing_file(view, ES_FILE_CUBE), "half, _.cube");
    assert_string_equal(es_view_link(view), link);
    assert_int_equal(es_view_write_image(view, scratch_path("none.png"), NULL, NULL), ES_BAD_INPUT);
    expect_ok(es_view_read_cube(view, "half, _.cube", bytes_of(DIMMED), &error));
    assert_int_equal(es_view_check_files(view, NULL), ES_BAD_INPUT);
    expect_ok(es_view_read_cube(view, "renamed.cube", bytes_of(HALVED), &error));
    expect_ok(es_view_check_files(view, &error));
    assert_null(es_view_missing_file(view, ES_FILE_CUBE));
    expect_contains(es_view_link(view), "files.cube=renamed.cube:");
    free(link);
    es_view_close(view);
}

/* Links hold it, so it can never change. The value is SplitMix64's mixer chained over the three little-endian
 * words and then the length, worked out in Python. */
static void a_digest_is_fixed_however_the_bytes_arrive(void **state) {
    static const char TEXT[] = "twenty-one characters";
    for (size_t split = 0; split < sizeof TEXT; split++) {
        es_digest digest = es_digest_of((es_bytes){(const uint8_t *)TEXT, split});
        es_digest_add(&digest, bytes_of(TEXT + split));
        char record[ES_RECORD_TEXT] = "";
        es_record_add(record, "a", digest);
        assert_string_equal(record, "a:6854b47b18a2");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_needs_the_same_files_or_leave_to_go_without),
        cmocka_unit_test(a_retake_with_the_same_files_is_the_same_image),
        cmocka_unit_test(a_file_that_cannot_show_is_not_needed),
        cmocka_unit_test(a_body_of_a_missing_orbit_file_names_that_file),
        cmocka_unit_test(the_end_of_a_timelapse_needs_its_files_too),
        cmocka_unit_test(every_file_may_be_a_pipe),
        cmocka_unit_test(the_library_reports_what_a_picture_lacks),
        cmocka_unit_test(a_digest_is_fixed_however_the_bytes_arrive),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
