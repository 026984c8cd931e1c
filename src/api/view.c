/* Opening a view, and editing its fields. */
#include "api/view.h"

#include <stdlib.h>
#include <string.h>

#include "astro/world.h"
#include "base/sized.h"
#include "rig/aim/take_after.h"
#include "rig/cut.h"
#include "rig/solve.h"
#include "settings/fields.h"
#include "settings/picture.h"

static const double SLIDER_PAUSE_S = 0.7; /* edits of one field that follow faster than this undo together */

static void time_previewed(void *view);

/* Solves the picture with the request's viewer fields, and begins the request again from the result. */
static es_status begin_from_picture(es_view *view, const char *picture, es_error *error) {
    es_request *request = &view->request;
    char notes[sizeof request->notes];
    view->trial.settings = request->settings;
    es_request_begin_picture(request, &view->trial.settings);
    ES_TRY(es_picture_open(picture, request, error));
    ES_TRY(es_request_solve(request, view->world, &view->trial, error));
    memcpy(notes, request->notes, sizeof notes);
    es_request_begin(request, &view->trial.settings, ES_SCOPE_VIEWER);
    memcpy(request->notes, notes, sizeof notes);
    return ES_OK;
}

/* Cuts to a picture and its settings, over a request that has begun a new picture. */
static es_status start(es_view *view, const char *picture, const es_setting *settings, int count,
                       es_error *error) {
    view->request.widest = ES_SCOPE_VIEWER;
    ES_TRY(es_request_set_all(&view->request, settings, count, error));
    if (picture) {
        ES_TRY(begin_from_picture(view, picture, error));
        ES_TRY(es_request_set_all(&view->request, settings, count, error));
    }
    view->request.sizes = true;
    ES_TRY(es_request_solve(&view->request, view->world, &view->trial, error));
    es_view_adopt(view, &view->trial);
    return ES_OK;
}

es_status es_view_open_with(const es_world *world, const char *picture, const es_setting *settings, int count,
                            es_view **view, es_error *error) {
    es_view *opened = calloc(1, sizeof *opened);
    *view = NULL;
    if (!opened) return es_out_of_memory(error);
    opened->world = world;
    opened->transport = es_transport_over(&opened->picture, &opened->clock_rate, time_previewed, opened);
    es_request_begin(&opened->request, NULL, ES_SCOPE_VIEWER);
    opened->request.settings.terrain.dem = &opened->heights;
    es_status status = es_dem_open(&opened->heights, es_world_pack(world), error);
    if (status == ES_OK) status = start(opened, picture, settings, count, error);
    if (status == ES_OK)
        *view = opened;
    else
        es_view_close(opened);
    return status;
}

es_status es_view_open(const es_world *world, es_view **view, es_error *error) {
    ES_TRY(es_view_open_with(world, NULL, &(es_setting){"quality", "medium"}, 1, view, error));
    (*view)->clock_rate = 1;
    return ES_OK;
}

es_status es_view_start_over(es_view *view, const char *picture, const es_setting *settings, int count,
                             es_error *error) {
    es_request_begin_picture(&view->request, &view->picture.settings);
    return start(view, picture, settings, count, error);
}

es_status es_view_imitate(es_view *view, const es_photo_tags *given, bool sizes, const es_setting *settings,
                          int count, es_error *error) {
    es_photo_tags tags = {0};
    es_sized_copy(&tags, given, given->size, sizeof tags);
    es_request_begin_picture(&view->request, &view->picture.settings);
    view->request.widest = ES_SCOPE_VIEWER;
    view->request.sizes = sizes;
    ES_TRY(es_request_take_after(&view->request, view->world, &tags, settings, count, &view->trial, error));
    es_view_adopt(view, &view->trial);
    return ES_OK;
}

es_status es_view_take_after(es_view *view, const es_photo_tags *tags, const es_setting *settings, int count,
                             es_error *error) {
    return es_view_imitate(view, tags, true, settings, count, error);
}

const char *es_view_notes(const es_view *view) {
    return view->request.notes;
}

void es_view_close(es_view *view) {
    if (!view) return;
    es_graphics_close(&view->graphics);
    for (int slot = 0; slot < ES_SKYBOX_SLOTS; slot++) es_skybox_image_clear(&view->skyboxes[slot]);
    es_survey_close(view->survey);
    es_dem_close(&view->heights);
    free(view->cube);
    free(view->horizon);
    free(view->text);
    free(view);
}

const char *es_view_keep(es_view *view, char *text) {
    free(view->text);
    view->text = text;
    return text ? text : "";
}

const es_observatory *es_view_shown(const es_view *view) {
    return view->journey.duration_s > 0 ? &view->journey.here : &view->picture;
}

static void cut(es_view *view) {
    view->journey.duration_s = 0;
    view->frame.stale = true;
    if (view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
}

static void time_previewed(void *view) {
    cut(view);
}

es_transport *es_view_transport(es_view *view) {
    return &view->transport;
}

void es_view_adopt(es_view *view, const es_observatory *observatory) {
    es_transport_drop(&view->transport);
    view->picture = *observatory;
    view->clock_rate = 0;
    cut(view);
}

/* Takes `view->trial` as the picture. */
static void go(es_view *view, double seconds) {
    const es_settings *before = &view->picture.settings, *after = &view->trial.settings;
    const bool scrubbed = es_seconds_between(before->time, after->time) != 0;
    /* An edit that leaves a journey's end where it was lets the journey go on. */
    const es_observatory *from = es_pose_differs(before, after) ? es_view_shown(view) : &view->picture;
    const bool jumps = view->request.fresh || es_is_cut(from, &view->trial);
    if (seconds > 0) {
        view->journey.start = *es_view_shown(view);
        view->journey.here = view->journey.start;
        view->journey.elapsed_s = 0;
        view->journey.duration_s = seconds;
    } else if (scrubbed || jumps) {
        cut(view);
    } else if (es_pose_differs(before, after)) {
        view->journey.duration_s = 0;
    }
    view->picture = view->trial;
    view->frame.stale = true;
}

es_status es_view_commit(es_view *view, double seconds, es_error *error) {
    if (!(seconds >= 0 && seconds <= 3600))
        return es_fail(error, ES_BAD_INPUT, "seconds: %g is not accepted; give 0 to 3600", seconds);
    es_view_refresh_heights(view);
    ES_TRY(es_request_solve(&view->request, view->world, &view->trial, error));
    const bool is_quick = view->lived_s > 0 && view->lived_s - view->edited_s < SLIDER_PAUSE_S;
    es_history_record(&view->history, &view->picture.settings, &view->trial.settings,
                      view->request.fresh ? ES_EDIT_PICTURE
                      : is_quick          ? ES_EDIT_SLIDER
                                          : ES_EDIT_SINGLE);
    view->edited_s = view->lived_s;
    if (view->request.fresh || es_request_order(&view->request, ES_KEY_TIME) ||
        es_request_order(&view->request, ES_KEY_SITE))
        es_transport_drop(&view->transport);
    if (es_request_order(&view->request, ES_KEY_TIME))
        view->clock_rate = 0;
    else if (view->request.fresh)
        view->clock_rate = 1;
    go(view, seconds);
    es_view_advance(view, 0);
    return ES_OK;
}

es_status es_view_set_fields(es_view *view, const es_setting *settings, int count, es_error *error) {
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    ES_TRY(es_request_set_all(&view->request, settings, count, error));
    return es_view_commit(view, 0, error);
}

es_status es_view_set(es_view *view, const char *key, const char *value, es_error *error) {
    return es_view_set_fields(view, &(es_setting){key, value}, 1, error);
}

const char *es_view_get(es_view *view, const char *key) {
    char text[ES_FIELD_TEXT];
    const es_field *field = es_field_named(key);
    if (!field || !es_field_is_kept(field)) return NULL;
    return es_view_keep(view, strdup(es_settings_print(&view->picture.settings, field, text)));
}

const char *es_view_link(es_view *view) {
    return es_view_keep(view, es_picture_link(&view->picture.settings));
}

es_status es_view_open_picture(es_view *view, const char *text, es_error *error) {
    es_request_begin_picture(&view->request, &view->picture.settings);
    ES_TRY(es_picture_open(text, &view->request, error));
    return es_view_commit(view, 0, error);
}

bool es_view_step_history(es_view *view, es_edit_parts parts, bool forward) {
    es_settings *settings = &view->request.settings;
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    if (!es_history_can_step(&view->history, parts, forward)) return false;
    es_history_apply(&view->history, parts, forward, settings);
    if (es_observatory_open(&view->trial, view->world, settings, NULL) != ES_OK) return false;
    es_history_step(&view->history, parts, forward);
    es_observatory_settle(&view->trial);
    view->edited_s = -INFINITY;
    go(view, 0);
    return true;
}

bool es_view_undo(es_view *view) {
    return es_view_step_history(view, ES_EDIT_ALL, false);
}

bool es_view_redo(es_view *view) {
    return es_view_step_history(view, ES_EDIT_ALL, true);
}

void es_view_forget_edits(es_view *view) {
    view->history.count = 0;
}

void es_view_stage(es_view *view, double ev100, bool calibrated_light, bool aces) {
    view->override = (es_override){.pinned = isfinite(ev100),
                                   .ev100 = isfinite(ev100) ? ev100 : 0,
                                   .calibrated_light = calibrated_light,
                                   .aces = aces};
    view->frame.stale = true;
}

void es_view_release_stage(es_view *view) {
    es_view_stage(view, NAN, false, false);
}
