#include "overlay/selection.h"

static const es_ink INK = {1, 0.8F, 0.45F, 0.9F};
static const double GAP_PX = 9, ARM_PX = 6; /* at a scale of 1 */

static es_vec3 seen_of(const es_canvas *canvas, const es_sight *sight) {
    return es_canvas_seen(canvas, es_scale(sight->apparent, fmin(sight->distance_m, ES_SKY_DISTANCE_M)));
}

es_image_point es_selection_place(const es_canvas *canvas, const es_sight *sight) {
    const es_projection *projection = &canvas->scene->projection;
    const es_vec3 seen_m = seen_of(canvas, sight);
    es_image_point place;
    if (es_canvas_project(canvas, seen_m, &place) && es_canvas_holds(canvas, place.x, place.y)) return place;
    const es_vec3 ray = es_apply(canvas->scene->pose.icrf_to_camera, seen_m);
    const double side = atan2(ray.y, ray.x), far_px = projection->width + projection->height;
    return (es_image_point){projection->axis_x + far_px * cos(side), projection->axis_y + far_px * sin(side),
                            0};
}

bool es_selection_find(const es_canvas *canvas, es_object object, const es_sight *sight,
                       es_landmark *landmark) {
    const es_scene *scene = canvas->scene;
    const int slot =
        object.system == scene->pose.observer.system->id ? es_scene_slot(scene, object.body) : -1;
    const es_scene_body *body = slot >= 0 && !object.feature ? &scene->bodies[slot] : NULL;
    const es_vec3 seen_m = seen_of(canvas, sight);
    es_image_point place;
    if ((body && body == scene->home) || !es_canvas_project(canvas, seen_m, &place)) return false;
    const double radius = body ? asin(fmin(1, es_largest_radius(body->body) / sight->distance_m)) : 0;
    *landmark = (es_landmark){
        object, body, place.x, place.y, radius * scene->projection.y_per_radian, sight->vmag, INFINITY, 0};
    /* A feature may lie a little under its body's ellipsoid. */
    const double drawn_in =
        object.feature
            ? 1 - 0.02 * es_largest_radius(scene->bodies[slot < 0 ? 0 : slot].body) / sight->distance_m
            : 1;
    return es_canvas_holds(canvas, place.x, place.y) &&
           es_canvas_hider(canvas, es_scale(seen_m, fmax(drawn_in, 1e-3)), body ? slot : -1) < 0;
}

void es_selection_mark(es_strokes *strokes, const es_canvas *canvas, const es_landmark *landmark) {
    const double out_px = landmark->radius_px + GAP_PX * canvas->layers.scale,
                 arm_px = ARM_PX * canvas->layers.scale;
    for (int corner = 0; corner < 4; corner++) {
        const double right = corner % 2 ? 1 : -1, up = corner < 2 ? 1 : -1;
        const float x = (float)(landmark->x + right * out_px), y = (float)(landmark->y + up * out_px);
        es_strokes_add(strokes, (es_stroke){x, y, (float)(x - right * arm_px), y, INK});
        es_strokes_add(strokes, (es_stroke){x, y, x, (float)(y - up * arm_px), INK});
    }
}
