#include "bridge.h"

#include <stdlib.h>

static es_world *world;
static es_view *view;

const char *call_text(const bridge_call *call, const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(call->arguments, name));
    return text ? text : "";
}

double call_number(const bridge_call *call, const char *name) {
    const cJSON *item = cJSON_GetObjectItem(call->arguments, name);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

bool call_flag(const bridge_call *call, const char *name) {
    return cJSON_IsTrue(cJSON_GetObjectItem(call->arguments, name));
}

void *call_memory(const bridge_call *call, const char *name) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the page has only numbers for addresses
    return (void *)(uintptr_t)call_number(call, name);
}

es_status call_gives(bridge_call *call, cJSON *result) {
    call->result = result;
    return result ? ES_OK : es_out_of_memory(call->error);
}

es_status call_gives_text(bridge_call *call, const char *text) {
    return call_gives(call, cJSON_CreateString(text));
}

es_status call_gives_json(bridge_call *call, const char *json) {
    return call_gives(call, cJSON_CreateRaw(json));
}

const char *bridge_answer(es_status (*run)(bridge_call *call), const char *arguments) {
    static char *text;
    es_error error = {0};
    cJSON *parsed = cJSON_Parse(arguments);
    bridge_call call = {.world = world, .view = view, .arguments = parsed, .error = &error};
    const es_status status =
        parsed ? run(&call) : es_fail(&error, ES_BAD_INPUT, "the text is not valid Unicode");
    cJSON_Delete(parsed);

    cJSON *answer = cJSON_CreateObject();
    if (!cJSON_AddItemToObject(answer, "value", call.result)) cJSON_Delete(call.result);
    if (status != ES_OK) {
        cJSON_AddNumberToObject(answer, "status", status);
        cJSON_AddStringToObject(answer, "message", error.message);
    }
    free(text);
    text = cJSON_PrintUnformatted(answer);
    cJSON_Delete(answer);
    return text ? text : "{\"status\":3,\"message\":\"out of memory\"}";
}

VERB(open_world) {
    const es_host host = browser_host();
    return es_world_open(&host, &world, call->error);
}

VERB(open_view) {
    return es_view_open(call->world, &view, call->error);
}
