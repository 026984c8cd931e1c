#include "batch.h"
#include "planner.h"

static es_status run(invocation *call, es_error *error) {
    cJSON *answer = NULL;
    if (invocation_text(call, "batch")) return batch_run(call, error);
    if (invocation_text(call, "output"))
        return es_fail(error, ES_BAD_INPUT,
                       "output: only --batch writes a file; one answer goes to the standard output");
    ES_TRY(planner_ask(call, "where", &answer, error));
    return invocation_print(call, answer, error);
}

const command where_command = {
    .name = "where",
    .summary = "Where an object is in the sky, and how bright",
    .usage = "NAME [--site SITE] [--time TIME], or --batch FILE.csv",
    .details = "With no site it is seen from the Earth's centre. A batch has the columns\n"
               "utc,lat_deg,lon_deg,height_m,body, or for geometric vectors utc,body,center;\n"
               "NAME, --site and --time stand in for columns that it lacks.\n\n"
               "  earthshine where Mars --site Paris --time \"2025-03-08 20:30\"\n"
               "  earthshine where Earth --at Moon --site \"20.19 N, 30.77 E\"\n"
               "  earthshine where --batch rows.csv -o answers.csv",
    .takes_operand = true,
    .fields = "site time zone height at seed generator air.enabled terrain dem ephemeris orbits_file",
    .options =
        (const command_option[]){{"batch", 0, "FILE", "A CSV file of questions, or - for the standard input"},
                                 {"output", 'o', "FILE", "Where a batch's answers go"},
                                 {0}},
    .run = run};
