/* Streamed heights, from a stand-in: in the engine, and through the command line. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "astro/world.h"
#include "base/units.h"
#include "earthshine/almanac.h"
#include "earthshine/native.h"
#include "earthshine/network.h"
#include "support/expect.h"
#include "support/heights.h"
#include "support/program.h"
#include "terrain/dem.h"

#define SITE "--site 0.5,20.5"
#define PICTURE "render " SITE " --time 2025-03-20T10:00Z --size 48x32 --quality low --air off --heading 90"
static const double EQUATOR_M = 40075016.686;
static atomic_int finest_level, broken_level, mapterhorn_status;

/* A plateau at 500 m, and 0.1 degrees east of the site a ridge 1,000 m over it. */
static double ridge(double latitude_deg, double longitude_deg) {
    (void)latitude_deg;
    return 500 + 1000 * exp(-pow((longitude_deg - 20.6) / 0.04, 2));
}

/* It runs on across the date line. */
static double slope(double latitude_deg, double longitude_deg) {
    return 2000 + 40 * latitude_deg + 2000 * sin(longitude_deg * ES_DEGREE);
}

static ground_of *ground;

/* The ridge has only the one tile of each level that holds the site. */
static void answer(const char *path, stand_in_reply *reply) {
    char id[32] = "";
    int z = 0, x = 0, y = 0;
    if (sscanf(path, "/%31[a-z]/%d/%d/%d", id, &z, &x, &y) != 4) return;
    const bool webp = strcmp(id, "mapterhorn") == 0;
    if (webp && mapterhorn_status) reply->status = mapterhorn_status;
    if ((webp && mapterhorn_status) || z > finest_level) return;
    if (ground == ridge && (x != (int)ldexp(200.5 / 360, z) || y != (int)ldexp(0.5 - 0.5 / 360, z))) return;
    reply_with_ground(reply, ground, z, x, y, webp ? 512 : 256, webp);
    if (z == broken_level) reply->size /= 2;
}

static const char *serve(ground_of *shape, int finest) {
    ground = shape, finest_level = finest, broken_level = -1, mapterhorn_status = 0;
    return stand_in_start(answer);
}

typedef struct opened {
    es_host *host;
    es_world *world;
    es_dem dem;
} opened;

static void open_with(opened *all, const char *tiles) {
    expect_ok(es_native_host_open(TEST_PACK, &all->host, &error));
    expect_ok(es_native_set_tiles(all->host, tiles, &error));
    expect_ok(es_world_open(all->host, &all->world, &error));
    expect_ok(es_dem_open(&all->dem, es_world_pack(all->world), &error));
}

static void close_all(opened *all) {
    es_dem_close(&all->dem);
    es_world_close(all->world);
    es_native_host_close(all->host);
}

static es_dem_sample at(const opened *all, double latitude_deg, double longitude_deg, double resolution_m) {
    return es_dem_at(&all->dem, latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE, resolution_m);
}

/* Half a pixel astray would be 2 cm at the finer resolution, and 30 at the coarser. */
static void heights_lie_where_the_tiles_say_in_either_format(void **state) {
    static const double PLACES[][2] = {{46.0135, 7.8003}, {0, 0}, {-33.9, 180}, {-16.5, -179.9999}};
    serve(slope, 20);
    for (int webp = 0; webp < 2; webp++) {
        static opened all;
        open_with(&all, webp ? "mapterhorn" : "aws");
        for (int index = 0; index < ES_COUNT(PLACES); index++) {
            const double resolution_m = index % 2 ? 60 : 1000, *place = PLACES[index];
            const es_dem_sample sample = at(&all, place[0], place[1], resolution_m);
            expect_near(sample.height_m, slope(place[0], place[1]), 0.01);
            expect_near(sample.weight, 1, 1e-9);
            expect_between(sample.spacing_m, resolution_m, 2 * resolution_m);
        }
        expect_near(at(&all, 89, 0, 1000).weight, 0, 0);
        expect_near(at(&all, 46, 7, 5000).weight, 0, 0);
        close_all(&all);
    }
}

static void a_missing_tile_gives_way_to_a_coarser_and_then_to_the_pack(void **state) {
    static opened all;
    serve(ridge, 9);
    open_with(&all, "aws");
    expect_near(at(&all, 0.5, 20.6, 1).height_m, 1500, 0.5);
    expect_close(at(&all, 0.5, 20.6, 1).spacing_m, EQUATOR_M / 256 / 512, 1e-3);
    expect_close(at(&all, 8, 15, 1).spacing_m, EQUATOR_M / 256 / 32, 0.02);
    expect_between(at(&all, 8, 22.3, 1).weight, 0.05, 0.5); /* the last tile ends at 22.5 */
    expect_near(at(&all, 8, 23, 1).weight, 0, 0);
    assert_int_equal(es_pack_check(es_world_pack(all.world), ES_OK, NULL), ES_OK);
    close_all(&all);
}

static es_status (*native_fetch)(void *user, es_fetch *request, es_error *error);
static atomic_bool arrived;

static es_status fetch_late(void *user, es_fetch *request, es_error *error) {
    return arrived ? native_fetch(user, request, error) : es_fail(error, ES_PENDING, "on its way");
}

static void no_answer_is_given_while_a_tile_is_on_its_way(void **state) {
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    char *text = NULL;
    serve(ridge, 9);
    expect_ok(es_native_host_open(TEST_PACK, &host, &error));
    expect_ok(es_native_set_tiles(host, "aws", &error));
    native_fetch = host->fetch, host->fetch = fetch_late, host->expect = NULL;
    expect_ok(es_world_open(host, &world, &error));
    expect_ok(es_view_open(world, &view, &error));
    assert_int_equal(es_view_ask(view, "site", "{\"site\": \"0.5,20.5\"}", &text, NULL), ES_PENDING);
    arrived = true;
    expect_ok(es_view_ask(view, "site", "{\"site\": \"0.5,20.5\"}", &text, &error));
    cJSON *site = cJSON_Parse(text);
    expect_near(json_number(site, "elevation_m"), ridge(0.5, 20.5), 1);
    cJSON_Delete(site);
    es_answer_free(text);
    es_view_close(view), es_world_close(world), es_native_host_close(host);
}

static void a_picture_is_the_same_from_the_cache_and_holds_its_credit(void **state) {
    serve(ridge, 9);
    program_run run = run_program(PICTURE " --online -o %s", scratch_path("cold.png"));
    assert_int_equal(run.exit_code, 0);
    expect_contains(run.err, "Mapterhorn");
    const int asked = stand_in_requests();
    assert_int_equal(
        run_shell("EARTHSHINE_ONLINE=1 $earthshine " PICTURE " -o %s", scratch_path("warm.png")).exit_code,
        0);
    assert_int_equal(stand_in_requests(), asked);
    assert_int_equal(
        run_shell("cd %s; cmp cold.png warm.png && grep -q mapterhorn.com cold.png", scratch_path(""))
            .exit_code,
        0);
}

static void a_garbled_tile_fails_the_run_and_leaves_no_file(void **state) {
    const char *address = serve(ridge, 9);
    broken_level = 9;
    program_run run = run_program(PICTURE " --tiles %s/own/{z}/{x}/{y}?key=secret -o %s", address,
                                  scratch_path("none.png"));
    assert_int_equal(run.exit_code, 1);
    expect_contains(run.err, "garbled");
    assert_null(strstr(run.err, "secret"));
    assert_int_not_equal(access(scratch_path("none.png"), F_OK), 0);
    assert_int_equal(run_program("almanac " SITE " --tiles aws").exit_code, 1);
}

static double eastern_skyline_deg(const char *flags) {
    return json_number(
        cJSON_GetArrayItem(cJSON_GetObjectItem(ask_program("site " SITE " %s", flags), "skyline"), 360),
        "alt_deg");
}

static void what_was_fetched_serves_offline_until_it_is_cleared(void **state) {
    double steepest = 0;
    for (int metres = 100; metres < 20000; metres += 10)
        steepest =
            fmax(steepest, (ridge(0.5, 20.5 + metres * 360 / EQUATOR_M) - ridge(0.5, 20.5) - 2) / metres -
                               metres * ES_PI / EQUATOR_M);
    serve(ridge, 9);
    mapterhorn_status = 403;
    const program_run run = run_program("fetch terrain " SITE " --radius 1");
    assert_int_equal(run.exit_code, 0);
    expect_contains(run.err, "Mapterhorn refuses");
    stand_in_stop();
    expect_near(eastern_skyline_deg(""), atan(steepest) / ES_DEGREE, 0.03);
    expect_near(eastern_skyline_deg("--tiles aws"), atan(steepest) / ES_DEGREE, 0.03);
    expect_near(json_number(cJSON_GetArrayItem(ask_program("fetch list terrain"), 2), "kept_files"), 5, 0);
    ask_program("fetch clear");
    expect_between(eastern_skyline_deg(""), -1, 1);
}

/* From now on the kernel kills this thread's children if they open a socket that could reach a host. */
static void forbid_the_network(void) {
    struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
                                  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 1, 0),
                                  BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
                                  BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    assert_int_equal(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    assert_int_equal(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ES_COUNT(steps), steps}),
                     0);
}

static void by_default_the_program_opens_no_socket_and_says_how_to_get_real_ground(void **state) {
    serve(ridge, 9);
    unsetenv("EARTHSHINE_ONLINE");
    forbid_the_network();
    const char *picture = scratch_path("default.png"), *said = run_program(PICTURE " -o %s", picture).err;
    expect_contains(said, "--online");
    assert_null(strstr(strstr(said, "--online") + 1, "--online"));
    assert_null(strstr(run_program(PICTURE " --pitch 80 -o %s", picture).err, "invented"));
    const char *const questions[] = {"almanac " SITE, "where Halley", "find ISS", "fetch list"};
    for (int index = 0; index < ES_COUNT(questions); index++)
        assert_in_range(run_program("%s", questions[index]).exit_code, 0, 2);
    expect_refused("only the host", "link --picture ?site=Zermatt&online=on");
    expect_refused("only the host", "link --picture ?site=Zermatt&tiles=aws");
    assert_int_equal(stand_in_requests(), 0);
    assert_int_equal(run_program("site " SITE " --online").exit_code, 128 + SIGSYS);
}

/* The ridge stands 5.1 degrees high, which at the equator takes the Sun 20 minutes from its rising at 04:45.
 */
static void ground_that_hides_the_aim_is_named_with_when_it_clears(void **state) {
    serve(ridge, 10);
    const program_run run =
        run_program("link " SITE " --online --zone UTC --time 2025-03-20T04:50Z --aim Sun");
    expect_contains(run.err,
                    "Sun is behind the ground at that time; it clears the skyline at 2025-03-20T05:0");
    assert_null(
        strstr(run_program("link " SITE " --online --time 2025-03-20T05:15Z --aim Sun").err, "at that time"));
    stand_in_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_that_hides_the_aim_is_named_with_when_it_clears),
        cmocka_unit_test(heights_lie_where_the_tiles_say_in_either_format),
        cmocka_unit_test(a_missing_tile_gives_way_to_a_coarser_and_then_to_the_pack),
        cmocka_unit_test(no_answer_is_given_while_a_tile_is_on_its_way),
        cmocka_unit_test(a_picture_is_the_same_from_the_cache_and_holds_its_credit),
        cmocka_unit_test(a_garbled_tile_fails_the_run_and_leaves_no_file),
        cmocka_unit_test(what_was_fetched_serves_offline_until_it_is_cleared),
        cmocka_unit_test(by_default_the_program_opens_no_socket_and_says_how_to_get_real_ground), /* last */
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    stand_in_stop();
    return failed;
}
