/* Commands that move the camera or its clock. */
#include "api/commands/command.h"
#include "astro/address.h"
#include "rig/acts.h"
#include "rig/attitude.h"

static double seconds_of(const es_call *call) {
    return call->caller == ES_CALLER_MCP ? 0 : es_call_number(call, "seconds");
}

/* What is on screen is told only once the camera is there. */
static es_status report(es_call *call, es_status moved) {
    const es_view *view = call->view;
    ES_TRY(moved);
    if (view->journey.duration_s > 0) return es_call_gives(call, es_journey_json(view));
    const es_status status = es_screen_json(view, &call->result, call->error);
    /* The move has been made, so the call must not be made again when more data has come. */
    return status == ES_PENDING ? es_call_gives(call, es_readings_json(&view->picture)) : status;
}

static es_status travel(es_call *call) {
    return report(call, es_view_commit(call->view, seconds_of(call), call->error));
}

/* A feature is seen from above, where `at` alone would stand on it. */
static es_status go_to(es_call *call) {
    const es_view *view = call->view;
    es_object object = {0};
    bool found = false;
    if (es_try_resolve(view->world, view->picture.system.seed, view->request.settings.address, &object,
                       &found, call->error) == ES_PENDING)
        return ES_PENDING;
    if (!object.feature) return travel(call);
    return report(call, es_view_commit_framed(call->view, seconds_of(call), call->error));
}

static es_status frame(es_call *call) {
    if (es_request_order(&call->view->request, ES_KEY_AIM)) return travel(call);
    return report(call, es_view_commit_framed(call->view, seconds_of(call), call->error));
}

static es_status stand_on(es_call *call) {
    return report(call, es_view_land(call->view, seconds_of(call), call->error));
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

static es_status reveal(es_call *call) {
    es_view *view = call->view;
    if (view->picture.settings.framing.arm == ES_ARM_SURFACE) {
        ES_TRY(es_request_give_number(&view->request, ES_KEY_PITCH, 30, call->error));
        return travel(call);
    }
    if (es_observatory_subject(&view->picture)->kind != ES_STAR)
        ES_TRY(es_request_give(&view->request, ES_KEY_PHASE, "gibbous", call->error));
    return frame(call);
}

static es_status set_time(es_call *call) {
    const double rate = es_call_number(call, "rate");
    ES_TRY(es_view_commit(call->view, 0, call->error));
    if (call->caller != ES_CALLER_MCP) es_view_set_clock_rate(call->view, rate);
    return report(call, ES_OK);
}

static es_status open_picture(es_call *call) {
    const char *link = es_call_string(call, "link"), *preset = NULL;
    if (!link[0]) return es_fail(call->error, ES_BAD_INPUT, "link: open_picture needs it");
    return report(call, es_view_open_picture(call->view,
                                             es_preset_text(link, &preset, NULL) == ES_OK ? preset : link,
                                             call->error));
}

// clang-format off
#define SECONDS(usual) \
    {.field = {.key = "seconds", .high = 120, .initial = (usual), .help = "How long the move takes"}}
#define FACTOR(text) {.field = {.key = "factor", .low = 1, .high = 1e6, .initial = "2", .help = (text)}}
#define PHASE {.setting = ES_SETTING(PHASE), .hint = "Degrees, or full, gibbous, half or crescent"}
#define FILL {.setting = ES_SETTING(FILL), .hint = "Share of the frame's height"}
// clang-format on
#define MOVE "Description | Departure"

const es_command es_camera_commands[] = {
    {"go_to", ES_MOVES, go_to,
     "Flies to orbit a star, planet, moon or small body, and frames its lit side. A galaxy or a nebula is "
     "looked at from above the Earth, and a named surface feature such as Tycho from over it.",
     MOVE,
     ES_ARGUMENTS(
         {.setting = ES_SETTING(AT), .field = {.key = "name", .help = "Where to go"}, .required = true},
         PHASE, FILL, SECONDS("6"))},
    {"frame", ES_MOVES, frame,
     "Frames the present subject, with a second body if one is given, rising from the ground if need be. "
     "With aim, it stays where it is and turns to an object instead.",
     MOVE,
     ES_ARGUMENTS({.setting = ES_SETTING(TARGET), .hint = "The second body"}, PHASE, FILL,
                  {.setting = ES_SETTING(AIM), .hint = "An object"}, {.setting = ES_SETTING(FOV)},
                  SECONDS("3"))},
    {"stand_on", ES_MOVES, stand_on,
     "Lands on a world, at eye height and facing its star unless told otherwise. With no site it lands under "
     "the camera.",
     MOVE,
     ES_ARGUMENTS({.setting = ES_SETTING(AT),
                   .field = {.key = "name", .help = "The world, if it is not the present subject"}},
                  {.setting = ES_SETTING(SITE), .hint = "A city, a named feature, LAT,LON or summit"},
                  {.setting = ES_SETTING(HEIGHT), .hint = "Metres"},
                  {.setting = ES_SETTING(AIM), .hint = "An object"}, {.setting = ES_SETTING(HEADING)},
                  {.setting = ES_SETTING(PITCH)}, SECONDS("8"))},
    {"orbit", ES_MOVES, orbit, "Circles the subject gently and stops. On the ground it turns the head.", MOVE,
     ES_ARGUMENTS({.field = {.key = "degrees",
                             .low = -175,
                             .high = 175,
                             .initial = "30",
                             .help = "Eastward, or to the right"}},
                  SECONDS("20"))},
    {"approach", ES_MOVES, approach,
     "Moves gently nearer, to no less than 1.5 radii in orbit or eye height on the ground.", MOVE,
     ES_ARGUMENTS(FACTOR("Divides the distance or the height"), SECONDS("12"))},
    {"pull_back", ES_MOVES, pull_back,
     "Moves gently away, to no more than 100 light years in orbit or half a radius over the ground.", MOVE,
     ES_ARGUMENTS(FACTOR("Multiplies the distance or the height"), SECONDS("12"))},
    {"reveal", ES_MOVES, reveal, "Swings gently to the whole lit subject, or from the ground up to the sky.",
     MOVE, ES_ARGUMENTS(SECONDS("12"))},
    {"set_time", ES_EDITS, set_time, "Sets the camera's own clock. The world's clock is not changed.", MOVE,
     ES_ARGUMENTS({.setting = ES_SETTING(TIME), .hint = "ISO 8601, or now", .field = {.help = "The instant"}},
                  {.setting = ES_SETTING(ZONE)},
                  {.hint = "Seconds a second; 0 pauses",
                   .field = {.key = "rate",
                             .low = -1e8,
                             .high = 1e8,
                             .initial = "0",
                             .help = "Seconds that then pass each second in a live view"}})},
    {"open_picture", ES_MOVES, open_picture, "Cuts to a whole picture: place, time, lens and weather.",
     "Description",
     ES_ARGUMENTS(
         {.type = "string",
          .hint = "From another tool, or an ID such as earthrise",
          .field = {.key = "link",
                    .help = "A link that another verb gave, or an included picture's ID such as earthrise"},
          .required = true})},
    {0}};

const es_command es_guide_commands[] = {
    {"linger", ES_READS, NULL, /* the host keeps a tour's time */
     "Stays at this stop of a tour. It returns when your words have been spoken and the visitor has had a "
     "quiet look.",
     ES_ARGUMENTS(
         {.field = {.key = "seconds", .high = 60, .initial = "4", .help = "Of quiet, after the words"}})},
    {0}};
