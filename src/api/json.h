/* The JSON of a view and of its screen. The caller deletes each value, which is NULL when out of memory. */
#ifndef ES_API_JSON_H
#define ES_API_JSON_H

#include "api/view.h"
#include "base/json.h"
#include "daylight/advice.h"
#include "earthshine/cameras.h"
#include "rig/drop.h"

/* Takes over `json` as the view's returned text. NULL gives "null". */
const char *es_view_keep_json(es_view *view, cJSON *json);

/* The subject, the arm and where it has put the camera, and the time on the site's clock. */
cJSON *es_readings_json(const es_observatory *observatory);

/* An infinite `far_m` is null. */
cJSON *es_lens_json(const es_settings *settings);

cJSON *es_names_json(const char *const *names, int count);
cJSON *es_advice_json(const es_advice *advice);
/* Its texts are those of `given`. */
es_photo_tags es_photo_tags_of(const cJSON *given);

/* How long the view's journey takes, and where it ends. */
cJSON *es_journey_json(const es_view *view);

cJSON *es_transport_json(es_transport *transport);

/* The readings and what the camera really sees, apart from what is true of the things that it sees. It needs
 * no GL, and may be ES_PENDING. */
es_status es_screen_json(const es_view *view, cJSON **json, es_error *error);

/* Null if nothing is selected. The first may be ES_PENDING. */
es_status es_selection_json(const es_view *view, cJSON **json, es_error *error);
cJSON *es_selection_place_json(const es_view *view);

cJSON *es_drop_json(const es_drop *drop, const es_projection *projection);

/* The record of what `name` means to the view, or of its subject if that is NULL. */
es_status es_view_record_json(const es_view *view, const char *name, cJSON **json, es_error *error);

#endif
