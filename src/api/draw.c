/* Frames of a live view. */
#include "api/view.h"
#include "astro/world.h"
#include "scene/scene_clouds.h"

static const double UNNOTICED_PX = 0.25;
static const double LONGEST_STILL_S = 2; /* of the photographic clock: light and clouds change in place */
static const double NOTICED_VMAG = 12;
/* A view whose clock is no faster than this, and moves it no faster, is at rest. */
static const double RESTING_CLOCK_RATE = 4, RESTING_PX_PER_S = 0.25;
/* A view at rest pauses between stills for as long as the last took, up to this. */
static const double LONGEST_PAUSE_S = 8;
/* After a longer gap in the photographic clock, the last still is too old to keep on the screen. */
static const double LONGEST_GAP_S = 40;

static double angular_rate(const es_scene *scene, const es_scene_body *seen) {
    const es_vec3 velocity = es_sub(seen->sight.state.velocity_m_s, scene->pose.observer.state.velocity_m_s);
    const double radius_m = es_largest_radius(seen->body);
    return (es_length(es_cross(velocity, seen->sight.apparent)) +
            fabs(seen->body->spin.rate_rad_s) * radius_m) /
           fmax(seen->sight.distance_m - radius_m, radius_m / 2);
}

/* A bound on how fast anything in the picture moves, for each second of the photographic clock. */
static double pixels_per_second(const es_scene *scene) {
    const es_scene_body *anchor = scene->anchor;
    double fastest = 0;
    for (const es_scene_body *seen = scene->bodies; seen < scene->bodies + scene->body_count; seen++)
        if (seen == anchor ? !scene->pose.on_ground : seen->sight.vmag < NOTICED_VMAG)
            fastest = fmax(fastest, angular_rate(scene, seen));
    if (scene->pose.on_ground) fastest += fabs(anchor->body->spin.rate_rad_s);
    return fastest * scene->projection.y_per_radian + es_scene_cloud_speed_px(scene);
}

static double clock_passed_s(const es_view *view) {
    return fabs(es_seconds_between(view->frame.at, view->picture.settings.time));
}

static bool clock_moves_picture(const es_view *view) {
    const double rate = fabs(view->clock_rate);
    return rate > RESTING_CLOCK_RATE || rate * view->frame.pixels_per_s > RESTING_PX_PER_S;
}

static es_live_change change_of(const es_view *view) {
    if (view->frame.stale || !view->frame.drawn || view->frame.waiting || clock_moves_picture(view) ||
        clock_passed_s(view) > LONGEST_GAP_S)
        return ES_MOVED;
    if (es_renderer_refinement(view->graphics.renderer) != ES_REFINED) return ES_UNCHANGED;
    const double age_s =
        fabs(es_seconds_between(view->graphics.at_rest.settings.time, view->picture.settings.time));
    const double took_s = view->frame.refining_s;
    const bool paused = age_s > fabs(view->clock_rate) * (took_s + fmin(took_s, LONGEST_PAUSE_S));
    return age_s > LONGEST_STILL_S && paused ? ES_AGED : ES_UNCHANGED;
}

bool es_view_wants_frame(const es_view *view) {
    if (view->frame.stale || !view->frame.drawn || !view->frame.readout.settled) return true;
    const es_refinement refinement = es_renderer_refinement(view->graphics.renderer);
    if (clock_moves_picture(view) || view->frame.waiting || refinement == ES_AWAITING_DATA)
        return clock_passed_s(view) > LONGEST_STILL_S ||
               clock_passed_s(view) * view->frame.pixels_per_s > UNNOTICED_PX;
    return refinement != ES_REFINED || change_of(view) != ES_UNCHANGED;
}

es_status es_view_prepare(es_view *view, es_error *error) {
    ES_TRY(es_graphics_open(&view->graphics, view->picture.settings.display.half_float, error));
    es_view_refresh_heights(view);
    if (view->picture.provisional) es_observatory_settle(&view->picture);
    ES_TRY(es_world_prepare(view->world, view->picture.settings.time, error));
    return view->picture.provisional ? es_fail(error, ES_PENDING, "the ground's heights are on their way")
                                     : ES_OK;
}

/* What to draw: the view as it is, or as it was when its still began. */
static const es_observatory *hold_for(es_view *view, es_live_change change) {
    const bool begins = change == ES_AGED || (change == ES_UNCHANGED && !view->frame.resting);
    view->frame.resting = change != ES_MOVED;
    if (begins) {
        view->graphics.at_rest = *es_view_shown(view);
        view->frame.refining_s = 0;
    } else if (es_renderer_refinement(view->graphics.renderer) != ES_REFINED) {
        view->frame.refining_s += view->frame.since_s;
    }
    return view->frame.resting ? &view->graphics.at_rest : es_view_shown(view);
}

es_status es_view_draw(es_view *view, unsigned framebuffer, es_error *error) {
    const es_status prepared = es_view_prepare(view, error);
    if (prepared != ES_OK && prepared != ES_PENDING) return prepared;
    es_renderer *renderer = view->graphics.renderer;
    const es_live_change change = change_of(view);
    const es_observatory *shown = hold_for(view, change);
    es_shot shot = es_graphics_shot(&view->graphics, shown);
    shot.override = view->override;
    shot.patience = view->patience;
    shot.resolution = shown->settings.render_scale;
    shot.width = es_scaled_side(&shown->settings, shot.width);
    shot.height = es_scaled_side(&shown->settings, shot.height);
    view->graphics.overlay_opacity = 1 - view->receded;
    const es_status drawn = es_graphics_outcome(
        &view->graphics, es_renderer_draw(renderer, &shot, change, framebuffer, view->frame.since_s, error),
        error);
    view->frame.stale = drawn != ES_OK && drawn != ES_PENDING;
    if (view->frame.stale) return drawn;

    view->frame.withheld = es_renderer_withheld(renderer);
    view->frame.stale = view->frame.withheld && es_renderer_refinement(renderer) == ES_UNREFINED;
    if (view->frame.withheld) return drawn;

    view->frame.drawn = true;
    view->frame.waiting = prepared == ES_PENDING ||
                          (drawn == ES_PENDING && es_renderer_refinement(renderer) != ES_AWAITING_DATA);
    view->frame.readout = *es_renderer_readout(renderer);
    view->frame.at = view->picture.settings.time;
    view->frame.since_s = 0;
    view->frame.pixels_per_s = pixels_per_second(es_renderer_scene(renderer));
    return drawn == ES_OK ? prepared : drawn;
}

void es_view_forget_graphics(es_view *view) {
    es_graphics_close(&view->graphics);
    view->frame.drawn = false;
}
