#include <string.h>

#include "earthshine/atlas.h"
#include "planner.h"

static void print_row(const cJSON *row, const char *usual_basis) {
    const char *basis = answer_text(row, "basis");
    printf("  %-30s", answer_text(row, "label"));
    if (!basis)
        printf("no data. %s.\n", answer_text(row, "reason"));
    else if (strcmp(basis, usual_basis) == 0)
        printf("%s\n", answer_text(row, "text"));
    else
        printf("%s (%s)\n", answer_text(row, "text"), basis);
}

static void print_record(const cJSON *record) {
    const bool projected = cJSON_IsTrue(cJSON_GetObjectItem(record, "projected"));
    const cJSON *names = cJSON_GetObjectItem(record, "names"), *name, *group, *row;
    printf("%s  %s\n%s.%s\n", answer_text(record, "name"), answer_text(record, "address"),
           answer_text(record, "summary"),
           projected ? " Nobody has seen it: every figure is worked out, and none is measured." : "");
    cJSON_ArrayForEach(name, names)
        printf("%s%s%s", name == names->child ? "Also " : "", name->valuestring, name->next ? ", " : ".\n");
    printf("At %s. Fields with no data: %.0f.\n", answer_text(record, "time"),
           answer_number(record, "no_data"));
    cJSON_ArrayForEach(group, cJSON_GetObjectItem(record, "groups")) {
        printf("\n%s\n", answer_text(group, "title"));
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(group, "rows"))
            print_row(row, projected ? "projected" : "measured");
    }
}

static es_status run(invocation *call, es_error *error) {
    const char *name = invocation_operand(call);
    if (!name)
        return es_fail(error, ES_BAD_INPUT, "`info` needs a name or an address, such as `info Europa`");
    const es_world *world = NULL;
    char *answer = NULL;
    cJSON *record = NULL;
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(es_ask_record(world, name, invocation_text(call, "time"), invocation_text(call, "zone"), &answer,
                         error));
    ES_TRY(answer_parse(answer, &record, error));
    if (invocation_wants_json(call)) return invocation_print(call, record, error);
    print_record(record);
    cJSON_Delete(record);
    return ES_OK;
}

const command info_command = {
    .name = "info",
    .summary = "An object's record: what is measured, what is projected, and what is not known",
    .usage = "NAME [--time TIME]",
    .details = "  earthshine info Europa\n  earthshine info Sirius --json\n  earthshine info \"Altair II a\"",
    .takes_operand = true,
    .fields = "time zone seed generator ephemeris orbits_file",
    .run = run};
