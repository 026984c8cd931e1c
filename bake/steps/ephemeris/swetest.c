#include "swetest.h"

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/number.h"

static FILE *start(char *const arguments[], pid_t *child) {
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (pipe2(ends, O_CLOEXEC) != 0) return NULL;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const bool started = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!started) close(ends[0]);
    return started ? fdopen(ends[0], "r") : NULL;
}

/* Anything else that it prints is a complaint, such as that it has fallen back on a lesser theory. */
static bool read_state(const char *line, es_state *state) {
    double v[6];
    for (int i = 0; i < 6; i++)
        if (!es_number_scan(&line, &v[i])) return false;
    *state = (es_state){es_scale((es_vec3){v[0], v[1], v[2]}, ES_AU_M),
                        es_scale((es_vec3){v[3], v[4], v[5]}, ES_AU_M / ES_DAY_S)};
    return true;
}

es_status swetest_states(swetest_sweep sweep, const char *body, bool barycentric, es_state *states,
                         es_error *error) {
    char folders[2 * PATH_MAX], first[48], step[48], count[48], letter[8], number[16], line[512];
    const bool is_moon = strlen(body) > 1;
    es_format(folders, sizeof folders, "-edir%s", sweep.folders);
    es_format(first, sizeof first, "-j%.9f", sweep.first_jd);
    es_format(step, sizeof step, "-s%.12f", sweep.step_days);
    es_format(count, sizeof count, "-n%d", sweep.count);
    es_format(letter, sizeof letter, "-p%s", is_moon ? "v" : body);
    es_format(number, sizeof number, "-xv%s", is_moon ? body : "9501");
    char *const arguments[] = {
        "swetest", folders, first,   step,   count, letter,  number,
        "-j2000",  "-icrs", "-true", "-fxs", "-ep", "-head", barycentric ? "-bary" : NULL,
        NULL};
    pid_t child;
    FILE *output = start(arguments, &child);
    if (!output) return es_fail(error, ES_IO, "cannot run swetest: install Debian's swetest package");
    int rows = 0;
    bool complained = false;
    while (!complained && fgets(line, sizeof line, output))
        complained = rows == sweep.count || !read_state(line, &states[rows++]);
    fclose(output);
    waitpid(child, NULL, 0);
    if (complained) return es_fail(error, ES_IO, "swetest said: %s", line);
    if (rows < sweep.count)
        return es_fail(error, ES_IO, "swetest gave %d of %d rows for body %s", rows, sweep.count, body);
    return ES_OK;
}
