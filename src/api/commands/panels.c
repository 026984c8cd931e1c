/* The questions behind a host's panels: search, records, navigator, planner, survey and tour. */
#include "api/commands/command.h"
#include "query/json/json.h"

static es_status search(es_call *call) {
    static const es_find_among among[] = {ES_FIND_OBJECTS, ES_FIND_CITIES, ES_FIND_ALL};
    return es_find_json(&call->view->picture.system, es_call_string(call, "text"),
                        among[(int)es_call_number(call, "among")], (int)es_call_number(call, "most"),
                        &call->result, call->error);
}

static es_status record(es_call *call) {
    const char *json = NULL;
    ES_TRY(es_view_record(call->view, es_call_string(call, "address"), &json, call->error));
    return es_call_gives_json(call, json);
}

static es_status navigator_rows(es_call *call) {
    const es_navigator navigator = {.here = &call->view->picture.system,
                                    .radius_ly = es_call_number(call, "radius"),
                                    .kinds = (unsigned)es_call_number(call, "kinds")};
    return es_navigator_rows_json(navigator, es_call_json(call, "toggled"), &call->result, call->error);
}

static es_status navigator_rail(es_call *call) {
    const es_navigator navigator = {.here = &call->view->picture.system,
                                    .radius_ly = es_call_number(call, "radius")};
    return es_navigator_rail_json(navigator, &call->result, call->error);
}

static es_status plan(es_call *call, es_planner *planner, const es_observatory *from) {
    return planner(call->view->world, from, es_call_json(call, "question"), &call->result, call->error);
}

static es_status plan_night(es_call *call) {
    return plan(call, es_plan_night, &call->view->picture);
}

static es_status plan_twilights(es_call *call) {
    es_observatory level = call->view->picture;
    level.settings.terrain.dem = NULL;
    return plan(call, es_plan_night, &level);
}

static es_status plan_tonight(es_call *call) {
    return plan(call, es_plan_tonight, &call->view->picture);
}

static es_status plan_events(es_call *call) {
    return plan(call, es_plan_events, es_call_switch(call, "anywhere") ? NULL : &call->view->picture);
}

static es_status plan_site(es_call *call) {
    return plan(call, es_plan_site, &call->view->picture);
}

static es_status plan_stand(es_call *call) {
    return plan(call, es_plan_stand, &call->view->picture);
}

static es_status survey_begin(es_call *call) {
    es_view *view = call->view;
    es_survey_close(view->survey);
    view->survey = NULL;
    return es_survey_begin(view->world, es_call_json(call, "clauses"), &view->survey, call->error);
}

static es_status survey_step(es_call *call) {
    es_survey *survey = call->view->survey;
    if (!survey) return es_fail(call->error, ES_BAD_INPUT, "no survey has begun");
    es_survey_step(survey, (int)es_call_number(call, "systems"));
    return es_call_gives(call,
                         es_survey_json(survey, (int)es_call_number(call, "first_row"), ES_MOST_SURVEY_ROWS));
}

static es_status plain_tour(es_call *call) {
    const es_observatory *picture = &call->view->picture;
    return es_tour_json(&picture->system, picture->settings.time, &call->result, call->error);
}

// clang-format off
#define COUNT(name) {.field = {.key = (name), .type = ES_FIELD_INTEGER, .high = INT32_MAX}, .required = true}
// clang-format on
#define QUESTION ES_TYPED_ARGUMENT("question", "object")
#define RADIUS ES_NUMBER_ARGUMENT("radius")

const es_command es_panel_commands[] = {
    {"search", ES_READS, search, "The names that best fit some typed text.", "Match[]",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("text", "string"),
                  ES_CHOICE_ARGUMENT("among", "objects|cities|everything"), COUNT("most"))},
    {"record", ES_READS, record, "Everything on record about an object.", "ObjectRecord",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("address", "string"))},
    {"navigator_rows", ES_READS, navigator_rows,
     "The systems within a radius in light years. `kinds` has a bit for each kind of body to show.",
     "NavigatorRow[]", ES_ARGUMENTS(RADIUS, COUNT("kinds"), ES_TYPED_ARGUMENT("toggled", "string[]"))},
    {"navigator_rail", ES_READS, navigator_rail, "The nearest and brightest stars within that radius.",
     "RailStar[]", ES_ARGUMENTS(RADIUS)},
    {"plan_night", ES_READS, plan_night, "One night where the camera stands, for a chart.", "Night",
     ES_ARGUMENTS(QUESTION)},
    {"plan_twilights", ES_READS, plan_twilights,
     "The same with no skyline of real heights, which is slow to find.", "Night", ES_ARGUMENTS(QUESTION)},
    {"plan_tonight", ES_READS, plan_tonight, "What is worth seeing where the camera stands, best first.",
     "Showpiece[]", ES_ARGUMENTS(QUESTION)},
    {"plan_events", ES_READS, plan_events, "Events where the camera stands, or anywhere.", "SkyEvent[]",
     ES_ARGUMENTS(QUESTION, ES_SWITCH_ARGUMENT("anywhere"))},
    {"plan_site", ES_READS, plan_site, "The place where the camera stands.", "Site", ES_ARGUMENTS(QUESTION)},
    {"plan_stand", ES_READS, plan_stand, "Where to stand for a landmark.", "Spot[]", ES_ARGUMENTS(QUESTION)},
    {"plan_stand_map", ES_READS, plan_stand, "The same for a question with `map`.", "MapFile",
     ES_ARGUMENTS(QUESTION)},
    {"survey_begin", ES_READS, survey_begin, "Begins a survey in place of the last.",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("clauses", "object"))},
    {"survey_step", ES_READS, survey_step, "Examines more systems, and reports from a row on.",
     "SurveyReport", ES_ARGUMENTS(COUNT("systems"), COUNT("first_row"))},
    {"plain_tour", ES_READS, plain_tour, "The stops of a tour of this system, with their words.",
     .result = "TourStop[]"},
    {0}};
