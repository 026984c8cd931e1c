/* The native host's fetching and cache, against a stand-in. */
#include <glob.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "earthshine/native.h"
#include "earthshine/network.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/stand_in.h"

enum { SIDE = 256, ROOM = 4 * 512 * 512 };
static uint8_t pixels[ROOM];
static atomic_int busy_answers;

/* 1,000.5 m, with `x` added to tell tiles apart. */
static void reply_with_plain(stand_in_reply *reply, int side, int x, bool webp) {
    uint8_t *rgb = malloc((size_t)3 * side * side);
    for (int at = 0; at < side * side; at++)
        memcpy(rgb + 3 * (size_t)at, (uint8_t[]){131, 232 + x % 20, 128}, 3);
    (webp ? reply_with_webp : reply_with_png)(reply, rgb, side);
    free(rgb);
}

/* The row `y` chooses the mishap. */
enum {
    SOUND,
    ABSENT,
    REFUSED,
    PAGE,
    CUT_SHORT,
    TRUNCATED,
    PHOTOGRAPH,
    SMALL,
    BUSY,
    COME_BACK_LATER,
    STALLED
};
static void answer(const char *path, stand_in_reply *reply) {
    static const uint8_t white[3 * SIDE * SIDE] = {[0 ... 3 * SIDE * SIDE - 1] = 255};
    char id[32] = "";
    int z = 0, x = 0, y = 0;
    if (sscanf(path, "/%31[a-z]/%d/%d/%d", id, &z, &x, &y) != 4 || y == ABSENT) return;
    const bool webp = strcmp(id, "mapterhorn") == 0;
    if (y == PAGE) return reply_with_bytes(reply, "<html>Log in to the hotel</html>", 32);
    if (y == PHOTOGRAPH) return reply_with_png(reply, white, SIDE);
    reply_with_plain(reply, y == SMALL ? 64 : webp ? 512 : SIDE, x, webp);
    if (y == CUT_SHORT) reply->missing_bytes = 100;
    if (y == TRUNCATED) reply->size -= 20;
    if (y == REFUSED) reply->status = 403;
    if (y == BUSY && busy_answers++ == 0) reply->status = 503;
    if (y == COME_BACK_LATER) reply->status = 429, reply->retry_after_s = 600;
    if (y == STALLED) reply->stall_ms = 2500;
}

static es_host *open_host(bool online) {
    es_host *host = NULL;
    expect_ok(es_native_host_open(TEST_PACK, &host, &error));
    es_native_set_online(host, online);
    host->warn = NULL;
    return host;
}

/* With a host of its own, as a new run of the program has. The height of its first pixel, or NAN. */
static double fetch_once(bool online, const char *service, int x, int y, es_error *error) {
    es_service_key key;
    snprintf(key, sizeof key, "12/%d/%d", x, y);
    es_host *host = open_host(online);
    es_fetch request = {service, key, pixels, ROOM};
    *error = (es_error){0};
    host->fetch(host->user, &request, error);
    es_native_host_close(host);
    return request.filled ? 256.0 * pixels[0] + pixels[1] + pixels[2] / 256.0 - 32768 : NAN;
}

static size_t cached_files(const char *shelf) {
    char pattern[4096];
    glob_t found = {0};
    snprintf(pattern, sizeof pattern, "%s/%s/*/*", getenv("EARTHSHINE_CACHE"), shelf);
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void keys_fill_addresses_in_any_order(void **state) {
    char address[ES_SERVICE_ADDRESS_TEXT];
    assert_true(es_service_address("http://a/{z}/{y}/{x}.png?k={key}&{s}", "12/34/56", address));
    assert_string_equal(address, "http://a/12/56/34.png?k=12/34/56&{s}");
    const es_service *service = NULL;
    for (int index = 0; (service = es_service_at(index)); index++) {
        assert_ptr_equal(es_service_named(service->id), service);
        assert_true(service->group && service->owner && service->gives && service->at_once > 0);
        if (service->address) assert_true(service->credit && strncmp(service->address, "https://", 8) == 0);
    }
}

static void a_tile_is_asked_for_once_and_only_online(void **state) {
    es_error error;
    stand_in_start(answer);
    assert_true(isnan(fetch_once(false, "aws", 0, SOUND, &error)));
    assert_int_equal(stand_in_requests(), 0);
    for (int round = 0; round < 2; round++) {
        expect_near(fetch_once(true, "aws", 3, SOUND, &error), 1003.5, 0);
        expect_near(fetch_once(true, "mapterhorn", 4, SOUND, &error), 1004.5, 0);
        assert_true(isnan(fetch_once(true, "aws", 0, ABSENT, &error)));
        assert_int_equal(error.status, ES_OK);
        assert_int_equal(stand_in_requests(), 3);
    }
    /* Or a picture would depend on what happened to be looked at before. */
    assert_true(isnan(fetch_once(false, "aws", 3, SOUND, &error)));
}

static void a_failing_service_is_named_and_nothing_of_it_is_kept(void **state) {
    static const char *const CAUSES[] = {
        [REFUSED] = "HTTP 403",    [PAGE] = "no picture",     [CUT_SHORT] = "partial",
        [TRUNCATED] = "cut short", [SMALL] = "size is wrong", [PHOTOGRAPH] = "not Terrarium",
        [STALLED] = "stalled"};
    es_error error;
    stand_in_start(answer);
    setenv("EARTHSHINE_PATIENCE_S", "1", 1);
    for (int mishap = 0; mishap < ES_COUNT(CAUSES); mishap++) {
        if (!CAUSES[mishap]) continue;
        assert_true(isnan(fetch_once(true, "aws", 0, mishap, &error)));
        assert_int_equal(error.status, ES_IO);
        expect_contains(error.message, CAUSES[mishap]);
        expect_contains(error.message, "Amazon");
    }
    unsetenv("EARTHSHINE_PATIENCE_S");
    assert_int_equal(cached_files("*"), 0);
}

static void a_busy_service_is_given_the_time_that_it_asks_for(void **state) {
    es_error error;
    stand_in_start(answer);
    expect_near(fetch_once(true, "aws", 0, BUSY, &error), 1000.5, 0);
    fetch_once(true, "aws", 0, COME_BACK_LATER, &error);
    expect_contains(error.message, "429");
    fetch_once(true, "aws", 1, SOUND, &error);
    expect_contains(error.message, "10 min");
    assert_int_equal(stand_in_requests(), 3);
}

static void a_damaged_file_in_the_cache_is_fetched_again(void **state) {
    es_error error;
    stand_in_start(answer);
    fetch_once(true, "aws", 2, SOUND, &error);
    assert_int_equal(run_shell("truncate -s 100 $EARTHSHINE_CACHE/recent/*/*").exit_code, 0);
    expect_near(fetch_once(true, "aws", 2, SOUND, &error), 1002.5, 0);
    assert_int_equal(stand_in_requests(), 2);
}

static void the_cache_is_bounded_and_spares_what_was_kept(void **state) {
    es_error error;
    stand_in_start(answer);
    setenv("EARTHSHINE_CACHE_MB", "0.05", 1);
    es_host *host = open_host(false);
    es_service_key keys[20];
    int found = 0;
    for (int x = 0; x < ES_COUNT(keys); x++) snprintf(keys[x], sizeof keys[x], "12/%d/0", x);
    assert_int_equal(es_native_service_keep(host, "aws", keys, 3, &found, &error), ES_OK);
    assert_int_equal(found, 3);
    for (int x = 100; x < 130; x++) fetch_once(true, "aws", x, SOUND, &error);
    const es_cache_use use = es_native_cache_use(host, es_service_named("aws"));
    expect_between(use.kept_bytes + use.recent_bytes, 30e3, 50e3);
    const int asked = stand_in_requests();
    expect_near(fetch_once(true, "aws", 129, SOUND, &error), 1009.5, 0);
    expect_near(fetch_once(false, "aws", 2, SOUND, &error), 1002.5, 0);
    assert_int_equal(stand_in_requests(), asked);
    es_native_host_close(host);

    host = open_host(false);
    assert_int_equal(es_native_service_keep(host, "aws", keys, ES_COUNT(keys), &found, &error), ES_IO);
    expect_contains(error.message, "cache is full");
    assert_int_equal(es_native_cache_clear(host, es_service_named("aws"), &error), ES_OK);
    assert_int_equal(cached_files("*"), 0);
    es_native_host_close(host);
    unsetenv("EARTHSHINE_CACHE_MB");
}

static void fetch_refuses_what_it_cannot_do_before_it_asks(void **state) {
    stand_in_start(answer);
    expect_refused("terrain", "fetch");
    expect_refused("terrain", "fetch venus");
    expect_refused("site", "fetch terrain");
    expect_refused("site", "fetch terrain --site Nowhereatall");
    expect_refused("radius", "fetch terrain --site 46,7 --radius 5000");
    expect_refused("network", "fetch terrain --site 46,7 --online off");
    expect_refused("{z}", "fetch terrain --site 46,7 --tiles http://127.0.0.1/a.png");
    expect_refused("no file is named", "where Moon --tiles /nowhere/{z}/{x}/{y}.png");
    assert_int_equal(stand_in_requests(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_fill_addresses_in_any_order),
        cmocka_unit_test(a_tile_is_asked_for_once_and_only_online),
        cmocka_unit_test(a_failing_service_is_named_and_nothing_of_it_is_kept),
        cmocka_unit_test(a_busy_service_is_given_the_time_that_it_asks_for),
        cmocka_unit_test(a_damaged_file_in_the_cache_is_fetched_again),
        cmocka_unit_test(the_cache_is_bounded_and_spares_what_was_kept),
        cmocka_unit_test(fetch_refuses_what_it_cannot_do_before_it_asks),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    stand_in_stop();
    return failed;
}
