#include "overlay/globe_lines.h"

static const es_ink AXIS_INK = {1, 0.95F, 0.85F, 0.9F}, EQUATOR_INK = {1, 0.45F, 0.4F, 0.85F},
                    TROPIC_INK = {1, 0.8F, 0.35F, 0.75F}, POLAR_INK = {0.55F, 0.85F, 1, 0.75F};
static const double SMALLEST_RADIUS_PX = 12, AXIS_RADII = 1.3;
static const double LIFT_PX = 0.6; /* so that no chord of a circle dips under the ground */

typedef struct globe {
    const es_scene_body *seen;
    es_vec3 centre_m;
    double lift, latitude;
} globe;

static es_vec3 from_eye(const globe *body, es_vec3 local_m) {
    return es_add(body->centre_m, es_unapply(body->seen->icrf_to_body, local_m));
}

static es_vec3 parallel_point(const void *user, double along) {
    const globe *body = user;
    const es_place place = {body->latitude, along * ES_TAU, 0};
    return from_eye(body, es_scale(es_place_position(body->seen->body, place), body->lift));
}

static es_vec3 axis_point(const void *user, double along) {
    const globe *body = user;
    return from_eye(body, (es_vec3){0, 0, (2 * along - 1) * AXIS_RADII * body->seen->body->radii_m.x});
}

/* The highest latitude at which its star stands overhead. A moon takes its planet's orbit. */
static double obliquity_of(const es_scene *scene, const es_scene_body *seen) {
    const es_observer *eye = &scene->pose.observer;
    if (seen->body->kind == ES_STAR) return 0;
    const int circling = seen->body->kind == ES_MOON ? seen->body->parent : seen->index;
    const es_state orbit = es_body_state_from_parent(eye->system, circling, eye->at);
    const double tilt = es_angle(seen->icrf_to_body.row[2], es_cross(orbit.position_m, orbit.velocity_m_s));
    return fmin(tilt, ES_PI - tilt);
}

static void add_parallels(es_strokes *strokes, const es_canvas *canvas, globe body, double latitude,
                          es_ink ink) {
    for (int side = latitude > 0 ? -1 : 1; side <= 1; side += 2) {
        body.latitude = side * latitude;
        es_strokes_add_path(strokes, canvas,
                            &(es_path){.point = parallel_point, .user = &body, .pieces = 8, .ink = ink});
    }
}

static void name_north(es_labels *labels, const es_canvas *canvas, const globe *body) {
    const es_vec3 tip_m = es_canvas_seen(canvas, axis_point(body, 1));
    es_image_point tip;
    if (es_canvas_project(canvas, tip_m, &tip) && es_canvas_hider(canvas, tip_m, -1) < 0)
        es_labels_add_note(labels, canvas, "N", AXIS_INK, tip.x, tip.y);
}

void es_globe_lines_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas) {
    const es_scene *scene = canvas->scene;
    for (int at = 0; at < canvas->silhouette_count; at++) {
        const es_scene_body *seen = &scene->bodies[canvas->silhouettes[at].body];
        const double radius_px =
            seen->body->radii_m.x / seen->sight.distance_m * scene->projection.y_per_radian;
        if (seen == scene->home || radius_px < SMALLEST_RADIUS_PX * canvas->layers.scale) continue;
        const globe body = {seen, es_scale(seen->sight.apparent, seen->sight.distance_m),
                            1 + LIFT_PX / radius_px, 0};
        es_strokes_add_path(strokes, canvas,
                            &(es_path){.point = axis_point, .user = &body, .pieces = 2, .ink = AXIS_INK});
        if (labels) name_north(labels, canvas, &body);
        add_parallels(strokes, canvas, body, 0, EQUATOR_INK);
        const double obliquity = obliquity_of(scene, seen);
        if (!(obliquity * radius_px > 3 * canvas->layers.scale)) continue;
        add_parallels(strokes, canvas, body, obliquity, TROPIC_INK);
        add_parallels(strokes, canvas, body, ES_PI / 2 - obliquity, POLAR_INK);
    }
}
