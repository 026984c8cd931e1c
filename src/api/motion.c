/* What moves a view: its clock, journeys and the hand. */

#include "api/view.h"
#include "astro/address.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "rig/acts.h"
#include "rig/cut.h"
#include "rig/journey.h"

static const double FAST_WALK = 4, LONGEST_STRIDE_S = 0.25, FASTEST_CLOCK = 1e10, RECEDING_S = 0.25;
static const double LONGEST_LEG_S = 0.5;

static void run_clock(es_view *view, double seconds) {
    if (view->clock_rate == 0 || seconds == 0) return;
    const es_instant at = es_instant_after(view->picture.settings.time, view->clock_rate * seconds);
    if (es_time_in_range(at))
        es_observatory_set_time(&view->picture, at);
    else
        view->clock_rate = 0;
}

static void run_journey(es_view *view, double seconds) {
    if (view->journey.duration_s <= 0) return;
    view->journey.elapsed_s += seconds;
    view->frame.stale = true;
    const double progress = view->journey.elapsed_s / view->journey.duration_s;
    if (progress >= 1)
        view->journey.duration_s = 0;
    else
        es_journey(&view->journey.start, &view->picture, progress, view->picture.settings.time,
                   &view->journey.here);
}

static void run_receding(es_view *view, double seconds) {
    const bool falling = view->journey.duration_s > 0 &&
                         view->journey.start.settings.framing.arm == ES_ARM_ORBIT &&
                         view->picture.settings.framing.arm == ES_ARM_SURFACE;
    const double receded =
        es_clamp(view->receded + (view->aiming || falling ? seconds : -seconds) / RECEDING_S, 0, 1);
    view->frame.stale |= receded != view->receded;
    view->receded = receded;
}

void es_view_advance(es_view *view, double seconds) {
    if (!(seconds >= 0 && seconds < 1e9)) return;
    view->lived_s += seconds;
    view->frame.since_s += seconds;
    run_clock(view, seconds);
    es_transport_advance(&view->transport, seconds);
    if (es_length(view->keys) > 0 && view->picture.settings.framing.arm == ES_ARM_SURFACE) {
        es_act_walk(&view->picture, view->keys, fmin(seconds, LONGEST_STRIDE_S));
        view->frame.stale = true;
    }
    run_journey(view, seconds);
    run_receding(view, seconds);
}

void es_view_advance_live(es_view *view, double seconds) {
    if (view->journey.duration_s > 0)
        view->journey.elapsed_s -= view->frame.withheld ? seconds : fmax(seconds - LONGEST_LEG_S, 0);
    es_view_advance(view, seconds);
}

bool es_view_in_motion(const es_view *view) {
    const double passed_s = fabs(es_seconds_between(view->frame.at, view->picture.settings.time));
    return view->journey.duration_s > 0 || es_length(view->keys) > 0 ||
           passed_s * view->frame.pixels_per_s > 1;
}

void es_view_set_clock_rate(es_view *view, double rate) {
    if (!isnan(rate)) view->clock_rate = es_clamp(rate, -FASTEST_CLOCK, FASTEST_CLOCK);
    view->frame.stale = true;
}

void es_view_reset_clock(es_view *view) {
    es_observatory_set_time(&view->picture, es_instant_after(es_world_time(view->world), view->lived_s));
    if (view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
    es_view_set_clock_rate(view, 1);
}

void es_view_take_camera(es_view *view) {
    const es_observatory *here = &view->journey.here;
    const es_framing *framing = &here->settings.framing;
    /* Between far stars there is nothing within reach to orbit, so that journey is finished instead. */
    if (view->journey.duration_s > 0 &&
        (framing->arm == ES_ARM_SURFACE || framing->orbit.distance_m <= ES_FARTHEST_M))
        view->picture = *here;
    view->journey.duration_s = 0;
    view->frame.stale = true;
}

void es_view_stop(es_view *view) {
    es_view_take_camera(view);
    view->keys = (es_vec3){0, 0, 0};
}

void es_view_drag(es_view *view, double right_px, double down_px) {
    if (!isfinite(right_px + down_px)) return;
    es_view_take_camera(view);
    es_act_drag(&view->picture, right_px, down_px);
}

void es_view_look(es_view *view, double right_px, double down_px) {
    if (!isfinite(right_px + down_px)) return;
    es_view_take_camera(view);
    es_act_look(&view->picture, right_px, down_px);
}

void es_view_dolly(es_view *view, double factor) {
    if (!(factor > 0 && isfinite(factor))) return;
    es_view_take_camera(view);
    es_act_dolly(&view->picture, factor);
    if (es_is_sudden(factor) && view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
}

void es_view_walk(es_view *view, double ahead, double right, double up, bool fast) {
    es_vec3 keys = {right, ahead, up};
    if (!isfinite(es_length(keys))) return;
    if (es_length(keys) > 0) es_view_take_camera(view);
    if (es_length(keys) > 1) keys = es_unit(keys);
    view->keys = es_scale(keys, fast ? FAST_WALK : 1);
}

es_status es_view_fly_to(es_view *view, const char *name, double seconds, es_error *error) {
    es_request *request = &view->request;
    const es_framing *framing = &view->picture.settings.framing;
    es_object object;
    ES_TRY(es_resolve_seeded(view->world, view->picture.system.seed, name, &object, error));
    es_request_begin(request, &view->picture.settings, ES_SCOPE_VIEWER);
    const bool is_direction = es_is_deep_sky(object.system);
    const bool turns_head = is_direction && framing->arm == ES_ARM_SURFACE;
    ES_TRY(es_request_give(request, turns_head ? ES_KEY_AIM : ES_KEY_AT, name, error));
    if (object.feature) {
        ES_TRY(es_request_give(request, ES_KEY_DISTANCE, "framed", error));
    } else if (framing->arm == ES_ARM_ORBIT && !is_direction) {
        ES_TRY(es_request_give_number(request, ES_KEY_AZIMUTH, framing->orbit.azimuth, error));
        ES_TRY(es_request_give_number(request, ES_KEY_ELEVATION, framing->orbit.elevation, error));
    }
    return es_view_commit(view, seconds, error);
}

es_status es_view_commit_framed(es_view *view, double seconds, es_error *error) {
    es_request *request = &view->request;
    if (!es_request_order(request, ES_KEY_FILL))
        ES_TRY(es_request_give(request, ES_KEY_DISTANCE, "framed", error));
    return es_view_commit(view, seconds, error);
}

es_status es_view_frame(es_view *view, double seconds, es_error *error) {
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    return es_view_commit_framed(view, seconds, error);
}
