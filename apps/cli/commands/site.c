#include "planner.h"

static es_status run(invocation *call, es_error *error) {
    cJSON *answer = NULL;
    ES_TRY(planner_ask(call, "site", &answer, error));
    if (!invocation_wants_json(call)) cJSON_DeleteItemFromObject(answer, "skyline");
    return invocation_print(call, answer, error);
}

const command site_command = {.name = "site",
                              .summary = "A place's elevation, time zone, surface, night sky and skyline",
                              .usage = "SITE [--time TIME] [--height M]",
                              .details = "  earthshine site Zermatt\n"
                                         "  earthshine site 44.27,-71.3 --dem N44W072.hgt --json",
                              .operand_field = "site",
                              .takes_operand = true,
                              .fields = PLANNER_FIELDS,
                              .run = run};
