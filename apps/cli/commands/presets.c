#include "command.h"
#include "settings/json.h"
#include "settings/picture.h"

static es_status run(invocation *call, es_error *error) {
    return invocation_print(call, es_preset_list(false), error);
}

const command presets_command = {
    .name = "presets", .summary = "The included pictures, for --preset", .run = run};
