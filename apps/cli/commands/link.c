#include <stdio.h>

#include "command.h"

static es_status run(invocation *call, es_error *error) {
    es_view *view = NULL;
    ES_TRY(invocation_view(call, &view, error));
    const char *text = invocation_wants_json(call) ? es_view_json(view) : es_view_link(view);
    if (!*text) return es_out_of_memory(error);
    puts(text);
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
