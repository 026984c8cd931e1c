#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "command.h"
#include "query/json/json.h"

enum { SYSTEMS_A_STEP = 8192 };

static const command_option options[] = {
#define CLAUSE(name, value, help) {#name, 0, value, help},
    ES_SURVEY_CLAUSES(CLAUSE)
#undef CLAUSE
        {0}};

static volatile sig_atomic_t stopped;

static void stop(int number) {
    (void)number;
    stopped = 1;
}

/* A string's or a number's text; "-" for null. */
static const char *member(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItem(object, key);
    return value && value->valuestring ? value->valuestring : "-";
}

/* Rows are printed as they are found, so the columns have fixed widths. */
static void print_row(const cJSON *row, bool first) {
    static const char *const flags[] = {"air", "sea", "rings", "habitable", "projected"};
    static const char format[] = "%-8s %-28s %-8s %-9s %-8s %9s %5s %5s  %-32s %s\n";
    char has[64] = "";
    for (int i = 0, used = 0; i < ES_COUNT(flags); i++)
        if (cJSON_IsTrue(cJSON_GetObjectItem(row, flags[i])))
            used += es_format(has + used, sizeof has - (size_t)used, used ? " %s" : "%s", flags[i]);
    if (first)
        printf(format, "ly", "name", "star", "class", "kind", "radius_km", "K", "moons", "is or has",
               "address");
    printf(format, member(row, "distance_ly"), member(row, "name"), member(row, "spectral"),
           member(row, "class"), member(row, "kind"), member(row, "radius_km"), member(row, "temperature_k"),
           member(row, "moons"), has, member(row, "address"));
}

/* Until it is done or stopped. Returns how many rows were printed. */
static int sweep(es_survey *survey, bool print) {
    const bool watched = isatty(STDERR_FILENO);
    int printed = 0;
    for (bool more = true; more && !stopped;) {
        more = es_survey_step(survey, SYSTEMS_A_STEP);
        cJSON *report = es_survey_json(survey, printed, print ? ES_MOST_SURVEY_ROWS : 0), *row;
        if (watched) fputs("\r\033[K", stderr);
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(report, "nearest")) print_row(row, printed++ == 0);
        fflush(stdout);
        if (watched && more && !stopped)
            fprintf(stderr, "%s of %s systems; Ctrl-C stops", member(report, "systems"),
                    member(report, "total"));
        cJSON_Delete(report);
    }
    return printed;
}

static es_status begin(invocation *call, es_survey **survey, es_error *error) {
    const es_world *world = NULL;
    ES_TRY(invocation_world(call, &world, error));
    cJSON *clauses = cJSON_CreateObject();
    for (const command_option *option = options; option->name; option++)
        if (invocation_text(call, option->name))
            cJSON_AddStringToObject(clauses, option->name, invocation_text(call, option->name));
    const es_status status =
        clauses ? es_survey_begin(world, clauses, survey, error) : es_out_of_memory(error);
    cJSON_Delete(clauses);
    return status;
}

static es_status run(invocation *call, es_error *error) {
    const bool json = invocation_wants_json(call);
    es_survey *survey = NULL;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = stop, .sa_flags = SA_RESTART}, NULL);
    ES_TRY(begin(call, &survey, error));
    const int printed = sweep(survey, !json);
    cJSON *report = es_survey_json(survey, 0, json ? ES_MOST_SURVEY_ROWS : 0);
    es_survey_close(survey);
    if (!cJSON_IsTrue(cJSON_GetObjectItem(report, "complete")))
        fprintf(stderr, "earthshine: stopped after %s of %s systems\n", member(report, "systems"),
                member(report, "total"));
    if (json || !report) return invocation_print(call, report, error);
    printf("%sSystems examined: %s. Bodies that match: %s%s.\n", printed ? "\n" : "",
           member(report, "systems"), member(report, "matches"),
           printed == ES_MOST_SURVEY_ROWS ? ", of which the nearest 1000 are listed" : "");
    cJSON_Delete(report);
    return ES_OK;
}

const command survey_command = {
    .name = "survey",
    .summary = "Generate every system in a radius, and list the worlds that pass some clauses",
    .usage = "--radius LY [CLAUSES]",
    .details = "Rows come as they are found, the nearest first. Ctrl-C stops it and keeps what it has.\n\n"
               "  earthshine survey --radius 50 --sea yes --star G,K\n"
               "  earthshine survey --radius 150 --body rocky,moon --habitable yes --air yes",
    .fields = "seed",
    .options = options,
    .run = run};
