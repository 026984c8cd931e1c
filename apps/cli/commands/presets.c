#include <stdio.h>

#include "command.h"

static es_status run(invocation *call, es_error *error) {
    char id[ES_PRESET_ID_TEXT], link[2 * ES_PRESET_ID_TEXT];
    cJSON *list = cJSON_CreateArray();
    for (int index = 0; list && es_preset_id(index, id); index++) {
        const char *text = NULL;
        es_preset_text(id, &text, NULL);
        cJSON *picture = cJSON_Parse(text), *entry = cJSON_CreateObject();
        snprintf(link, sizeof link, "?preset=%s", id);
        cJSON_AddStringToObject(entry, "id", id);
        cJSON_AddStringToObject(entry, "label", cJSON_GetStringValue(cJSON_GetObjectItem(picture, "label")));
        cJSON_AddStringToObject(entry, "link", link);
        cJSON_AddItemToArray(list, entry);
        cJSON_Delete(picture);
    }
    return invocation_print(call, list, error);
}

const command presets_command = {
    .name = "presets", .summary = "The included pictures, for --preset", .run = run};
