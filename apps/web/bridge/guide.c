/* What the guide may do to the view. */
#include "api/view.h"
#include "bridge.h"
#include "query/json/json.h"

VERB(guide_verbs) {
    return call_gives_json(call, es_view_verbs(call->view));
}

VERB(guide_call) {
    const char *result = NULL;
    ES_TRY(es_view_call(call->view, call_text(call, "verb"), call_text(call, "json"), &result, call->error));
    return call_gives_json(call, result);
}

VERB(guide_hold) {
    es_view_stop(call->view);
    return ES_OK;
}

VERB(plain_tour) {
    const es_observatory *picture = &call->view->picture;
    return es_tour_json(&picture->system, picture->settings.time, &call->result, call->error);
}
