#include "command.h"
#include "earthshine/almanac.h"

static es_status print_from_view(invocation *call, es_error *error) {
    es_view *view = NULL;
    ES_TRY(invocation_view(call, &view, error));
    cJSON *status = cJSON_Parse(es_view_status(view)), *lens = cJSON_DetachItemFromObject(status, "lens");
    cJSON_Delete(status);
    return invocation_print(call, lens, error);
}

/* Only a picture, or a lens that is to fill the frame with something, needs the data pack. */
static es_status run(invocation *call, es_error *error) {
    if (invocation_text(call, "preset") || invocation_text(call, "picture") || invocation_text(call, "fill"))
        return print_from_view(call, error);
    int count = 0;
    const es_setting *fields = invocation_fields(call, &count);
    char *answer = NULL;
    ES_TRY(es_ask_lens(fields, count, &answer, error));
    cJSON *lens = cJSON_Parse(answer);
    es_answer_free(answer);
    return invocation_print(call, lens, error);
}

const command lens_command = {
    .name = "lens",
    .summary = "What follows from a lens: its field, exposure, sharp band and diffraction",
    .usage = "[FIELDS]",
    .details = "  earthshine lens --focal 20 --fstop 1.8 --focus 10 --size 6000x4000",
    .fields = "*",
    .run = run};
