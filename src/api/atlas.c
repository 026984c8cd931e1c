/* Search and records, under a view's seed and clock. */
#include "earthshine/atlas.h"

#include "api/view.h"
#include "astro/address.h"
#include "query/json/json.h"

es_status es_view_find(es_view *view, const char *text, int most, const char **matches, es_error *error) {
    cJSON *json = NULL;
    ES_TRY(es_find_json(&view->picture.system, text, ES_FIND_ALL, most, &json, error));
    *matches = es_view_keep_json(view, json);
    return ES_OK;
}

es_status es_view_record(es_view *view, const char *name, const char **record, es_error *error) {
    const es_observatory *picture = &view->picture;
    es_object object = es_observatory_object(picture);
    cJSON *json = NULL;
    if (name) ES_TRY(es_observatory_resolve(picture, name, &object, error));
    ES_TRY(es_record_json(view->world, picture->system.seed, object, picture->settings.time, &json, error));
    *record = es_view_keep_json(view, json);
    return ES_OK;
}
