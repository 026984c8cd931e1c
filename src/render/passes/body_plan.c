#include "render/passes/body_plan.h"

#include "astro/body_class.h"
#include "scene/reflectance.h"
#include "scene/scene_clouds.h"

/* The picture's own coverage goes from the volume to the shell as the eye climbs, and then gives way to the
 * map. */
static void choose_clouds(es_body_plan *plan, const es_scene *scene) {
    const double above_m =
        plan->height_m - (plan->home && scene->pose.on_ground ? scene->pose.ground.height_m : 0);
    es_cloud_layer layer;
    const bool in_volume = plan->home && es_scene_clouds(scene, &layer);
    plan->aloft = es_smoothstep(20e3, 60e3, above_m);
    plan->cloud_share = in_volume ? 1 - layer.presence : es_smoothstep(20e3, 40e3, above_m);
    plan->own_cloud_share = es_smoothstep(300e3, 120e3, above_m);
}

es_body_plan es_body_plan_of(const es_scene *scene, const es_scene_body *seen, es_pixel_box bounds) {
    es_body_plan plan = {.seen = seen,
                         .view = es_globe_view_of(scene, seen),
                         .home = seen == scene->home,
                         .bounds = bounds,
                         .to_light = bounds,
                         .step = 1,
                         .highest_m = -INFINITY};
    plan.height_m = plan.home ? scene->eye.height_m : INFINITY;
    choose_clouds(&plan, scene);
    /* A small disc gets enough samples a pixel to hold its light wherever it falls. */
    const double across = scene->still || scene->quality == ES_QUALITY_HIGH ? 64 : 16;
    plan.samples = (int)es_clamp(ceil(across / seen->diameter_px), 1, 24);
    const double top_m = plan.home && scene->in_air ? scene->air.top_m : 0;
    if (es_has_deck(seen->body))
        plan.deck_share = top_m > 0 ? es_smoothstep(0.5 * top_m, top_m, plan.height_m)
                                    : !plan.home || !es_is_landable(seen->body);
    return plan;
}

bool es_body_plan_sea(const es_body_plan *plan) {
    if (plan->terrain) return plan->sea_in_view;
    return plan->seen->body->sea_share > 0 && !plan->seen->body->projected && plan->deck_share == 0 &&
           plan->view.lift_m < 50; /* raised ground is dry */
}

bool es_body_plan_waves(const es_body_plan *plan) {
    return es_body_plan_sea(plan) && (plan->height_m < ES_WAVES_SEEN_M || plan->mirrors);
}

double es_body_plan_dip(const es_body_plan *plan) {
    const double radius_m = plan->seen->body->radii_m.x;
    return acos(radius_m / (radius_m + fmax(plan->height_m - plan->view.lift_m, 0)));
}

int es_body_plan_step(const es_body_plan *plan, const es_scene *scene) {
    const es_projection *projection = &scene->projection;
    const bool applies = plan->home && scene->quality != ES_QUALITY_HIGH &&
                         plan->height_m < ES_CLOUD_SHELL_M && !plan->seen->body->rings;
    if (!applies || projection->kind != ES_RECTILINEAR || projection->distortion.held > 0 ||
        projection->y_per_radian < 200)
        return 1;
    const es_vec3 up = es_apply(scene->pose.icrf_to_camera, es_scene_up(scene));
    const double tilt = fabs(up.x) / fmax(fabs(up.y), 0.5) + es_body_plan_dip(plan);
    const int most = plan->terrain || es_body_plan_waves(plan) ? 3 + (scene->quality == ES_QUALITY_LOW)
                     : scene->cloud_field                      ? 4
                                                               : 8;
    return (int)es_clamp(0.6 / fmax(tilt, 1e-3), 1, most);
}

static es_projection squeezed(es_projection frame, int step) {
    if (step == 1) return frame;
    frame.width = (frame.width + step - 1) / step + 2;
    frame.axis_x = frame.axis_x / step + 1;
    frame.x_per_radian /= step;
    return frame;
}

void es_body_plan_turn_grid(es_body_plan *plan, es_projection frame, es_mat3 to_grid_camera) {
    plan->grid = squeezed(frame, plan->step);
    plan->to_grid_camera = to_grid_camera;
    plan->grid_view = plan->view;
    plan->grid_view.camera_to_view = es_compose(plan->view.camera_to_view, es_transpose(to_grid_camera));
}

static es_mat3 to_pixels(const es_projection *frame) {
    return (es_mat3){
        {{frame->x_per_radian, 0, -frame->axis_x}, {0, frame->y_per_radian, -frame->axis_y}, {0, 0, -1}}};
}

es_mat3 es_body_plan_to_grid(const es_body_plan *plan, const es_projection *frame) {
    if (plan->step == 1) return es_identity();
    return es_compose(to_pixels(&plan->grid), es_compose(plan->to_grid_camera, es_inverse(to_pixels(frame))));
}

es_pixel_box es_box_mapped(es_pixel_box box, es_mat3 map, const es_projection *into) {
    const double filter_px = 1;
    es_vec3 low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
    for (int corner = 0; corner < 4 && box.width; corner++) {
        const es_vec3 place = es_apply(
            map, (es_vec3){box.x + (corner & 1 ? box.width : 0), box.y + (corner & 2 ? box.height : 0), 1});
        const es_vec3 pixel = es_scale(place, 1 / fmax(place.z, 1e-3));
        high = es_most(high, pixel), low = (es_vec3){fmin(low.x, pixel.x), fmin(low.y, pixel.y), 0};
    }
    const double left = fmax(floor(low.x - filter_px), 0),
                 right = fmin(ceil(high.x + filter_px), into->width);
    const double bottom = fmax(floor(low.y - filter_px), 0),
                 top = fmin(ceil(high.y + filter_px), into->height);
    return right > left && top > bottom
               ? (es_pixel_box){(int)left, (int)bottom, (int)(right - left), (int)(top - bottom)}
               : (es_pixel_box){0};
}

void es_globe_view_bind(es_gpu *gpu, const es_globe_view *view, const es_body *body) {
    es_set_mat3(gpu, "camera_to_view", view->camera_to_view);
    es_set_mat3(gpu, "view_to_globe", es_transpose(view->globe_to_view));
    es_set_vec3(gpu, "eye_range",
                (es_vec3){view->distance, view->tangent_squared, sqrt(view->tangent_squared)});
    es_set_vec2(gpu, "globe_size", view->radii_m.x, view->lift_m);
    es_set_vec3(gpu, "globe_shape", es_scale(body->radii_m, 1 / body->radii_m.x));
}
