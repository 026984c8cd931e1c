/* Setting fields, with a history of the environment alone, so that its Undo never moves the camera. */
#include "api/view.h"
#include "bridge.h"

static const double SLIDER_PAUSE_S = 0.7;

static es_history history;

VERB(set) {
    static es_settings before, after;
    static double edited_s = -INFINITY;
    es_view *view = call->view;
    before = view->picture.settings;
    ES_TRY(es_view_set_json(view, call_text(call, "json"), call->error));
    after = before;
    after.environment = view->picture.settings.environment;
    es_history_record(&history, &before, &after, view->lived_s - edited_s < SLIDER_PAUSE_S);
    edited_s = view->lived_s;
    return ES_OK;
}

VERB(step_environment) {
    es_view *view = call->view;
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    if (!es_history_step(&history, call_flag(call, "forward"), &view->request.settings)) return ES_OK;
    return es_view_commit(view, 0, call->error);
}

VERB(environment_history) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "can_undo", history.done > 0);
    cJSON_AddBoolToObject(json, "can_redo", history.done < history.count);
    return call_gives(call, json);
}
