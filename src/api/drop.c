/* Aiming a drop with the pointer, and falling. */
#include "rig/drop.h"
#include "api/json.h"
#include "rig/acts.h"

const char *es_view_aim_drop(es_view *view, double x, double y) {
    es_view_take_camera(view);
    const es_projection projection = es_settings_projection(&view->picture.settings);
    es_drop drop;
    view->aiming = es_drop_aim(&view->picture, es_unproject(&projection, x, projection.height - y), &drop);
    return es_view_keep_json(view, view->aiming ? es_drop_json(&drop, &projection) : NULL);
}

void es_view_cancel_drop(es_view *view) {
    view->aiming = false;
}

es_status es_view_drop(es_view *view, const char *site, double seconds, es_error *error) {
    view->aiming = false;
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    ES_TRY(es_request_give(&view->request, ES_KEY_SITE, site, error));
    return es_view_land(view, seconds, error);
}

es_status es_view_land(es_view *view, double seconds, es_error *error) {
    es_request *request = &view->request;
    if (!es_request_order(request, ES_KEY_HEIGHT))
        ES_TRY(es_request_give_number(request, ES_KEY_HEIGHT, ES_STANDING_HEIGHT_M, error));
    if (!es_request_order(request, ES_KEY_HEADING) && !es_request_order(request, ES_KEY_AIM))
        ES_TRY(es_request_give(request, ES_KEY_HEADING, "star", error));
    request->settings.framing.ground.roll = 0;
    if (!es_request_order(request, ES_KEY_PITCH)) request->settings.framing.ground.pitch = NAN;
    return es_view_commit(view, seconds, error);
}
