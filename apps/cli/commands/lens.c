#include "command.h"
#include "earthshine/commands.h"

static bool has_any(const invocation *call, const char *const *names) {
    while (*names && !invocation_text(call, *names)) names++;
    return *names;
}

/* Its members join the lens's. */
static es_status add_advice(es_view *view, cJSON *lens, es_error *error) {
    const es_command_call call = {.size = sizeof call, .name = "advise_exposure"};
    char *answer = NULL;
    ES_TRY(es_view_command(view, &call, &answer, error));
    cJSON *advice = cJSON_Parse(answer);
    es_answer_free(answer);
    while (advice && advice->child) {
        cJSON *member = cJSON_DetachItemViaPointer(advice, advice->child);
        cJSON_AddItemToArray(lens, member);
    }
    cJSON_Delete(advice);
    return ES_OK;
}

static es_status print_from_view(invocation *call, bool placed, es_error *error) {
    es_view *view = NULL;
    ES_TRY(invocation_view(call, &view, error));
    cJSON *status = cJSON_Parse(es_view_status(view)), *lens = cJSON_DetachItemFromObject(status, "lens");
    cJSON_Delete(status);
    for (const char *const *key = (const char *const[]){"equipment.camera", "equipment.lens", NULL}; *key;
         key++)
        if (*es_view_get(view, *key))
            cJSON_AddStringToObject(lens, *key + sizeof "equipment", es_view_get(view, *key));
    const es_status advised = placed && lens ? add_advice(view, lens, error) : ES_OK;
    if (advised == ES_OK) return invocation_print(call, lens, error);
    cJSON_Delete(lens);
    return advised;
}

/* Only a name, a place or a lens that is to fill the frame with something needs the data pack. */
static es_status run(invocation *call, es_error *error) {
    const bool placed =
        has_any(call, (const char *const[]){"preset", "picture", "like", "site", "attitude", NULL});
    if (placed || has_any(call, (const char *const[]){"fill", "camera", "lens_model", NULL}))
        return print_from_view(call, placed, error);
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
    .summary =
        "What follows from a lens: its field, sharp band and diffraction; and at a site, how to expose",
    .usage = "[FIELDS]",
    .details = "  earthshine lens --focal 20 --fstop 1.8 --focus 10 --size 6000x4000\n"
               "  earthshine lens --camera \"Nikon Z6\" --focal 20 --site Moab --time \"2026-06-14 01:00\" "
               "--aim Antares",
    .fields = "*",
    .run = run};
