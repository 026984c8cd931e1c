/* Two worlds on one host work at once on two threads, and give what one gives alone. `make thread-test` runs
 * this under ThreadSanitizer, without the part that needs GL. */
#include "support/expect.h"

#include <pthread.h>
#include <string.h>

#include "base/random.h"
#include "earthshine/earthshine.h"
#include "earthshine/headless.h"
#include "earthshine/native.h"
#include "earthshine/status.h"

enum { WIDTH = 64, HEIGHT = 36 };

typedef struct worker {
    const es_host *host;
    bool draws;
    uint64_t hash; /* of all that it was told */
    es_status status;
    es_error error;
} worker;

static void note(worker *work, const char *text) {
    work->hash = es_hash_bytes(work->hash, text, strlen(text));
}

static es_status visit(worker *work, es_view *view, const char *json) {
    uint8_t rgba[WIDTH * HEIGHT * 4];
    ES_TRY(es_view_set_json(view, json, &work->error));
    note(work, es_view_link(view));
    note(work, es_view_json(view));
    if (!work->draws) return ES_OK;
    ES_TRY(es_view_photograph(view, WIDTH, HEIGHT, rgba, &work->error));
    work->hash = es_hash_bytes(work->hash, rgba, sizeof rgba);
    return ES_OK;
}

static void *tour(void *user) {
    static const char *const STOPS[] = {
        "{\"at\": \"Moon\", \"time\": \"2025-03-08T12:00Z\", \"quality\": \"low\", \"terrain\": \"off\"}",
        "{\"at\": \"Earth\", \"site\": \"Tokyo\", \"time\": \"2025-03-08 20:30\", \"aim\": \"Sirius\"}",
        "{\"site\": \"Lima\", \"time\": \"1901-07-01 06:00\", \"terrain\": \"detailed\"}",
        "{\"at\": \"Proxima Centauri\", \"fill\": 0.5}", "{\"at\": \"Mars\", \"site\": \"summit\"}"};
    worker *work = user;
    es_headless *gl = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    es_status status = work->draws ? es_headless_open(&gl, &work->error) : ES_OK;
    if (status == ES_OK) status = es_world_open(work->host, &world, &work->error);
    if (status == ES_OK) status = es_view_open(world, &view, &work->error);
    for (int stop = 0; stop < (work->draws ? 2 : ES_COUNT(STOPS)) && status == ES_OK; stop++)
        status = visit(work, view, STOPS[stop]);
    work->status = status;
    es_view_close(view);
    es_world_close(world);
    es_headless_close(gl);
    return NULL;
}

static void expect_three_alike(bool draws) {
    es_host *native = NULL;
    es_native_host_open(TEST_PACK, &native, NULL);
    const worker fresh = {.host = native, .draws = draws};
    worker workers[3] = {fresh, fresh, fresh};
    pthread_t threads[2];
    for (int index = 0; index < 2; index++)
        assert_int_equal(pthread_create(&threads[index], NULL, tour, &workers[index]), 0);
    for (int index = 0; index < 2; index++) pthread_join(threads[index], NULL);
    tour(&workers[2]);
    es_native_host_close(native);
    for (int index = 0; index < 3; index++) {
        if (workers[index].status != ES_OK) fail_msg("%s", workers[index].error.message);
        assert_int_equal(workers[index].hash, workers[2].hash);
    }
}

static void two_worlds_answer_at_once(void **state) {
    expect_three_alike(false);
}

static void two_contexts_draw_at_once(void **state) {
#ifdef __SANITIZE_THREAD__
    skip(); /* the driver's own threads are not instrumented */
#endif
    expect_three_alike(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_worlds_answer_at_once),
                                       cmocka_unit_test(two_contexts_draw_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
