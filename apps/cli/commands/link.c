#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "settings/json.h"
#include "settings/picture.h"

static es_status run(invocation *call, es_error *error) {
    es_settings *settings = NULL;
    ES_TRY(invocation_settings(call, &settings, error));
    if (invocation_wants_json(call)) return invocation_print(call, es_picture_json(settings), error);
    char *link = es_picture_link(settings);
    if (!link) return es_out_of_memory(error);
    puts(link);
    free(link);
    return ES_OK;
}

const command link_command = {
    .name = "link",
    .summary = "A picture's link, or with --json its JSON, without taking it",
    .usage = "[FIELDS]",
    .details = "  earthshine link --picture earth.png\n"
               "  earthshine link --at Saturn --phase 60 --label \"My Saturn\" --json > saturn.json",
    .fields = "*",
    .run = run};
