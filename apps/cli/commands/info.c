#include <stdio.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/field.h"
#include "command.h"
#include "query/json/json.h"
#include "time/text.h"

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static void print_row(const cJSON *row, const char *usual_basis) {
    const char *basis = text_of(row, "basis");
    printf("  %-30s", text_of(row, "label"));
    if (!*basis)
        printf("no data. %s.\n", text_of(row, "reason"));
    else if (es_is_word(basis, usual_basis))
        printf("%s\n", text_of(row, "text"));
    else
        printf("%s (%s)\n", text_of(row, "text"), basis);
}

static void print_record(const cJSON *record) {
    const bool projected = cJSON_IsTrue(cJSON_GetObjectItem(record, "projected"));
    const cJSON *names = cJSON_GetObjectItem(record, "names"), *name, *group, *row;
    printf("%s  %s\n%s.%s\n", text_of(record, "name"), text_of(record, "address"), text_of(record, "summary"),
           projected ? " Nobody has seen it: every figure is worked out, and none is measured." : "");
    cJSON_ArrayForEach(name, names)
        printf("%s%s%s", name == names->child ? "Also " : "", name->valuestring, name->next ? ", " : ".\n");
    printf("At %s. Fields with no data: %s.\n", text_of(record, "time"),
           cJSON_GetObjectItem(record, "no_data")->valuestring);
    cJSON_ArrayForEach(group, cJSON_GetObjectItem(record, "groups")) {
        printf("\n%s\n", text_of(group, "title"));
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(group, "rows"))
            print_row(row, projected ? "projected" : "measured");
    }
}

static es_status run(invocation *call, es_error *error) {
    const char *name = invocation_operand(call), *time = invocation_text(call, "time");
    if (!name)
        return es_fail(error, ES_BAD_INPUT, "`info` needs a name or an address, such as `info Europa`");
    const es_world *world = NULL;
    es_object object;
    cJSON *record = NULL;
    ES_TRY(invocation_world(call, &world, error));
    es_instant at = es_world_time(world);
    if (time)
        ES_TRY(es_blame("time",
                        es_time_parse(es_world_host(world), time, invocation_text(call, "zone"), &at, error),
                        error));
    ES_TRY(es_resolve(world, name, &object, error));
    ES_TRY(es_record_json(world, es_world_seed(world), object, at, &record, error));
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
    .fields = "time zone seed ephemeris orbits_file",
    .run = run};
