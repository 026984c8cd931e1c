/* The planner's questions, asked from where the view stands. */
#include "api/view.h"
#include "bridge.h"
#include "query/json/json.h"

static es_status plan(bridge_call *call, es_planner *planner, const es_observatory *from) {
    return planner(call->world, from, cJSON_GetObjectItem(call->arguments, "question"), &call->result,
                   call->error);
}

VERB(plan_night) {
    return plan(call, es_plan_night, &call->view->picture);
}

/* With `anywhere`, from no site at all. */
VERB(plan_events) {
    return plan(call, es_plan_events, call_flag(call, "anywhere") ? NULL : &call->view->picture);
}
