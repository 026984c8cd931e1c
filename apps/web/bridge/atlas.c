/* Search, records, the navigator and the survey. */
#include "api/view.h"
#include "bridge.h"
#include "query/json/json.h"

VERB(find) {
    return es_find_json(&call->view->picture.system, call_text(call, "text"),
                        (es_find_among)call_number(call, "among"), (int)call_number(call, "most"),
                        &call->result, call->error);
}

VERB(record) {
    const char *record = NULL;
    ES_TRY(es_view_record(call->view, call_text(call, "address"), &record, call->error));
    return call_gives_json(call, record);
}

static es_navigator navigator_of(const bridge_call *call) {
    return (es_navigator){.here = &call->view->picture.system,
                          .radius_ly = call_number(call, "radius"),
                          .kinds = (unsigned)call_number(call, "kinds")};
}

VERB(navigator_rows) {
    const es_navigator navigator = navigator_of(call);
    return es_navigator_rows_json(navigator, cJSON_GetObjectItem(call->arguments, "toggled"), &call->result,
                                  call->error);
}

VERB(navigator_rail) {
    const es_navigator navigator = navigator_of(call);
    return es_navigator_rail_json(navigator, &call->result, call->error);
}

static es_survey *survey;

/* The arguments are its clauses. */
VERB(survey_begin) {
    es_survey_close(survey);
    survey = NULL;
    return es_survey_begin(call->world, call->arguments, &survey, call->error);
}

VERB(survey_step) {
    if (!survey) return es_fail(call->error, ES_BAD_INPUT, "no survey has begun");
    es_survey_step(survey, (int)call_number(call, "systems"));
    return call_gives(call, es_survey_json(survey, (int)call_number(call, "first_row"), ES_MOST_SURVEY_ROWS));
}
