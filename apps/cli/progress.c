#include "progress.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double TERMINAL_PAUSE_S = 0.2, LOG_PAUSE_S = 10;

double monotonic_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_begin(int total) {
    return (progress){.started_s = monotonic_s(), .told_s = -INFINITY, .total = total};
}

void progress_step(progress *job, const char *things) {
    const double now_s = monotonic_s(), spent_s = now_s - job->started_s;
    const bool terminal = isatty(STDERR_FILENO), finished = ++job->done == job->total;
    if (!finished && now_s - job->told_s < (terminal ? TERMINAL_PAUSE_S : LOG_PAUSE_S)) return;
    job->told_s = now_s;
    const long seconds = lround(finished ? spent_s : spent_s / job->done * (job->total - job->done));
    fprintf(stderr, "%searthshine: %d of %d %s, %ld:%02ld:%02ld %s%s", terminal ? "\r\033[K" : "", job->done,
            job->total, things, seconds / 3600, seconds / 60 % 60, seconds % 60,
            finished ? "in all" : "remaining", terminal && !finished ? "" : "\n");
}
