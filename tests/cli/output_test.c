/* What the program writes never costs the user a file, and a failure to write is never silent. */
#include "support/expect.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "earthshine/status.h"
#include "support/program.h"

#define STARS "--at Sun --distance 1000au " /* the quickest scene to draw */
#define SMALL "--time 2025-01-01T00:00Z --size 32x16 --quality low --terrain off "
#define FRAMES "timelapse " STARS SMALL "--to 2025-01-15T00:00Z --mode manual --iso 1 "
#define CUBE "hdri --site 0,0 --air off " SMALL "--cube 16 "

static const char ROWS[] = "utc,lat_deg,lon_deg,body\n2025-03-08T19:30Z,48,2,Mars\n";
static const char *const FORMATS[] = {"png", "jpg", "exr", "hdr", "fits"};

static int enter_scratch(void **state) {
    return chdir(scratch_path(""));
}

static void expect_holds(const char *path, const char *text) {
    char *contents = file_contents(path, NULL);
    assert_string_equal(contents, text);
    free(contents);
}

static void no_output_replaces_an_input_under_any_name(void **state) {
    static const char *const COMMANDS[] = {"where --batch in.png",
                                           "events --orbits-file in.png",
                                           "almanac --site 0,0 --ephemeris in.png",
                                           "render --picture in.png",
                                           "render --cube in.png",
                                           "render --skybox.secondary in.png",
                                           "hdri --skybox in.png",
                                           "render --dem tiles",
                                           "timelapse --to-picture in.png",
                                           "render --dem in.png --dem x.hgt"};
    static const char *const NAMES[] = {"in.png", "./tiles/../in.png", "soft.png", "hard.png"};
    scratch_file("in.png", ROWS);
    assert_true(!mkdir("tiles", 0700) && !symlink("../in.png", "tiles/N47E015.hgt") &&
                !symlink("in.png", "soft.png") && !link("in.png", "hard.png"));
    for (int i = 0; i < ES_COUNT(COMMANDS); i++)
        for (int name = 0; name < ES_COUNT(NAMES); name++)
            expect_refused("would replace the input", "%s -o %s", COMMANDS[i], NAMES[name]);
    expect_holds("in.png", ROWS);
}

static void no_output_replaces_a_file_of_the_pack(void **state) {
    assert_int_equal(mkdir("pack", 0700), 0);
    scratch_file("pack/manifest.txt", "earthshine-pack 1\n0 3 later atlas.png\n");
    scratch_file("pack/atlas.png", "old");
    expect_refused("part of the data pack", "render --data pack -o pack/atlas.png");
}

static void names_that_the_user_did_not_type_replace_only_their_own_kind(void **state) {
    assert_int_equal(run_program("render " STARS SMALL "-o p.1.exr").exit_code, 0);
    expect_refused("p.1.exr", CUBE "-o p.exr");
    expect_refused("p.1.exr", FRAMES "--frames 2 -o p.%%d.exr");
    assert_int_not_equal(access("p.exr", F_OK), 0);
    assert_int_not_equal(access("p.2.exr", F_OK), 0);
    scratch_file("q.json", run_program("sky --clear --site 0,0 --json").out);
    expect_refused("q.json", CUBE "-o q.exr");

    for (int run = 0; run < 2; run++) assert_int_equal(run_program(CUBE "-o r.exr").exit_code, 0);
    expect_refused("would replace the input", CUBE "--picture r.1.exr -o r.exr");
    assert_int_equal(run_program(FRAMES "--frames 2 -o s%%d.png").exit_code, 0);
    expect_refused("would replace the input", FRAMES "--picture s2.png --frames 2 -o s%%d.png");
}

static void change_byte(const char *path, off_t offset) {
    const int file = open(path, O_RDWR);
    char byte = 0;
    assert_int_equal(pread(file, &byte, 1, offset), 1);
    byte ^= 1;
    assert_int_equal(pwrite(file, &byte, 1, offset), 1);
    close(file);
}

static void a_cut_or_damaged_frame_of_any_format_is_drawn_again(void **state) {
    enum { KINDS = 4 };
    for (int format = 0; format < ES_COUNT(FORMATS); format++) {
        char paths[KINDS][32], *whole[KINDS];
        size_t sizes[KINDS], size = 0;
        assert_int_equal(run_program(FRAMES "--frames 5 -o cut%%d.%s", FORMATS[format]).exit_code, 0);
        for (int kind = 0; kind < KINDS; kind++) {
            snprintf(paths[kind], sizeof paths[kind], "cut%d.%s", kind + 1, FORMATS[format]);
            whole[kind] = file_contents(paths[kind], &sizes[kind]);
        }
        assert_true(!truncate(paths[0], (off_t)sizes[0] - 1) && !truncate(paths[1], 14) &&
                    !truncate(paths[2], 0));
        change_byte(paths[3], (off_t)sizes[3] - 20);
        const program_run run = run_program(FRAMES "--frames 5 -o cut%%d.%s", FORMATS[format]);
        assert_int_equal(run.exit_code, 0);
        expect_contains(run.err, "1 of these frames");
        expect_contains(run.err, "3 more again: they were cut short or damaged");
        for (int kind = 0; kind < KINDS; kind++) {
            char *again = file_contents(paths[kind], &size);
            assert_int_equal(size, sizes[kind]);
            assert_memory_equal(again, whole[kind], size);
            free(again), free(whole[kind]);
        }
    }
}

static void a_job_with_no_metadata_resumes(void **state) {
    for (int run = 0; run < 2; run++) {
        const cJSON *report = ask_program(FRAMES "--metadata off --frames 2 -o bare%%d.jpg");
        expect_near(json_number(report, "already_written"), 2 * run, 0);
    }
    expect_refused("no Earthshine link", "link --picture bare1.jpg");
}

static void a_job_says_why_it_cannot_resume(void **state) {
    scratch_file("look.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    assert_true(json_number(ask_program(FRAMES "--curve look.cube --frames 2 -o look%%d.png"), "written") ==
                2);
    assert_true(json_number(ask_program(FRAMES "--curve look.cube --frames 2 -o look%%d.png"), "written") ==
                0);
    scratch_file("look.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 0\n");
    expect_contains(run_program(FRAMES "--curve look.cube --frames 2 -o look%%d.png").err,
                    "input file changed");
    expect_contains(run_program(FRAMES "--curve look.cube --focal 30 --frames 2 -o look%%d.png").err,
                    "other settings");
    expect_contains(run_program(FRAMES "--curve look.cube --time now --frames 2 -o look%%d.png").err,
                    "give a fixed --time");
}

/* A limit on the size of files stands in for the disk: each frame fits under it, and the video does not. */
static void a_video_on_a_disk_that_fills_fails_and_keeps_its_frames(void **state) {
    const char *job = FRAMES "--at Moon --distance 4r --size 48x32 --mode automatic --iso 1e5 --shutter 1e-4 "
                             "--fstop 22 --noise on --frames 40 --fps 1";
    struct stat video;
    struct rlimit before;
    assert_int_equal(run_program("%s -o whole.mp4", job).exit_code, 0);
    assert_true(!stat("whole.mp4", &video) && !getrlimit(RLIMIT_FSIZE, &before));
    scratch_file("full.mp4", "old");
    const off_t rooms[] = {video.st_size / 2, video.st_size - 1};
    for (int i = 0; i < ES_COUNT(rooms); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){rooms[i], before.rlim_max});
        const program_run run = run_program("%s -o full.mp4", job);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_int_equal(run.exit_code, 1);
        expect_contains(run.err, "frames are kept");
        expect_holds("full.mp4", "old");
    }
    assert_int_equal(truncate("full.mp4.frames/0000007.png", 1500), 0);
    assert_true(json_number(ask_program("%s -o full.mp4", job), "already_written") == 39);
    assert_int_not_equal(access("full.mp4.frames", F_OK), 0);
    struct stat again;
    assert_true(!stat("full.mp4", &again) && again.st_size == video.st_size);
}

/* Runs the program with one of its streams replaced by `file`, or closed if that is -1. Returns its exit
 * code. */
static int run_with_stream(int stream, int file, const char *arguments) {
    char line[256], *words[MOST_WORDS + 1] = {TEST_PROGRAM};
    snprintf(line, sizeof line, "%s", arguments);
    split_words(line, words + 1);
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        file < 0 ? close(stream) : dup2(file, stream);
        execv(TEST_PROGRAM, words);
        _exit(127);
    }
    int outcome = 0;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
}

static void a_closed_stream_puts_nothing_into_a_file(void **state) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        assert_int_equal(run_with_stream(stream, -1, "almanac --site Graz --date 2026-03-01 -o day.ics"), 0);
        char *calendar = file_contents("day.ics", NULL);
        assert_memory_equal(calendar, "BEGIN:VCALENDAR", strlen("BEGIN:VCALENDAR"));
        assert_null(strstr(calendar, "earthshine: "));
        free(calendar);
    }
    assert_int_not_equal(run_with_stream(STDIN_FILENO, -1, "where --batch - -o none.csv"), 0);
    assert_int_not_equal(access("none.csv", F_OK), 0);
}

static void a_result_that_cannot_be_printed_is_a_failure(void **state) {
    static const char *const COMMANDS[] = {"--help",
                                           "manual",
                                           "presets",
                                           "link",
                                           "lens",
                                           "find Mars",
                                           "info Mars",
                                           "where Mars",
                                           "where --batch rows.csv",
                                           "survey --radius 5",
                                           "almanac --site 0,0",
                                           "events --days 20",
                                           "sky --clear --site 0,0",
                                           "render --at Sun --distance 1ly --size 8x8 --json -o printed.png"};
    scratch_file("rows.csv", ROWS);
    int ends[2];
    assert_true(!pipe(ends) && !close(ends[0]));
    const int files[] = {-1, open("/dev/full", O_WRONLY), ends[1]};
    for (int i = 0; i < ES_COUNT(COMMANDS); i++)
        for (int file = 0; file < ES_COUNT(files); file++) {
            assert_int_equal(run_with_stream(STDOUT_FILENO, files[file], COMMANDS[i]), 1);
            char *log = file_contents("log", NULL);
            assert_int_equal(strstr(log, "cannot write") != NULL, files[file] != ends[1]);
            free(log);
        }
    const int appended = open("rows.csv", O_WRONLY | O_APPEND);
    assert_int_equal(run_with_stream(STDOUT_FILENO, appended, "where --batch rows.csv"), 2);
    expect_holds("rows.csv", ROWS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_replaces_an_input_under_any_name),
        cmocka_unit_test(no_output_replaces_a_file_of_the_pack),
        cmocka_unit_test(names_that_the_user_did_not_type_replace_only_their_own_kind),
        cmocka_unit_test(a_cut_or_damaged_frame_of_any_format_is_drawn_again),
        cmocka_unit_test(a_job_with_no_metadata_resumes),
        cmocka_unit_test(a_job_says_why_it_cannot_resume),
        cmocka_unit_test(a_video_on_a_disk_that_fills_fails_and_keeps_its_frames),
        cmocka_unit_test(a_closed_stream_puts_nothing_into_a_file),
        cmocka_unit_test(a_result_that_cannot_be_printed_is_a_failure),
    };
    setenv("EARTHSHINE_DATA", TEST_PACK, 0);
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
