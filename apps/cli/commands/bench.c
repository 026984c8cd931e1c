#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "command.h"
#include "earthshine/files.h"
#include "earthshine/readings.h"

enum { MOST_PASSES = 64, USUAL_FRAMES = 100, MOST_FRAMES = 1000000 };

/* Waiting after each pass slows a frame, so only one frame in this many is taken apart. */
enum { TIMED_EVERY = 5 };

static const double FRAME_S = 1.0 / 60, PAN_PX = 2;

/* Processor time is summed over the threads, so it holds on a machine that has other work. */
typedef struct span {
    double wall_s, processor_s;
} span;

typedef struct stopwatch {
    struct {
        const char *name;
        span spent;
        double frame_cpu_s, least_cpu_s;
        int runs;
    } passes[MOST_PASSES];
    int count, frames;
    span last;
} stopwatch;

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static span now(void) {
    return (span){read_clock(CLOCK_MONOTONIC), read_clock(CLOCK_PROCESS_CPUTIME_ID)};
}

static span between(span from, span to) {
    return (span){to.wall_s - from.wall_s, to.processor_s - from.processor_s};
}

static void pass_done(void *user, const char *name) {
    stopwatch *watch = user;
    int index = 0;
    while (index < watch->count && strcmp(watch->passes[index].name, name) != 0) index++;
    if (index == MOST_PASSES) return;
    if (index == watch->count) watch->passes[watch->count++].name = name;
    const span before = watch->last;
    watch->last = now();
    const span spent = between(before, watch->last);
    watch->passes[index].spent.wall_s += spent.wall_s;
    watch->passes[index].spent.processor_s += spent.processor_s;
    watch->passes[index].frame_cpu_s += spent.processor_s;
    watch->passes[index].runs++;
}

static void frame_done(stopwatch *watch) {
    for (int index = 0; index < watch->count; index++) {
        double *least_s = &watch->passes[index].least_cpu_s, *spent_s = &watch->passes[index].frame_cpu_s;
        *least_s = watch->frames ? fmin(*least_s, *spent_s) : *spent_s;
        *spent_s = 0;
    }
    watch->frames++;
}

static double milliseconds(double seconds) {
    return round(seconds * 1e5) / 100;
}

static cJSON *report(es_view *view, const stopwatch *watch, int frames, span first, span all) {
    es_drawing_report drawn = {.size = sizeof drawn};
    es_view_last_drawing(view, &drawn);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "driver", drawn.driver);
    cJSON_AddStringToObject(json, "size", es_view_get(view, "size"));
    cJSON_AddNumberToObject(json, "frames", frames);
    cJSON_AddNumberToObject(json, "first_frame_ms", milliseconds(first.wall_s));
    cJSON_AddNumberToObject(json, "first_frame_cpu_ms", milliseconds(first.processor_s));
    cJSON_AddNumberToObject(json, "frame_ms", milliseconds(all.wall_s / frames));
    cJSON_AddNumberToObject(json, "frame_cpu_ms", milliseconds(all.processor_s / frames));
    cJSON_AddNumberToObject(json, "peak_memory_mb", round((double)usage.ru_maxrss * 1024 / 1e6));
    cJSON_AddBoolToObject(json, "terrain_limited", drawn.terrain_limited);
    cJSON *passes = cJSON_AddArrayToObject(json, "passes");
    for (int i = 0; passes && i < watch->count; i++) {
        cJSON *pass = cJSON_CreateObject();
        cJSON_AddStringToObject(pass, "pass", watch->passes[i].name);
        cJSON_AddNumberToObject(pass, "ms_a_frame",
                                milliseconds(watch->passes[i].spent.wall_s / watch->frames));
        cJSON_AddNumberToObject(pass, "cpu_ms_a_frame",
                                milliseconds(watch->passes[i].spent.processor_s / watch->frames));
        cJSON_AddNumberToObject(pass, "least_cpu_ms", milliseconds(watch->passes[i].least_cpu_s));
        cJSON_AddNumberToObject(pass, "runs_a_frame", (double)watch->passes[i].runs / watch->frames);
        cJSON_AddItemToArray(passes, pass);
    }
    return json;
}

/* The first frame compiles shaders and uploads maps, so it is timed by itself. */
static es_status measure(invocation *call, es_view *view, int frames, es_error *error) {
    const span opened = now();
    ES_TRY(es_view_draw_timed(view, NULL, NULL, error));

    const span started = now();
    stopwatch watch = {0};
    es_view_set_clock_rate(view, 1);
    for (int frame = 0; frame < frames; frame++) {
        const bool timed = frame % TIMED_EVERY == 0;
        watch.last = now();
        es_view_drag(view, -PAN_PX, 0);
        es_view_advance(view, FRAME_S);
        ES_TRY(es_view_draw_timed(view, timed ? pass_done : NULL, &watch, error));
        if (timed) frame_done(&watch);
    }
    return invocation_print(
        call, report(view, &watch, frames, between(opened, started), between(started, now())), error);
}

static es_status run(invocation *call, es_error *error) {
    int frames = USUAL_FRAMES;
    es_view *view = NULL;
    ES_TRY(invocation_integer(call, "frames", 1, MOST_FRAMES, &frames, error));
    ES_TRY(invocation_view(call, &view, error));
    ES_TRY(es_view_check_files(view, error));
    if (!invocation_text(call, "quality")) ES_TRY(es_view_set(view, "quality", "medium", error));
    ES_TRY(invocation_graphics(call, error));
    return measure(call, view, frames, error);
}

const command bench_command = {
    .name = "bench",
    .summary = "Times frames as the planetarium draws them, pass by pass",
    .usage = "[FIELDS] [--frames N]",
    .details = "The view pans and the clock runs. Quality is medium unless it is given.\n\n"
               "  earthshine bench --preset blue-marble --size 1280x720 --frames 100",
    .fields = "*",
    .options =
        (const command_option[]){{"frames", 0, "N", "How many to draw after the first; default 100"}, {0}},
    .run = run};
