/* For a host that fetches from the services or decodes heights itself, as the page does. No agent is offered
 * these. */
#include "earthshine/services.h"
#include "api/commands/command.h"
#include "base/number.h"
#include "earthshine/files.h"

/* The table's texts have nothing in them that JSON would escape. */
static es_status services(es_call *call) {
    char list[16384] = "[";
    const es_service *row = NULL;
    for (int index = 0; (row = es_service_at(index)); index++)
        es_append(list, sizeof list, index ? "," : "",
                  "{\"id\":\"%s\",\"group\":\"%s\",\"owner\":\"%s\",\"gives\":\"%s\",\"address\":\"%s\","
                  "\"tiles\":%s,"
                  "\"fresh_s\":%g,\"pause_s\":%g,\"per_s\":%g,\"at_once\":%d}",
                  row->id, row->group, row->owner, row->gives, row->address && row->page ? row->address : "",
                  row->format == ES_SERVICE_FILE ? "false" : "true", row->fresh_s, row->pause_s, row->per_s,
                  row->at_once);
    es_append(list, sizeof list, "", "]");
    return es_call_gives_json(call, list);
}

static es_status service_fault(es_call *call) {
    const es_service *service = es_service_named(es_call_string(call, "id"));
    const char *fault =
        service ? es_service_fault(service, (es_bytes){call->data, call->data_size}) : "no such service";
    return es_call_gives_text(call, fault ? fault : "");
}

static es_status credit(es_call *call) {
    char text[ES_CREDIT_TEXT];
    return es_call_gives_text(call, es_view_credit(call->view, text));
}

static es_status invents_ground(es_call *call) {
    return es_call_gives_switch(call, es_view_invents_ground(call->view));
}

static es_status add_raster(es_call *call) {
    const double width = es_call_number(call, "width"), height = es_call_number(call, "height");
    const char *name = es_call_string(call, "name");
    ES_TRY(es_blame(name, es_height_raster_check_size(width, height, call->error), call->error));
    const uint8_t *data = call->data;
    const size_t marks = sizeof(double) * 2 * ES_RASTER_MARKS * ES_RASTER_MARKS,
                 heights = sizeof(float) * (size_t)width * (size_t)height;
    if (call->data_size < marks + heights) return es_fail(call->error, ES_BAD_INPUT, "data: it is too short");
    const es_height_raster raster = {sizeof raster,
                                     (int)width,
                                     (int)height,
                                     (const float *)(data + marks),
                                     (const double *)data,
                                     name,
                                     {data + marks + heights, call->data_size - marks - heights}};
    return es_view_add_height_raster(call->view, &raster, call->error);
}

static es_status add_srtm(es_call *call) {
    return es_view_add_heights(call->view, es_call_string(call, "name"),
                               (es_bytes){call->data, call->data_size}, call->error);
}

static es_status forget_heights(es_call *call) {
    es_view_forget_heights(call->view);
    return ES_OK;
}

const es_command es_service_commands[] = {
    {"services", ES_READS, services, "The table of services.", .result = "Service[]"},
    {"service_fault", ES_READS, service_fault, "What is wrong with the data, as that service's answer.",
     "string", ES_ARGUMENTS(ES_TYPED_ARGUMENT("id", "string"))},
    {"credit", ES_READS, credit, "What the picture owes to services.", .result = "string"},
    {"invents_ground", ES_READS, invents_ground, "Whether it shows made-up ground on the Earth.",
     .result = "boolean"},
    {"add_raster", ES_EDITS, add_raster,
     "The data is an es_height_raster's degrees, metres and file, in a row.",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("name", "string"), ES_NUMBER_ARGUMENT("width"),
                  ES_NUMBER_ARGUMENT("height"))},
    {"add_srtm", ES_EDITS, add_srtm,
     "The data is an .hgt tile, and must last until the heights are forgotten.",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("name", "string"))},
    {"forget_heights", ES_EDITS, forget_heights, .description = "Removes the user's own heights."},
    {0}};
