#include "api/view.h"
#include "command.h"

static es_status run(invocation *call, es_error *error) {
    const es_settings *settings = NULL;
    ES_TRY(invocation_lens(call, &settings, error));
    return invocation_print(call, es_lens_readings_json(settings), error);
}

const command lens_command = {
    .name = "lens",
    .summary = "What follows from a lens: its field, exposure, sharp band and diffraction",
    .usage = "[FIELDS]",
    .details = "  earthshine lens --focal 20 --fstop 1.8 --focus 10 --size 6000x4000",
    .fields = "*",
    .run = run};
