/* Frames of a live view. */
#include "api/view.h"
#include "astro/world.h"

static const double UNNOTICED_PX = 0.25;
static const double LONGEST_STILL_S = 2; /* of the photographic clock: light and clouds change in place */
static const double NOTICED_VMAG = 12;

static double angular_rate(const es_scene *scene, const es_scene_body *seen) {
    const es_vec3 velocity = es_sub(seen->sight.state.velocity_m_s, scene->pose.observer.state.velocity_m_s);
    const double radius_m = es_largest_radius(seen->body);
    return (es_length(es_cross(velocity, seen->sight.apparent)) +
            fabs(seen->body->spin.rate_rad_s) * radius_m) /
           fmax(seen->sight.distance_m - radius_m, radius_m / 2);
}

/* A bound on how fast anything in the picture moves, for each second of the photographic clock. */
static double pixels_per_second(const es_scene *scene) {
    const es_scene_body *anchor = &scene->bodies[scene->pose.observer.anchor];
    double fastest = 0;
    for (const es_scene_body *seen = scene->bodies; seen < scene->bodies + scene->body_count; seen++)
        if (seen == anchor ? !scene->pose.on_ground : seen->sight.vmag < NOTICED_VMAG)
            fastest = fmax(fastest, angular_rate(scene, seen));
    if (scene->pose.on_ground) fastest += fabs(anchor->body->spin.rate_rad_s);
    return fastest * scene->projection.y_per_radian;
}

bool es_view_wants_frame(const es_view *view) {
    if (view->frame.stale || !view->frame.drawn) return true;
    const double passed_s = fabs(es_seconds_between(view->frame.at, view->picture.settings.time));
    return passed_s > LONGEST_STILL_S || passed_s * view->frame.pixels_per_s > UNNOTICED_PX;
}

es_status es_view_prepare(es_view *view, es_error *error) {
    ES_TRY(es_studio_open(&view->studio, view->picture.settings.display.half_float, error));
    if (view->picture.provisional) es_observatory_settle(&view->picture);
    ES_TRY(es_world_prepare(view->world, view->picture.settings.time, error));
    return view->picture.provisional ? es_fail(error, ES_PENDING, "the ground's heights are on their way")
                                     : ES_OK;
}

es_status es_view_draw(es_view *view, unsigned framebuffer, es_error *error) {
    const es_status prepared = es_view_prepare(view, error);
    if (prepared != ES_OK && prepared != ES_PENDING) return prepared;
    const es_observatory *shown = es_view_shown(view);
    es_shot shot = es_studio_shot(&view->studio, shown);
    shot.staging = view->staging;
    shot.resolution = shown->settings.render_scale;
    shot.width = es_scaled_side(&shown->settings, shot.width);
    shot.height = es_scaled_side(&shown->settings, shot.height);
    view->studio.overlay_opacity = 1 - view->receded;
    view->studio.live = true;
    const es_status drawn = es_studio_outcome(
        &view->studio,
        es_renderer_draw(view->studio.renderer, &shot, framebuffer, view->frame.since_s, error), error);
    if (drawn != ES_OK && drawn != ES_PENDING) return drawn;

    view->frame.drawn = true;
    view->frame.readout = *es_renderer_readout(view->studio.renderer);
    view->frame.stale = !view->frame.readout.settled;
    view->frame.at = shown->settings.time;
    view->frame.since_s = 0;
    view->frame.pixels_per_s = pixels_per_second(es_renderer_scene(view->studio.renderer));
    return drawn == ES_OK ? prepared : drawn;
}

void es_view_forget_graphics(es_view *view) {
    es_studio_close(&view->studio);
    view->frame.drawn = false;
}
