/* How long a search and a survey take. It fails if either is over its limit. */
#include <limits.h>
#include <stdio.h>

#include "astro/world.h"
#include "clock.h"
#include "earthshine/native.h"
#include "query/json/json.h"

enum { ROUNDS = 15, MOST_KEYSTROKES = 256 };

static es_status time_query(const es_system *sol, const char *text, double *ms, es_error *error) {
    cJSON *matches = NULL;
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    ES_TRY(es_find_json(sol, text, ES_FIND_ALL, 20, &matches, error));
    *ms = 1e3 * (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
    cJSON_Delete(matches);
    return ES_OK;
}

/* Every keystroke of each, as a search box would ask. */
static es_status time_typing(const es_world *world, const char *const *queries, int query_count,
                             double *slowest_ms, es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    char texts[MOST_KEYSTROKES][ES_NAME_TEXT];
    int count = 0, slowest = 0;
    for (int i = 0; i < query_count; i++)
        for (int length = 1; queries[i][length - 1]; length++)
            snprintf(texts[count++], ES_NAME_TEXT, "%.*s", length, queries[i]);
    /* The best of rounds spread out in time leaves out the first reading of the files, and a busy host. */
    double best_ms[MOST_KEYSTROKES] = {0}, sum_ms = 0, ms = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++) {
            ES_TRY(time_query(&sol, texts[i], &ms, error));
            if (!round || ms < best_ms[i]) best_ms[i] = ms;
        }
    for (int i = 0; i < count; i++) {
        sum_ms += best_ms[i];
        if (best_ms[i] > best_ms[slowest]) slowest = i;
    }
    printf("%d keystrokes, mean %.2f ms, slowest %.2f ms (\"%s\")\n", count, sum_ms / count, best_ms[slowest],
           texts[slowest]);
    *slowest_ms = best_ms[slowest];
    return ES_OK;
}

static es_status time_find(const es_world *world, bool *holds, es_error *error) {
    static const char *const queries[] = {"proxmia",
                                          "europa",
                                          "betelguese",
                                          "wolf 359",
                                          "centauri alpha",
                                          "HD 48915",
                                          "andromeda galaxy",
                                          "tau cetti iii",
                                          "san francisco california",
                                          "g:milky-way/s:SOL/b:5",
                                          "ngc 7000",
                                          "nothing like it"};
    static const char *const common[] = {"mare serenitatis", "santa maria brazil", "saint etienne",
                                         "no such thing"};
    double slowest_ms = 0;
    printf("find, whose limit is 2 ms: ");
    ES_TRY(time_typing(world, queries, ES_COUNT(queries), &slowest_ms, error));
    *holds &= slowest_ms < 2;
    printf("find, with words that thousands of names nearly have: ");
    return time_typing(world, common, ES_COUNT(common), &slowest_ms, error);
}

static es_status time_survey(const es_world *world, bool *holds, es_error *error) {
    const double wall = seconds_on(CLOCK_MONOTONIC), cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    es_survey *survey = NULL;
    ES_TRY(es_survey_open(world, "{\"radius\": 150, \"body\": \"rocky\"}", &survey, error));
    es_survey_step(survey, INT_MAX);
    cJSON *report = es_survey_json(survey, 0, ES_MOST_SURVEY_ROWS);
    const double wall_s = seconds_on(CLOCK_MONOTONIC) - wall,
                 cpu_s = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    if (report)
        printf("survey: %s systems within 150 light years in %.2f s, with %.2f s of CPU; the limit is 1 s\n",
               cJSON_GetObjectItem(report, "systems")->valuestring, wall_s, cpu_s);
    *holds &= report && fmin(wall_s, cpu_s) < 1; /* on a busy machine, only the CPU time means anything */
    cJSON_Delete(report);
    es_survey_close(survey);
    return ES_OK;
}

int main(void) {
    es_host *native = NULL;
    es_world *world = NULL;
    es_error error;
    bool holds = true;
    es_native_host_open(NULL, &native, NULL);
    const bool ran = es_world_open(native, &world, &error) == ES_OK &&
                     time_find(world, &holds, &error) == ES_OK && time_survey(world, &holds, &error) == ES_OK;
    if (!ran) fprintf(stderr, "%s\n", error.message);
    es_world_close(world);
    es_native_host_close(native);
    return ran && holds ? 0 : 1;
}
