/* Commands about real cameras, and the photographs that they take. */
#include "camera/equipment/equipment.h"
#include "api/commands/command.h"
#include "astro/world.h"
#include "daylight/advice.h"
#include "settings/equipment.h"
#include "settings/json.h"

static es_status find_equipment(es_call *call) {
    es_equipment equipment;
    es_equipment_match matches[ES_MOST_EQUIPMENT_MATCHES];
    char text[ES_FIELD_TEXT];
    ES_TRY(es_equipment_open(es_world_pack(call->view->world),
                             (es_equipment_kind)es_call_number(call, "kind"), &equipment, call->error));
    const int count = es_equipment_search(&equipment, es_call_text(call, "text", text), matches);
    const char *names[ES_MOST_EQUIPMENT_MATCHES];
    int named = 0;
    for (; named < count && matches[named].fits == matches[0].fits; named++)
        names[named] = es_equipment_name(&equipment, matches[named].index);
    return es_call_gives(call, es_names_json(names, named));
}

static es_status advise_exposure(es_call *call) {
    es_advice advice;
    ES_TRY(es_advise(&call->view->picture, &advice, call->error));
    return es_call_gives(call, es_advice_json(&advice));
}

static es_status take_after(es_call *call) {
    const es_photo_tags tags = es_photo_tags_of(es_call_json(call, "tags"));
    const es_setting site = {"site", es_call_string(call, "site")};
    ES_TRY(es_view_imitate(call->view, &tags, false, &site, *site.value != '\0', call->error));
    return es_call_gives_text(call, es_view_notes(call->view));
}

static es_status lens_of(es_call *call) {
    es_request *request = &call->view->request;
    es_request_begin(request, NULL, ES_SCOPE_VIEWER);
    request->sizes = true;
    ES_TRY(es_request_set_json(request, es_call_json(call, "fields"), call->error));
    ES_TRY(es_request_solve_equipment(request, es_world_pack(call->view->world), call->error));
    return es_call_gives(call, es_lens_json(&request->settings));
}

const es_command es_equipment_commands[] = {
    {"find_equipment", ES_READS, find_equipment,
     "The names of real cameras or lenses that are nearest to a text, for the fields camera and lens_model.",
     "Names",
     ES_ARGUMENTS({.field = {.key = "kind",
                             .type = ES_FIELD_CHOICE,
                             .choices = "camera|lens",
                             .help = "Which to search"},
                   .required = true},
                  {.field = {.key = "text", .type = ES_FIELD_STRING, .help = "A name or part of one"},
                   .required = true})},
    {"advise_exposure", ES_READS, advise_exposure,
     "For the present camera under a cloudless sky: the faintest star, the sky's place on the histogram, and "
     "a "
     "suggested exposure.",
     .result = "Record<string, Reading>"},
    {0}};

const es_command es_own_camera_commands[] = {
    {"take_after", ES_MOVES, take_after,
     "Cuts to what a photograph's tags describe, which are named as in es_photo_tags, and says what they "
     "lack. A site that is not empty stands in for theirs.",
     "string", ES_ARGUMENTS(ES_TYPED_ARGUMENT("tags", "object"), ES_TYPED_ARGUMENT("site", "string"))},
    {"lens_of", ES_READS, lens_of, "The readings of a camera that is not the view's.",
     "Record<string, Reading>", ES_ARGUMENTS(ES_TYPED_ARGUMENT("fields", "Values"))},
    {0}};
