#include "overlay/selection.h"

static const es_ink INK = {1, 0.8F, 0.45F, 0.9F};
static const double GAP_PX = 9, ARM_PX = 6; /* at a scale of 1 */

es_status es_selection_find(const es_canvas *canvas, es_object object, es_landmark *landmark, bool *shows,
                            es_error *error) {
    const es_scene *scene = canvas->scene;
    const int slot =
        object.system == scene->pose.observer.system->id ? es_scene_slot(scene, object.body) : -1;
    const es_scene_body *body = slot >= 0 && !object.feature ? &scene->bodies[slot] : NULL;
    es_sight sight;
    *shows = false;
    ES_TRY(es_see_object(&scene->pose.observer, object, &sight, error));
    const es_vec3 seen_m =
        es_canvas_seen(canvas, es_scale(sight.apparent, fmin(sight.distance_m, ES_SKY_DISTANCE_M)));
    es_image_point place;
    if ((body && body == scene->home) || !es_canvas_project(canvas, seen_m, &place)) return ES_OK;
    const double radius = body ? asin(fmin(1, es_largest_radius(body->body) / sight.distance_m)) : 0;
    *landmark = (es_landmark){object,     body,    place.x, place.y, radius * scene->projection.y_per_radian,
                              sight.vmag, INFINITY};
    /* A feature may lie a little under its body's ellipsoid. */
    const double drawn_in =
        object.feature
            ? 1 - 0.02 * es_largest_radius(scene->bodies[slot < 0 ? 0 : slot].body) / sight.distance_m
            : 1;
    *shows = es_canvas_holds(canvas, place.x, place.y) &&
             es_canvas_hider(canvas, es_scale(seen_m, fmax(drawn_in, 1e-3)), body ? slot : -1) < 0;
    return ES_OK;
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
