/* Aiming a drop with the pointer, and falling. */
#include "api/view.h"
#include "base/number.h"
#include "rig/acts.h"
#include "rig/drop.h"

static cJSON *drop_json(const es_drop *drop, const es_projection *projection) {
    const double latitude = drop->landing.latitude / ES_DEGREE,
                 longitude = drop->landing.longitude / ES_DEGREE;
    char site[ES_NAME_TEXT];
    es_format(site, sizeof site, "%.6f,%.6f", latitude, longitude);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "site", site);
    es_json_add_number(json, "latitude_deg", latitude);
    es_json_add_number(json, "longitude_deg", longitude);
    cJSON *curve = cJSON_AddArrayToObject(json, "curve");
    for (int i = 0; curve && i < ES_DROP_POINTS; i++) {
        es_image_point point;
        if (!es_project(projection, drop->rays[i], &point)) continue;
        cJSON *pair = cJSON_CreateArray();
        cJSON_AddItemToArray(curve, pair);
        cJSON_AddItemToArray(pair, es_json_number(point.x));
        cJSON_AddItemToArray(pair, es_json_number(projection->height - point.y));
    }
    return json;
}

const char *es_view_aim_drop(es_view *view, double x, double y) {
    es_view_take_camera(view);
    const es_projection projection = es_settings_projection(&view->picture.settings);
    es_drop drop;
    view->aiming = es_drop_aim(&view->picture, es_unproject(&projection, x, projection.height - y), &drop);
    return es_view_keep_json(view, view->aiming ? drop_json(&drop, &projection) : NULL);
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
