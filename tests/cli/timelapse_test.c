#include "support/expect.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/number.h"
#include "base/random.h"
#include "rig/sequence.h"
#include "support/picture.h"
#include "support/program.h"

#define DUSK                                                                                                 \
    "timelapse --site 48.9,2.3,0 --time 2025-03-08T17:00Z --to 2025-03-08T19:00Z --heading 250 --pitch 20 "  \
    "--mode automatic "                                                                                      \
    "--size 48x28 --quality low --terrain off --frames 6 --smoothing 1 "
#define MOON                                                                                                 \
    "timelapse --at Moon --time 2025-01-01T00:00Z --to 2025-01-15T00:00Z --size 32x18 --quality low --mode " \
    "manual --iso 1 "

static es_sequence sequence;
static es_observatory frame;

static pid_t launch(const char *format, ...) __attribute__((format(printf, 1, 2)));
static pid_t launch(const char *format, ...) {
    char line[4096], *words[MOST_WORDS];
    va_list arguments;
    va_start(arguments, format);
    es_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    split_words(line, words);
    setenv("EARTHSHINE_DATA", TEST_PACK, 0);
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, words[0], NULL, NULL, words, environ), 0);
    return child;
}

static int outcome(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static const char *frame_path(const char *start, int number) {
    char name[64];
    es_format(name, sizeof name, "%s%02d.png", start, number);
    return scratch_path(name);
}

static void expect_same_file(const char *first, const char *second) {
    size_t sizes[2];
    char *bytes[] = {file_contents(first, sizes), file_contents(second, sizes + 1)};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    free(bytes[0]), free(bytes[1]);
}

static const es_settings *frame_at(int number) {
    expect_ok(es_sequence_frame(&sequence, number, &frame, &error));
    return &frame.settings;
}

static void time_runs_evenly_while_the_camera_eases(void **state) {
    char keys[ES_FIELD_TEXT];
    sequence = (es_sequence){.travels = true, .frames = 101};
    sequence.first = *observatory_of(
        "--at Mars --time 2025-01-01T00:00Z --azimuth 350 --distance 2e7 --focal 20 --mode manual");
    sequence.last =
        *observatory_of("--at Mars --time 2025-01-01T00:16:40Z --azimuth 30 --distance 2e9 --focal 80");
    es_sequence_reconcile(&sequence, keys);
    assert_string_equal(keys, "processing.mode");
    for (int number = 0; number <= 100; number++) {
        expect_near(es_seconds_between(sequence.first.settings.time, frame_at(number)->time), 10 * number,
                    1e-6);
        assert_int_equal(frame.settings.processing.mode, ES_MODE_MANUAL);
    }
    assert_true(frame.settings.framing.orbit.distance_m == 2e9 && frame.settings.lens.focal_mm == 80);
    expect_close(frame_at(1)->framing.orbit.distance_m, 2e7, 0.002);
    expect_close(frame_at(50)->framing.orbit.distance_m, 2e8, 1e-9);
    expect_close(frame.settings.lens.focal_mm, 40, 1e-9);
    expect_near(frame.settings.framing.orbit.azimuth, 10, 1e-9);
}

static void a_tracker_holds_the_stars_and_following_holds_the_moon(void **state) {
    sequence = (es_sequence){.frames = 3};
    sequence.first = sequence.last =
        *observatory_of("--site 40,-100,0 --time 2025-03-14T04:00Z --aim Moon --track on --air off");
    es_observatory_set_time(&sequence.last, es_instant_after(sequence.first.settings.time, 4 * 3600));
    const es_mat3 start = es_observatory_pose(&sequence.first, sequence.first.settings.time).icrf_to_camera;
    for (int follows = 0; follows < 2; follows++) {
        sequence.first.follows = follows, sequence.first.followed = es_solar_object(ES_LUNA);
        const es_instant at = frame_at(2)->time;
        const es_pose pose = es_observatory_pose(&frame, at);
        const es_vec3 held = follows ? es_scale(es_see(&pose.observer, ES_LUNA).apparent, -1) : start.row[2];
        expect_near(es_angle(pose.icrf_to_camera.row[2], held), 0, 1e-9);
    }
}

static double dusk_stops(int number) {
    return 12 - 0.1 * number;
}

/* A meter that jumps by up to a stop from one frame to the next. */
static es_status noisy_meter(void *user, int number, double *cd_m2, es_error *error) {
    (void)error;
    es_random random = {7, number};
    *cd_m2 = exp2(dusk_stops(number) + *(double *)user * es_random_between(&random, -0.5, 0.5));
    return ES_OK;
}

static void the_ramp_neither_flickers_nor_lags_and_needs_no_history(void **state) {
    for (int noisy = 0; noisy < 2; noisy++) {
        double noise = noisy, before = 0;
        const es_ramp fresh = {.frames = 240, .reach = 20, .user = &noise, .meter = noisy_meter};
        es_ramp ramp = fresh;
        for (int number = 0; number < 240; number++) {
            double cd_m2 = 0, alone = 0;
            es_ramp other = fresh;
            expect_ok(es_ramp_at(&ramp, number, &cd_m2, &error));
            expect_ok(es_ramp_at(&other, number, &alone, &error));
            expect_near(alone, cd_m2, 0);
            const double off = log2(cd_m2) - dusk_stops(number);
            expect_near(off, 0, noisy ? 0.5 : 1e-9);
            if (number > 0) expect_near(off, before, 0.1);
            before = off;
        }
    }
}

static void only_the_last_mark_in_a_name_is_a_number(void **state) {
    static const char *const cases[][2] = {{"a%04d.png", "a0042.png"},
                                           {"100%/#1/%s%n-###.jpg", "100%/#1/%s%n-042.jpg"},
                                           {"%d.exr", "42.exr"},
                                           {"%d-%03d.png", "%d-042.png"}};
    assert_int_equal(mkdir(scratch_path("100%"), 0700), 0);
    for (int i = 0; i < ES_COUNT(cases); i++) {
        assert_int_equal(run_program(MOON "--frames 50 --only 42 -o %s", scratch_path(cases[i][0])).exit_code,
                         0);
        assert_int_equal(access(scratch_path(cases[i][1]), F_OK), 0);
    }
    expect_refused("no place for a number", MOON "--frames 2 -o %s", scratch_path("%04d/a.png"));
}

static void parts_made_by_gnu_parallel_equal_a_whole_run(void **state) {
    const program_run whole = run_program(DUSK "-o %s", scratch_path("whole/%02d.png"));
    assert_int_equal(whole.exit_code, 0);
    expect_contains(whole.err, "remaining");
    assert_int_equal(
        outcome(launch("parallel --will-cite -q " TEST_PROGRAM " " DUSK "-o %s --only {} ::: 4: 1:3",
                       scratch_path("parts/%02d.png"))),
        0);
    for (int number = 1; number <= 6; number++)
        expect_same_file(frame_path("whole/", number), frame_path("parts/", number));
}

/* The renderer keeps maps, tables and patches from one frame for the next. */
static void a_frame_of_a_descent_does_not_depend_on_those_before_it(void **state) {
    const char *descent =
        "timelapse --at Moon --time 2025-03-08T00:00Z --size 96x54 --quality low --bits 16 --frames 30 "
        "--to-picture ?at=Moon&time=2025-03-08T00:00Z&site=26.13,3.63&heading=150";
    assert_int_equal(run_program("%s --only 16:19 -o %s", descent, scratch_path("all-%02d.png")).exit_code,
                     0);
    assert_int_equal(run_program("%s --only 19 -o %s", descent, scratch_path("one-%02d.png")).exit_code, 0);
    expect_same_file(frame_path("all-", 19), frame_path("one-", 19));
}

static void a_killed_job_goes_on_and_another_job_is_not_mistaken_for_it(void **state) {
    char *pattern = strdup(scratch_path("killed-%02d.png"));
    const pid_t job = launch(TEST_PROGRAM " " MOON "--frames 100000 -o %s", pattern);
    for (int waited = 0; access(frame_path("killed-", 2), F_OK) != 0 && waited < 60000; waited++)
        usleep(2000);
    kill(job, SIGKILL);
    assert_true(WIFSIGNALED(outcome(job)));
    int done = 0;
    while (access(frame_path("killed-", done + 1), F_OK) == 0) done++;

    const cJSON *resumed = ask_program(MOON "--frames 100000 --only 1:%d -o %s", done + 2, pattern);
    assert_true(done >= 2 && json_number(resumed, "already_written") == done &&
                json_number(resumed, "written") == 2);
    expect_near(
        json_number(ask_program(MOON "--frames 100000 --only 1:2 --size 34x18 -o %s", pattern), "written"), 2,
        0);
    assert_int_equal(run_program("link --picture %s", frame_path("killed-", 1)).exit_code, 0);
    free(pattern);
}

static void a_video_is_made_with_no_shell(void **state) {
    const char *video = scratch_path("-a;b $(c) 100%d.mp4");
    assert_int_equal(run_program(MOON "--frames 3 --fps 6 -o '%s'", video).exit_code, 0);
    const char *report = scratch_path("probe.txt");
    assert_int_equal(
        outcome(launch(
            "ffprobe -v error -o %s -show_entries stream=nb_frames,width,duration:format_tags=comment '%s'",
            report, video)),
        0);
    char *probed = file_contents(report, NULL);
    expect_contains(probed, "width=32\nduration=0.500000\nnb_frames=3");
    expect_contains(probed, "comment=?shot=2&");
    free(probed);
    assert_int_not_equal(access(scratch_path("-a;b $(c) 100%d.mp4.frames"), F_OK), 0);
}

static void a_bad_job_is_refused_before_any_frame(void **state) {
    static const char *const cases[][2] = {{"--frames 0", "1 to 1000000"},
                                           {"--frames 5 --only 4:6", "1 to 5"},
                                           {"--frames 5 --only 0", "1 to 5"},
                                           {"--frames 5 --only 3:2", "only"},
                                           {"", "--frames"},
                                           {"--frames 5 --to never", "to: "},
                                           {"--frames 5 --time now --only 1", "fixed"},
                                           {"--frames 5 --to now --only 1", "fixed"},
                                           {"--frames 5 --follow Xqzzy", "follow"},
                                           {"--frames 5 --to-picture ?seed=3", "seed"},
                                           {"--frames 5 --size 33x18", "even"}};
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_refused(cases[i][1], MOON "%s -o %s", cases[i][0], scratch_path("refused.mp4"));
    expect_refused("%04d", MOON "--frames 5 -o %s", scratch_path("refused.png"));
    expect_refused("--to", "timelapse --frames 5 -o %s", scratch_path("refused.mp4"));
    assert_int_not_equal(access(scratch_path("refused.mp4.frames"), F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_runs_evenly_while_the_camera_eases),
        cmocka_unit_test(a_tracker_holds_the_stars_and_following_holds_the_moon),
        cmocka_unit_test(the_ramp_neither_flickers_nor_lags_and_needs_no_history),
        cmocka_unit_test(only_the_last_mark_in_a_name_is_a_number),
        cmocka_unit_test(parts_made_by_gnu_parallel_equal_a_whole_run),
        cmocka_unit_test(a_frame_of_a_descent_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_killed_job_goes_on_and_another_job_is_not_mistaken_for_it),
        cmocka_unit_test(a_video_is_made_with_no_shell),
        cmocka_unit_test(a_bad_job_is_refused_before_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
