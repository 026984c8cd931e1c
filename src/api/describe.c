/* A view as text. */
#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "base/number.h"
#include "rig/readings.h"
#include "rig/solve.h"
#include "settings/fields.h"
#include "settings/json.h"
#include "settings/picture.h"

const char *es_view_get(es_view *view, const char *key) {
    char text[ES_FIELD_TEXT];
    const es_field *field = es_field_named(key);
    if (!field || !es_field_is_kept(field)) return NULL;
    return es_view_keep(view, strdup(es_settings_print(&view->picture.settings, field, text)));
}

const char *es_view_values(es_view *view) {
    return es_view_keep_json(view, es_settings_values(&view->picture.settings, ES_SCOPE_VIEWER));
}

const char *es_view_fields(es_view *view) {
    cJSON *list = cJSON_CreateArray();
    for (const es_field *field = es_fields; list && field < es_fields + es_field_count; field++)
        if (field->scope != ES_SCOPE_HOST) cJSON_AddItemToArray(list, es_field_description(field));
    return es_view_keep_json(view, list);
}

static cJSON *exposure_json(const es_readout *readout) {
    static const char *const meters[] = {"off", "calibrating", "metered", "held"};
    static const char *const sources[] = {"composite", "meter", "lens", "fallback", "host"};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "text", readout->text);
    cJSON_AddStringToObject(json, "set_by", sources[readout->policy.source]);
    cJSON_AddStringToObject(json, "meter", meters[readout->meter]);
    es_json_add_number(json, "ev100", readout->ev100);
    es_json_add_number(json, "gain_stops", readout->gain_stops);
    es_json_add_number(json, "compensation", readout->compensation);
    return json;
}

const char *es_view_status(es_view *view) {
    cJSON *json = es_observatory_readings(&view->picture);
    if (!json) return es_view_keep_json(view, NULL);
    const bool travels = view->journey.duration_s > 0;
    cJSON_AddItemToObjectCS(json, "lens", es_lens_readings_json(&view->picture.settings));
    cJSON_AddItemToObjectCS(json, "exposure",
                            view->frame.drawn ? exposure_json(&view->frame.readout) : cJSON_CreateNull());
    es_json_add_number(json, "clock_rate", view->clock_rate);
    cJSON_AddBoolToObject(json, "moving", travels);
    cJSON_AddBoolToObject(json, "terrain_limited", view->frame.drawn && view->frame.readout.terrain_limited);
    es_json_add_number(json, "overlay_opacity", 1 - view->receded);
    es_json_add_number(json, "progress", travels ? view->journey.elapsed_s / view->journey.duration_s : NAN);
    cJSON_AddItemToObjectCS(json, "on_the_way",
                            travels ? es_observatory_readings(&view->journey.here) : cJSON_CreateNull());
    cJSON_AddBoolToObject(json, "can_undo", es_history_can_step(&view->history, ES_EDIT_ALL, false));
    cJSON_AddBoolToObject(json, "can_redo", es_history_can_step(&view->history, ES_EDIT_ALL, true));
    return es_view_keep_json(view, json);
}

const char *es_view_link(es_view *view) {
    return es_view_keep(view, es_picture_link(&view->picture.settings));
}

const char *es_view_json(es_view *view) {
    return es_view_keep(view, es_json_finish(es_picture_json(&view->picture.settings), true));
}

/* A picture as es_pictures_read gives it, solved as it would be on opening. */
static es_status add_entry(es_view *view, const es_pairs *picture, const char *id, cJSON *list,
                           es_error *error) {
    const es_settings *settings = &view->trial.settings;
    es_request_begin_picture(&view->request, &view->picture.settings);
    ES_TRY(es_pairs_apply(picture, &view->request, error));
    ES_TRY(es_request_solve(&view->request, view->world, &view->trial, error));
    cJSON *entry = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(list, entry)) return es_out_of_memory(error);
    char *link = es_picture_link(settings);
    const bool whole = link && cJSON_AddStringToObject(entry, "id", id) &&
                       cJSON_AddStringToObject(entry, "label", settings->label) &&
                       cJSON_AddStringToObject(entry, "link", link) &&
                       cJSON_AddItemToObjectCS(entry, "picture", es_picture_json(settings));
    free(link);
    return whole ? ES_OK : es_out_of_memory(error);
}

es_status es_view_read_library(es_view *view, const char *text, const char **pictures, es_error *error) {
    es_pictures read;
    ES_TRY(es_pictures_read(text, &read, error));
    cJSON *list = cJSON_CreateArray();
    es_status status = list ? ES_OK : es_out_of_memory(error);
    for (int i = 0; i < read.count && status == ES_OK; i++) {
        char number[ES_NUMBER_TEXT], which[ES_NAME_TEXT];
        es_format(which, sizeof which, "picture %s", es_number_text(i + 1, number));
        status = es_blame(which, add_entry(view, &read.items[i], number, list, error), error);
    }
    es_pictures_release(&read);
    if (status == ES_OK)
        *pictures = es_view_keep_json(view, list);
    else
        cJSON_Delete(list);
    return status;
}

const char *es_view_presets(es_view *view) {
    return es_view_keep_json(view, es_preset_list(true));
}
