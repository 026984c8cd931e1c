/* What terrain costs: a settled frame over one without it, the memory of a tour, and the gain from cores and
 * lanes. */
#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>

#include "base/noise.h"
#include "clock.h"
#include "earthshine/earthshine.h"
#include "earthshine/headless.h"
#include "earthshine/native.h"
#include "gpu/gpu.h"

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 20, TURNS = 5 };

typedef struct rig {
    es_view *view;
    es_target screen;
    es_error error;
} rig;

static es_status pan(rig *work, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        es_view_drag(work->view, -2, 0);
        es_view_advance(work->view, 1.0 / 60);
        ES_TRY(es_view_draw(work->view, work->screen.framebuffer, &work->error));
        es_gpu_wait();
    }
    return ES_OK;
}

static es_status tour(rig *work) {
    static const char *const worlds[] = {"Earth", "Moon",   "Mars",  "Mercury",   "Europa",
                                         "Titan", "Phobos", "Pluto", "GJ 879 IV", "Altair II a"};
    for (int world = 0; world < ES_COUNT(worlds); world++) {
        ES_TRY(es_view_set(work->view, "at", worlds[world], &work->error));
        ES_TRY(es_view_frame(work->view, 0, &work->error));
        ES_TRY(pan(work, 1));
        ES_TRY(es_view_set(work->view, "site", "summit", &work->error));
        ES_TRY(pan(work, 2));
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("a tour of ten worlds, from orbit and from the ground: %.0f MB at the peak; the aim is 400\n",
           (double)usage.ru_maxrss * 1024 / 1e6);
    return ES_OK;
}

/* The two take turns, so that a busy spell of the machine falls on both. */
static es_status compare_frames(rig *work, const char *name, const char *fields) {
    double wall_ms[2] = {0}, cpu_ms[2] = {0};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        const int rough = turn % 2;
        ES_TRY(es_view_set_json(work->view, fields, &work->error));
        ES_TRY(es_view_set(work->view, "terrain", rough ? "detailed" : "off", &work->error));
        ES_TRY(pan(work, 4));
        const double wall = seconds_on(CLOCK_MONOTONIC), cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        ES_TRY(pan(work, FRAMES));
        wall_ms[rough] += 1e3 * (seconds_on(CLOCK_MONOTONIC) - wall) / (TURNS * FRAMES);
        cpu_ms[rough] += 1e3 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu) / (TURNS * FRAMES);
    }
    printf("%s: %.0f ms a frame, %.2f times the %.0f ms with no terrain (%.1f times the processor time); the "
           "limit is 3\n",
           name, wall_ms[1], wall_ms[1] / wall_ms[0], wall_ms[0], cpu_ms[1] / cpu_ms[0]);
    return ES_OK;
}

/* Each is a new place, so every patch is made afresh. */
static es_status compare_cores(rig *work) {
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    double first_s[2];
    for (int many = 0; many < 2; many++) {
        ES_TRY(es_view_set_json(work->view, "{\"at\": \"Callisto\", \"site\": \"10,10\", \"pitch\": 0}",
                                &work->error));
        ES_TRY(es_view_set(work->view, "site", many ? "10,100" : "10,-80", &work->error));
        sched_setaffinity(0, sizeof all, many ? &all : &one);
        const double start = seconds_on(CLOCK_MONOTONIC);
        ES_TRY(pan(work, 1));
        first_s[many] = seconds_on(CLOCK_MONOTONIC) - start;
    }
    printf("the first frame at a new site: %.2f s with patches made on one core, %.2f s on %d\n", first_s[0],
           first_s[1], CPU_COUNT(&all));
    return ES_OK;
}

static void compare_lanes(void) {
    enum { COUNT = 4096, ROUNDS = 200 };
    static es_vec3 places[COUNT];
    static float values[COUNT];
    for (int index = 0; index < COUNT; index++) places[index] = es_direction(index * 0.01, index * 1e-4);
    const es_noise noise = es_noise_of(1, 1000);
    double each_ns[2];
    for (int full = 0; full < 2; full++) {
        const int batch = full ? COUNT : 1;
        const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        for (int at = 0; at < ROUNDS * COUNT; at += batch)
            es_noise_fill(&noise, &places[at % COUNT], batch, &values[at % COUNT]);
        each_ns[full] = 1e9 * (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start) / (ROUNDS * COUNT);
    }
    printf("the terrain's noise: %.0f ns a sample in one lane, %.0f ns in four\n", each_ns[0], each_ns[1]);
}

static es_status run(rig *work, const es_world *world) {
    es_gpu gpu;
    ES_TRY(es_gpu_open(&gpu, false, &work->error));
    es_target_ensure(&gpu, &work->screen, WIDTH, HEIGHT, ES_RGBA8);
    ES_TRY(es_view_open(world, &work->view, &work->error));
    ES_TRY(es_view_set_json(
        work->view, "{\"size\": \"1280x720\", \"quality\": \"medium\", \"time\": \"2025-06-26T22:00Z\"}",
        &work->error));
    es_view_set_clock_rate(work->view, 1);
    ES_TRY(tour(work));
    ES_TRY(compare_frames(
        work, "Mauna Kea, the sky over the horizon",
        "{\"at\": \"Earth\", \"site\": \"19.82,-155.47,4200\", \"heading\": 180, \"pitch\": 25}"));
    ES_TRY(compare_frames(work, "Mauna Kea, level", "{\"heading\": 180, \"pitch\": 0}"));
    ES_TRY(compare_frames(work, "the Moon, level",
                          "{\"at\": \"Moon\", \"site\": \"63,55\", \"time\": \"2025-03-03T16:00Z\", "
                          "\"heading\": 222, \"pitch\": 0}"));
    ES_TRY(compare_cores(work));
    compare_lanes();
    return ES_OK;
}

int main(void) {
    es_host *native = NULL;
    es_headless *gl = NULL;
    es_world *world = NULL;
    rig work = {0};
    es_native_host_open(NULL, &native, NULL);
    const bool ran = es_headless_open(&gl, &work.error) == ES_OK &&
                     es_world_open(native, &world, &work.error) == ES_OK && run(&work, world) == ES_OK;
    if (!ran) fprintf(stderr, "%s\n", work.error.message);
    es_view_close(work.view);
    es_world_close(world);
    es_native_host_close(native);
    es_headless_close(gl);
    return !ran;
}
