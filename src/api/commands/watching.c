/* A host's commands for watching the sky: the first view of it, the wheel, and the selection. */
#include "api/commands/command.h"
#include "query/almanac/prospect.h"
#include "rig/acts.h"
#include "rig/attitude.h"
#include "rig/cut.h"
#include "rig/solve.h"
#include "rig/wheel.h"
#include "settings/json.h"

/* Stereographic, so that whole constellations fit and keep their shapes. */
static const double WATCHING_FOV_DEG = 90, WATCHING_PITCH_DEG = 32;

static es_status watch_sky(es_call *call) {
    es_view *view = call->view;
    es_request *request = &view->request;
    ES_TRY(es_request_set_json(request, es_call_json(call, "fields"), call->error));
    ES_TRY(es_request_give(request, ES_KEY_PROJECTION, "stereographic", call->error));
    ES_TRY(es_request_give_number(request, ES_KEY_FOV, WATCHING_FOV_DEG, call->error));
    ES_TRY(es_request_give_number(request, ES_KEY_HEIGHT, ES_STANDING_HEIGHT_M, call->error));
    ES_TRY(es_request_give_number(request, ES_KEY_PITCH, WATCHING_PITCH_DEG, call->error));
    ES_TRY(es_request_give_number(request, ES_KEY_ROLL, 0, call->error));

    const char *name = NULL;
    es_horizontal toward;
    ES_TRY(es_request_solve(request, view->world, &view->trial, call->error));
    ES_TRY(es_first_sight(&view->trial, &name, &toward, call->error));
    ES_TRY(es_request_give_number(request, ES_KEY_HEADING, toward.azimuth / ES_DEGREE, call->error));
    ES_TRY(es_request_give(request, ES_KEY_SELECTION, toward.altitude > 0 ? name : "none", call->error));
    ES_TRY(es_view_commit(view, 0, call->error));
    es_view_set_clock_rate(view, 1);
    return ES_OK;
}

/* A flight between worlds goes on, since halfway there is nothing to see. */
static bool takes_wheel(es_view *view, double factor) {
    const bool flies =
        view->journey.duration_s > 0 &&
        !es_same_object(es_observatory_object(&view->journey.start), es_observatory_object(&view->picture));
    if (flies || !(factor > 0 && isfinite(factor))) return false;
    es_view_take_camera(view);
    if (es_is_sudden(factor) && view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
    return true;
}

static es_status zoom(es_call *call) {
    es_view *view = call->view;
    const double factor = es_call_number(call, "factor");
    if (takes_wheel(view, factor))
        es_act_zoom(&view->picture, factor, es_call_number(call, "x"),
                    view->picture.settings.height - es_call_number(call, "y"));
    return ES_OK;
}

static es_status recede(es_call *call) {
    const double factor = es_call_number(call, "factor");
    if (takes_wheel(call->view, factor)) es_act_recede(&call->view->picture, factor);
    return ES_OK;
}

static es_status point(es_call *call) {
    es_framing *framing = &call->view->picture.settings.framing;
    es_ground_arm *arm = &framing->ground;
    if (framing->arm != ES_ARM_SURFACE)
        return es_fail(call->error, ES_BAD_INPUT, "stand on the ground first");
    const es_mat3 device = es_axes_of_device(es_call_number(call, "alpha"), es_call_number(call, "beta"),
                                             es_call_number(call, "gamma"), es_call_number(call, "screen"));
    const es_mat3 now = es_attitude_axes(es_identity(), (es_attitude){arm->heading, arm->pitch, arm->roll});
    const es_attitude next = es_attitude_of(
        es_identity(), es_axes_between(now, device, es_clamp(es_call_number(call, "share"), 0, 1)));
    es_view_take_camera(call->view);
    es_observatory_let_go(&call->view->picture);
    arm->heading = es_wrap_degrees(next.heading), arm->pitch = next.pitch, arm->roll = next.roll;
    return ES_OK;
}

static es_status selection(es_call *call) {
    return es_selection_json(call->view, &call->result, call->error);
}

static es_status selection_place(es_call *call) {
    return es_call_gives(call, es_selection_place_json(call->view));
}

#define NUMBER ES_NUMBER_ARGUMENT

const es_command es_watching_commands[] = {
    {"watch_sky", ES_MOVES, watch_sky,
     "Sets fields that name a site, and faces what is best seen from there, with the clock running.",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("fields", "Values"))},
    {"zoom", ES_MOVES, zoom, "Multiplies the focal length, about a place on the screen.",
     ES_ARGUMENTS(NUMBER("factor"), NUMBER("x"), NUMBER("y"))},
    {"recede", ES_MOVES, recede, "As dolly, but it rises on into orbit and lets a flight arrive.",
     ES_ARGUMENTS(NUMBER("factor"))},
    {"point", ES_MOVES, point,
     "Turns the head a share of the way to where a phone's DeviceOrientation points.",
     ES_ARGUMENTS(NUMBER("alpha"), NUMBER("beta"), NUMBER("gamma"), NUMBER("screen"), NUMBER("share"))},
    {"selection", ES_READS, selection, "The selected object, as a watcher has it.",
     .result = "Selection | null"},
    {"selection_place", ES_READS, selection_place,
     "Where the last frame had it, in display pixels. It may be far outside.", .result = "Pair | null"},
    {0}};
