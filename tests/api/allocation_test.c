/* Any allocation may fail: the call says so, changes nothing, and works when it is made again. The linker
 * sends the engine's allocations through the functions here. */
#include "support/expect.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cjson/cJSON.h>

#include "base/random.h"
#include "support/data.h"
#include "support/orbits.h"
#include "support/picture.h"

enum { WIDTH = 48, HEIGHT = 27, MOST_SITES = 4096 };

/* Either the allocation with a given number fails, or the first of each size at each place in the code. */
static struct {
    _Atomic long countdown;
    _Atomic bool by_site, failed;
    uint64_t sites[MOST_SITES];
    int site_count;
} plan;

static bool fail_now(void) {
    errno = ENOMEM;
    plan.failed = true;
    return true;
}

static bool fails(const void *caller, size_t size) {
    if (plan.countdown > 0 && --plan.countdown == 0) return fail_now();
    if (!plan.by_site || plan.site_count == MOST_SITES) return false;
    const uint64_t site = es_hash((uintptr_t)caller, ilogb((double)size + 1) / 4);
    for (int index = 0; index < plan.site_count; index++)
        if (plan.sites[index] == site) return false;
    plan.by_site = false;
    plan.sites[plan.site_count++] = site;
    return fail_now();
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
#define WRAP(type, name, parameters, arguments, size)                                                        \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters {                                                                          \
        return fails(__builtin_return_address(0), size) ? NULL : __real_##name arguments;                    \
    }
WRAP(void *, malloc, (size_t size), (size), size)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), size)
WRAP(void *, realloc, (void *old, size_t size), (old, size), 0)
WRAP(char *, strdup, (const char *text), (text), 0)
WRAP(FILE *, open_memstream, (char **text, size_t *size), (text, size), 0)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void expect_no_memory(es_status status, const es_error *error) {
    if (status != ES_NO_MEMORY) fail_msg("status %d: %s", status, error->message);
    expect_contains(error->message, "memory");
}

static void opening_fails_cleanly(void **state) {
    const es_host *host = test_host();
    for (long number = 1;; number++) {
        es_world *world = NULL;
        es_view *view = NULL;
        es_error error;
        plan.failed = false;
        plan.countdown = number;
        es_status status = es_world_open(host, &world, &error);
        if (status == ES_OK) status = es_view_open(world, &view, &error);
        plan.countdown = 0;
        if (status != ES_OK) expect_no_memory(status, &error);
        es_view_close(view);
        es_world_close(world);
        if (!plan.failed) break;
    }
}

static void reading_orbits_fails_cleanly(void **state) {
    static const char text[] =
        "full_name,e,q,i,om,w,tp\nRock,0,2,1,1,1,2460000\n2P/Encke,x,1,1,1,1,1\nStone,0,3,1,1,1,2460000\n";
    const es_bytes file = {(const uint8_t *)text, sizeof text - 1};
    for (long number = 1; number == 1 || plan.failed; number++) {
        es_world *world = world_with_orbits(NULL);
        es_position position = {.size = sizeof position};
        es_error error;
        plan.failed = false;
        plan.countdown = number;
        const es_status status = read_orbits(world, file, &error);
        plan.countdown = 0;
        if (status != ES_OK) expect_no_memory(status, &error);
        if (status != ES_OK) assert_int_equal(read_orbits(world, file, NULL), ES_OK);
        assert_int_equal(es_where(world, "Stone", (es_location){0}, 0, &position, NULL), ES_OK);
        es_world_close(world);
    }
}

static es_status edit(es_view *view, int which, es_error *error) {
    if (which == 0)
        return es_view_set_json(
            view, "{\"site\": \"Paris\", \"lens\": {\"focal\": 50}, \"terrain\": \"off\"}", error);
    if (which == 1)
        return es_view_open_picture(view, "?shot=2&address=Io&time=2020-01-01T00:00Z&lens.focal=80", error);
    return es_view_fly_to(view, "Sirius", 0, error);
}

static void an_edit_is_made_whole_or_not_at_all(void **state) {
    for (int which = 0; which < 3; which++) {
        char wanted[4096] = "", before[4096];
        for (long number = 0; number < 2 || plan.failed; number++) {
            es_view *view = open_view("--time 2025-01-01T00:00Z");
            snprintf(before, sizeof before, "%s", es_view_link(view));
            es_error error;
            plan.failed = false;
            plan.countdown = number;
            const es_status status = edit(view, which, &error);
            plan.countdown = 0;
            if (number == 0) snprintf(wanted, sizeof wanted, "%s", es_view_link(view));
            if (status != ES_OK) expect_no_memory(status, &error);
            assert_string_equal(es_view_link(view), status == ES_OK ? wanted : before);
            es_view_close(view);
        }
    }
}

static void a_photograph_is_the_same_after_every_failure(void **state) {
    static const char *const PICTURES[] = {"--preset saturn --labels on --orbits on --mode automatic",
                                           "--site 19.82,-155.47 --time 2025-06-26T09:00Z --heading 170 "
                                           "--pitch 10 --terrain measured --constellations on"};
    static uint8_t wanted[HEIGHT][WIDTH][4], taken[HEIGHT][WIDTH][4];
    use_graphics();
    for (int index = 0; index < 2; index++) {
        es_view *view = open_view("%s --quality low", PICTURES[index]);
        expect_ok(es_view_photograph(view, WIDTH, HEIGHT, &wanted[0][0][0], &error));
        es_view_forget_graphics(view);
        do {
            es_error error;
            plan.failed = false;
            plan.by_site = true;
            const es_status status = es_view_photograph(view, WIDTH, HEIGHT, &taken[0][0][0], &error);
            plan.by_site = false;
            if (status == ES_OK)
                assert_memory_equal(taken, wanted, sizeof wanted);
            else
                expect_no_memory(status, &error);
        } while (plan.failed);
        es_view_close(view);
    }
    assert_in_range(plan.site_count, 10, MOST_SITES - 1);
}

int main(void) {
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = __wrap_malloc, .free_fn = free});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_fails_cleanly),
        cmocka_unit_test(reading_orbits_fails_cleanly),
        cmocka_unit_test(an_edit_is_made_whole_or_not_at_all),
        cmocka_unit_test(a_photograph_is_the_same_after_every_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
