#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "earthshine/atlas.h"
#include "json.h"
#include "planner.h"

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

static const char *number_in(const cJSON *object, const char *key, char text[ES_NUMBER_TEXT]) {
    const double value = answer_number(object, key);
    return isnan(value) ? "-" : es_number_text(value, text);
}

/* The counts so far, and the rows from `first_row` on. The caller deletes it. */
static es_status read_report(es_survey *survey, int first_row, cJSON **report, es_error *error) {
    *report = cJSON_Parse(es_survey_report(survey, first_row));
    return *report ? ES_OK : es_out_of_memory(error);
}

/* Rows are printed as they are found, so the columns have fixed widths. */
static void print_row(const cJSON *row, bool first) {
    static const char *const flags[] = {"air", "sea", "rings", "habitable", "projected", "discovered"};
    static const char format[] = "%-8s %-28s %-8s %-9s %-8s %9s %5s %5s  %-32s %s\n";
    char has[64] = "", numbers[4][ES_NUMBER_TEXT];
    for (int i = 0, used = 0; i < ES_COUNT(flags); i++)
        if (cJSON_IsTrue(cJSON_GetObjectItem(row, flags[i])))
            used += snprintf(has + used, sizeof has - (size_t)used, used ? " %s" : "%s", flags[i]);
    if (first)
        printf(format, "ly", "name", "star", "class", "kind", "radius_km", "K", "moons", "is or has",
               "address");
    printf(format, number_in(row, "distance_ly", numbers[0]), answer_text(row, "name"),
           answer_text(row, "spectral"), answer_text(row, "class"), answer_text(row, "kind"),
           number_in(row, "radius_km", numbers[1]), number_in(row, "temperature_k", numbers[2]),
           number_in(row, "moons", numbers[3]), has, answer_text(row, "address"));
}

/* Until it is done or stopped. Rows from `*next_row` on are printed, and counted there. */
static es_status sweep(es_survey *survey, int *next_row, es_error *error) {
    const bool watched = isatty(STDERR_FILENO);
    for (bool more = true; more && !stopped;) {
        cJSON *report = NULL, *row;
        more = es_survey_step(survey, SYSTEMS_A_STEP);
        ES_TRY(read_report(survey, *next_row, &report, error));
        if (watched) fputs("\r\033[K", stderr);
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(report, "nearest")) print_row(row, (*next_row)++ == 0);
        fflush(stdout);
        if (watched && more && !stopped)
            fprintf(stderr, "%.0f of %.0f systems; Ctrl-C stops", answer_number(report, "systems"),
                    answer_number(report, "total"));
        cJSON_Delete(report);
    }
    return ES_OK;
}

static es_status begin(invocation *call, es_survey **survey, es_error *error) {
    const es_world *world = NULL;
    ES_TRY(invocation_world(call, &world, error));
    cJSON *clauses = cJSON_CreateObject();
    for (const command_option *option = options; option->name; option++)
        if (invocation_text(call, option->name))
            cJSON_AddStringToObject(clauses, option->name, invocation_text(call, option->name));
    char *text = json_finish(clauses);
    const es_status status = text ? es_survey_open(world, text, survey, error) : es_out_of_memory(error);
    free(text);
    return status;
}

static es_status run(invocation *call, es_error *error) {
    const bool json = invocation_wants_json(call);
    es_survey *survey = NULL;
    cJSON *report = NULL;
    int next_row = json ? ES_MOST_SURVEY_ROWS : 0; /* JSON has its rows at the end */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = stop, .sa_flags = SA_RESTART}, NULL);
    ES_TRY(begin(call, &survey, error));
    es_status status = sweep(survey, &next_row, error);
    if (status == ES_OK) status = read_report(survey, json ? 0 : ES_MOST_SURVEY_ROWS, &report, error);
    es_survey_close(survey);
    ES_TRY(status);
    if (!cJSON_IsTrue(cJSON_GetObjectItem(report, "complete")))
        fprintf(stderr, "earthshine: stopped after %.0f of %.0f systems\n", answer_number(report, "systems"),
                answer_number(report, "total"));
    if (json) return invocation_print(call, report, error);
    printf("%sSystems examined: %.0f. Bodies that match: %.0f%s.\n", next_row ? "\n" : "",
           answer_number(report, "systems"), answer_number(report, "matches"),
           next_row == ES_MOST_SURVEY_ROWS ? ", of which the nearest 1000 are listed" : "");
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
    .fields = "seed generator",
    .options = options,
    .run = run};
