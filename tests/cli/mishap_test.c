/* What a machine can do to a picture: each gives an error that names its cause, and loses nothing. */
#include "support/expect.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "earthshine/status.h"
#include "support/data.h"
#include "support/picture.h"
#include "support/program.h"

#define SMALL "render --at Moon --time 2025-03-08T12:00Z --size 96x96 --quality low --terrain off "

static void a_full_disk_keeps_the_old_picture_in_every_format(void **state) {
    static const char *const NAMES[] = {"a.png", "a.jpg", "a.exr", "a.hdr", "a.fits"};
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    for (int index = 0; index < ES_COUNT(NAMES); index++) {
        const char *path = scratch_file(NAMES[index], "old");
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1500, before.rlim_max});
        const program_run run = run_program(SMALL "-o %s", path);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_int_equal(run.exit_code, 1);
        expect_contains(run.err, NAMES[index]);
        expect_contains(run.err, "File too large");
        char *kept = file_contents(path, NULL);
        assert_string_equal(kept, "old");
        free(kept);
    }
}

static void an_unwritable_path_is_refused_before_any_drawing(void **state) {
    const program_run run = run_program(SMALL "--size 16384x8192 -o %s", scratch_path("missing/a.png"));
    assert_int_equal(run.exit_code, 1);
    expect_contains(run.err, "its folder does not exist");
}

/* In each attempt, the first file that has not been damaged before reads as zeros. */
static struct {
    char names[64][ES_PACK_NAME_TEXT];
    int count;
    bool chosen;
    void *zeros;
} damage;

static es_status read_damaged(void *user, const char *name, es_bytes *bytes, es_error *error) {
    ES_TRY(test_host()->read(user, name, bytes, error));
    int index = 0;
    while (index < damage.count && strcmp(damage.names[index], name) != 0) index++;
    if (index == damage.count && !damage.chosen && index < ES_COUNT(damage.names)) {
        snprintf(damage.names[damage.count++], ES_PACK_NAME_TEXT, "%s", name);
        damage.chosen = true;
        damage.zeros = calloc(bytes->size + 1, 1);
    }
    if (index == damage.count) return es_pack_damaged(error, name); /* keeps it for a later attempt */
    if (damage.chosen && index == damage.count - 1) bytes->data = damage.zeros;
    return ES_OK;
}

static es_status photograph(const es_host *host, es_world **world, es_view **view, es_error *error) {
    static uint8_t rgba[36][64][4];
    if (!*world) ES_TRY(es_world_open(host, world, error));
    if (!*view) ES_TRY(es_view_open(*world, view, error));
    ES_TRY(es_view_set_json(
        *view, "{\"time\": \"2025-05-10T15:00Z\", \"quality\": \"low\", \"terrain\": \"off\"}", error));
    return es_view_photograph(*view, 64, 36, &rgba[0][0][0], error);
}

static void a_damaged_file_of_the_pack_is_named_and_never_drawn(void **state) {
    use_graphics();
    es_host host = *test_host();
    host.read = read_damaged;
    es_world *world = NULL;
    es_view *view = NULL;
    do {
        es_error error = {0};
        damage.chosen = false;
        const es_status status = photograph(&host, &world, &view, &error);
        if (damage.chosen)
            expect_contains(error.message, world ? damage.names[damage.count - 1] : "is damaged");
        assert_int_equal(status, damage.chosen ? ES_BAD_DATA : ES_OK);
        if (damage.chosen) free(damage.zeros);
    } while (damage.chosen);
    assert_in_range(damage.count, 6, ES_COUNT(damage.names) - 1);
    es_view_close(view);
    es_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_keeps_the_old_picture_in_every_format),
        cmocka_unit_test(an_unwritable_path_is_refused_before_any_drawing),
        cmocka_unit_test(a_damaged_file_of_the_pack_is_named_and_never_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
