/* Verbs that move the camera or its clock. */
#include "api/commands/verb.h"
#include "rig/acts.h"
#include "rig/attitude.h"
#include "rig/readings.h"
#include "settings/picture.h"

#define SECONDS(usual)                                                                                       \
    {                                                                                                        \
        .field = {.key = "seconds", .high = 120, .initial = (usual), .help = "How long the move takes" }     \
    }
#define FACTOR(text)                                                                                         \
    {                                                                                                        \
        .field = {.key = "factor", .low = 1, .high = 1e6, .initial = "2", .help = (text) }                   \
    }

static double seconds_of(const es_call *call) {
    return call->at_once ? 0 : es_call_number(call, "seconds");
}

/* What is on screen is told only once the camera is there. */
static es_status receipt(es_call *call, es_status moved) {
    ES_TRY(moved);
    if (call->view->journey.duration_s <= 0) return es_describe_view(call);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddTrueToObject(json, "moving");
    es_json_add_number(json, "seconds", call->view->journey.duration_s);
    if (json) cJSON_AddItemToObjectCS(json, "destination", es_observatory_readings(&call->view->picture));
    return es_call_gives(call, json);
}

static es_status travel(es_call *call) {
    return receipt(call, es_view_commit(call->view, seconds_of(call), call->error));
}

static es_status frame(es_call *call) {
    if (es_request_order(&call->view->request, ES_KEY_AIM)) return travel(call);
    return receipt(call, es_view_commit_framed(call->view, seconds_of(call), call->error));
}

static es_status stand_on(es_call *call) {
    return receipt(call, es_view_land(call->view, seconds_of(call), call->error));
}

static es_status orbit(es_call *call) {
    const es_framing *framing = &call->view->picture.settings.framing;
    const bool aloft = framing->arm == ES_ARM_ORBIT;
    const double turned =
        (aloft ? framing->orbit.azimuth : framing->ground.heading) + es_call_number(call, "degrees");
    ES_TRY(es_request_give_number(&call->view->request, aloft ? ES_KEY_AZIMUTH : ES_KEY_HEADING,
                                  es_wrap_degrees(turned), call->error));
    return travel(call);
}

static es_status dolly(es_call *call, double factor) {
    es_view *view = call->view;
    view->trial = view->picture;
    es_act_dolly(&view->trial, factor);
    view->request.settings.framing = view->trial.settings.framing;
    return travel(call);
}

static es_status approach(es_call *call) {
    return dolly(call, 1 / es_call_number(call, "factor"));
}

static es_status pull_back(es_call *call) {
    return dolly(call, es_call_number(call, "factor"));
}

static es_status set_time(es_call *call) {
    const double rate = es_call_number(call, "rate");
    ES_TRY(es_view_commit(call->view, 0, call->error));
    if (!call->at_once) es_view_set_clock_rate(call->view, rate);
    return es_describe_view(call);
}

static es_status open_picture(es_call *call) {
    char text[ES_FIELD_TEXT];
    const char *link = es_call_text(call, "link", text), *preset = NULL;
    return receipt(call, es_view_open_picture(call->view,
                                              es_preset_text(link, &preset, NULL) == ES_OK ? preset : link,
                                              call->error));
}

const es_verb es_camera_verbs[] = {
    {"go_to",
     "Flies to orbit a star, planet, moon or small body, and frames its lit side. A galaxy or a nebula is "
     "looked at from above the Earth.",
     ES_VERB_MOVES,
     (const es_argument[]){
         {.setting = "at", .field = {.key = "name", .help = "Where to go"}, .required = true},
         {.setting = "phase"},
         {.setting = "fill"},
         SECONDS("6"),
         {0}},
     .run = travel},
    {"frame",
     "Frames the present subject, with a second body if one is given, rising from the ground if need be. "
     "With aim, it stays where it is and turns to an object instead.",
     ES_VERB_MOVES,
     (const es_argument[]){{.setting = "target"},
                           {.setting = "phase"},
                           {.setting = "fill"},
                           {.setting = "aim"},
                           {.setting = "fov"},
                           SECONDS("3"),
                           {0}},
     .run = frame},
    {"stand_on",
     "Lands on a world, at eye height and facing its star unless told otherwise. With no site it lands under "
     "the camera.",
     ES_VERB_MOVES,
     (const es_argument[]){
         {.setting = "at", .field = {.key = "name", .help = "The world, if it is not the present subject"}},
         {.setting = "site"},
         {.setting = "height"},
         {.setting = "aim"},
         {.setting = "heading"},
         {.setting = "pitch"},
         SECONDS("8"),
         {0}},
     .run = stand_on},
    {"orbit", "Circles the subject gently and stops. On the ground it turns the head.", ES_VERB_MOVES,
     (const es_argument[]){{.field = {.key = "degrees",
                                      .low = -175,
                                      .high = 175,
                                      .initial = "30",
                                      .help = "Eastward, or to the right"}},
                           SECONDS("20"),
                           {0}},
     .run = orbit},
    {"approach", "Moves gently nearer, to no less than 1.5 radii in orbit or eye height on the ground.",
     ES_VERB_MOVES, (const es_argument[]){FACTOR("Divides the distance or the height"), SECONDS("12"), {0}},
     .run = approach},
    {"pull_back",
     "Moves gently away, to no more than 100 light years in orbit or half a radius over the ground.",
     ES_VERB_MOVES,
     (const es_argument[]){FACTOR("Multiplies the distance or the height"), SECONDS("12"), {0}},
     .run = pull_back},
    {"set_time", "Sets the camera's own clock. The world's clock is not changed.", ES_VERB_EDITS,
     (const es_argument[]){{.setting = "time", .field = {.help = "The instant"}},
                           {.setting = "zone"},
                           {.field = {.key = "rate",
                                      .low = -1e8,
                                      .high = 1e8,
                                      .initial = "0",
                                      .help = "Seconds that then pass each second in a live view"}},
                           {0}},
     .run = set_time},
    {"open_picture", "Cuts to a whole picture: place, time, lens and weather.", ES_VERB_MOVES,
     (const es_argument[]){
         {.field = {.key = "link",
                    .type = ES_FIELD_STRING,
                    .help = "A link that another verb gave, or an included picture's ID such as earthrise"},
          .required = true},
         {0}},
     .run = open_picture},
    {0}};
