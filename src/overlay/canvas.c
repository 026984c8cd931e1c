#include "overlay/canvas.h"

#include "rig/attitude.h"
#include "terrain/patches/clearance.h"

static const double SMALLEST_SILHOUETTE_PX = 1, MARGIN_PX = 4, STEEPEST_SKYLINE = 45 * ES_DEGREE;
static const double SAME_EYE_M = 0.001, SAME_RAY_PX = 1;

es_vec3 es_canvas_seen(const es_canvas *canvas, es_vec3 apparent_m) {
    if (!canvas->scene->in_air) return apparent_m;
    return es_scale(es_scene_bend(canvas->scene, es_unit(apparent_m)), es_length(apparent_m));
}

es_vec3 es_canvas_body(const es_canvas *canvas, int body) {
    const es_scene_body *seen = &canvas->scene->bodies[body];
    const es_vec3 apparent_m = es_scale(seen->sight.apparent, seen->sight.distance_m);
    return seen == canvas->scene->home ? apparent_m : es_canvas_seen(canvas, apparent_m);
}

/* In a basin the eye is under the ellipsoid, and the ground that it stands on makes the horizon. */
static double ground_lift_m(const es_scene *scene) {
    const double smooth_m = es_scene_ground_height_m(scene);
    return fmin(scene->pose.on_ground ? fmin(smooth_m, scene->pose.ground.height_m) : smooth_m,
                scene->eye.height_m - 0.01);
}

static es_silhouette silhouette_of(const es_canvas *canvas, int body) {
    const es_scene_body *seen = &canvas->scene->bodies[body];
    const double lift_m = seen == canvas->scene->home ? ground_lift_m(canvas->scene) : 0;
    const es_vec3 radii_m = es_add(seen->body->radii_m, (es_vec3){lift_m, lift_m, lift_m});
    const es_mat3 shrink = {{es_scale(seen->icrf_to_body.row[0], 1 / radii_m.x),
                             es_scale(seen->icrf_to_body.row[1], 1 / radii_m.y),
                             es_scale(seen->icrf_to_body.row[2], 1 / radii_m.z)}};
    const es_vec3 centre = es_apply(shrink, es_canvas_body(canvas, body));
    const es_mat3 facing = es_axes_toward(es_scale(es_unit(centre), -1), (es_vec3){0, 0, 1});
    return (es_silhouette){body, es_compose(facing, shrink), es_length(centre)};
}

void es_canvas_open(es_canvas *canvas, const es_scene *scene, es_layers layers) {
    const es_cone frame = es_projection_cone(&scene->projection, MARGIN_PX * layers.scale);
    canvas->scene = scene;
    canvas->layers = layers;
    canvas->target = es_scene_slot(scene, scene->pose.target);
    canvas->memory = NULL;
    canvas->frame = (es_cone){es_unapply(scene->pose.icrf_to_camera, frame.axis), frame.half_angle};
    canvas->silhouette_count = 0;
    for (int rank = scene->body_count; rank-- > 0 && canvas->silhouette_count < ES_MOST_SILHOUETTES;) {
        const int body = scene->far_to_near[rank];
        const es_scene_body *seen = &scene->bodies[body];
        if (seen->resolved && seen->diameter_px >= SMALLEST_SILHOUETTE_PX &&
            es_angle(es_canvas_body(canvas, body), canvas->frame.axis) <
                frame.half_angle + seen->angular_radius)
            canvas->silhouettes[canvas->silhouette_count++] = silhouette_of(canvas, body);
    }
}

bool es_canvas_project(const es_canvas *canvas, es_vec3 seen_m, es_image_point *point) {
    return es_project(&canvas->scene->projection,
                      es_apply(canvas->scene->pose.icrf_to_camera, es_unit(seen_m)), point);
}

bool es_canvas_holds(const es_canvas *canvas, double x, double y) {
    return x >= 0 && y >= 0 && x <= canvas->scene->projection.width && y <= canvas->scene->projection.height;
}

static double tangent_squared(const es_silhouette *silhouette) {
    return (silhouette->distance - 1) * (silhouette->distance + 1);
}

/* Hidden points are in the sphere, or in its cone beyond the circle where the two touch. */
static bool hides(const es_silhouette *silhouette, es_vec3 seen_m) {
    const es_vec3 point = es_apply(silhouette->to_sphere, seen_m);
    const double across = point.x * point.x + point.y * point.y, tangent = tangent_squared(silhouette);
    return across + es_square(point.z - silhouette->distance) < 1 ||
           (point.z * silhouette->distance > tangent && across * tangent < point.z * point.z);
}

int es_canvas_hider(const es_canvas *canvas, es_vec3 seen_m, int spared) {
    for (int i = 0; i < canvas->silhouette_count; i++)
        if (canvas->silhouettes[i].body != spared && hides(&canvas->silhouettes[i], seen_m))
            return canvas->silhouettes[i].body;
    return -1;
}

const bool *es_relief_recall(es_relief_memory *memory, es_vec3 eye_m, es_vec3 ray, double slack) {
    if (!memory) return NULL;
    if (es_length(es_sub(eye_m, memory->eye_m)) > SAME_EYE_M) memory->eye_m = eye_m, memory->count = 0;
    for (unsigned i = 0; i < memory->count && i < ES_REMEMBERED_RAYS; i++)
        if (es_length(es_sub(memory->rays[i].ray, ray)) < slack) return &memory->rays[i].hidden;
    return NULL;
}

bool es_relief_remember(es_relief_memory *memory, es_vec3 ray, bool hidden) {
    if (!memory) return hidden;
    const unsigned slot = memory->count++ % ES_REMEMBERED_RAYS;
    memory->rays[slot].ray = ray;
    return memory->rays[slot].hidden = hidden;
}

static bool meets_patches(const es_scene *scene, es_relief_memory *memory, es_vec3 ray) {
    const es_vec3 eye_m = scene->home->eye_m;
    const bool *known = es_relief_recall(memory, eye_m, ray, SAME_RAY_PX / scene->projection.y_per_radian);
    if (known) return *known;
    const bool hidden = es_ground_clearance(scene->patches, &scene->terrain, eye_m, ray, 0) < 0;
    return es_patch_cache_made_do(scene->patches) ? hidden : es_relief_remember(memory, ray, hidden);
}

bool es_canvas_behind_relief(const es_canvas *canvas, double x, double y) {
    const es_scene *scene = canvas->scene;
    const es_observer *eye = &scene->pose.observer;
    const es_horizontal toward = es_horizontal_of(eye, es_scene_ray(scene, x, y));
    if (scene->pose.horizon && toward.altitude < es_own_horizon_altitude(scene->pose.horizon, toward.azimuth))
        return true;
    if (!scene->home || toward.altitude > STEEPEST_SKYLINE) return false;
    if (scene->patches)
        return meets_patches(scene, canvas->memory,
                             es_apply(scene->home->icrf_to_body, es_scene_ray(scene, x, y)));
    const double radius_m = es_largest_radius(scene->home->body),
                 top_m = es_terrain_relief_m(scene->home->body, &scene->pose.terrain);
    if (scene->eye.height_m > top_m &&
        toward.altitude > -acos((radius_m + top_m) / (radius_m + scene->eye.height_m)))
        return false;
    es_terrain terrain;
    return es_terrain_open(&terrain, eye->system, eye->anchor, &scene->pose.terrain, NULL) == ES_OK &&
           !terrain.smooth &&
           toward.altitude < es_terrain_skyline(&terrain, scene->eye, toward.azimuth, NULL);
}

static bool meets_rings(const es_canvas *canvas, int body, es_vec3 ray) {
    const es_scene_body *seen = &canvas->scene->bodies[body];
    const es_vec3 centre_m = es_canvas_body(canvas, body), pole = seen->icrf_to_body.row[2];
    const double along_m = es_dot(centre_m, pole) / es_dot(ray, pole);
    return seen->body->rings != ES_RINGS_NONE && along_m > 0 &&
           es_length(es_sub(es_scale(ray, along_m), centre_m)) < seen->body->ring_outer_m;
}

bool es_canvas_covered(const es_canvas *canvas, int body, bool rings, double x, double y) {
    const es_vec3 ray = es_scene_ray(canvas->scene, x, y);
    for (int i = 0; i < canvas->silhouette_count; i++)
        if (canvas->silhouettes[i].body == body)
            return hides(&canvas->silhouettes[i], es_scale(ray, ES_SKY_DISTANCE_M)) ||
                   (rings && meets_rings(canvas, body, ray));
    return false;
}

bool es_canvas_occupied(const es_canvas *canvas, double x, double y) {
    for (int i = 0; i < canvas->silhouette_count; i++) {
        const int body = canvas->silhouettes[i].body;
        if (&canvas->scene->bodies[body] != canvas->scene->home &&
            es_canvas_covered(canvas, body, true, x, y))
            return true;
    }
    return false;
}

/* Adds the shares in (0, 1) at which from + share x step, with each axis squared and weighted, sums to
 * `level`. */
static int add_roots(es_vec3 from, es_vec3 step, es_vec3 weights, double level, double *shares) {
    const double a = es_dot(es_mul(step, weights), step), b = es_dot(es_mul(from, weights), step);
    const double c = es_dot(es_mul(from, weights), from) - level, discriminant = b * b - a * c;
    if (!(discriminant > 0)) return 0;
    const double q = -(b + copysign(sqrt(discriminant), b)), roots[] = {q / a, c / q};
    int count = 0;
    for (int i = 0; i < 2; i++)
        if (roots[i] > 0 && roots[i] < 1) shares[count++] = roots[i];
    return count;
}

int es_canvas_crossings(const es_canvas *canvas, es_vec3 from_m, es_vec3 to_m,
                        double shares[ES_MOST_CROSSINGS]) {
    int count = 0;
    for (int i = 0; i < canvas->silhouette_count; i++) {
        const es_silhouette *silhouette = &canvas->silhouettes[i];
        const es_vec3 from = es_apply(silhouette->to_sphere, from_m);
        const es_vec3 step = es_apply(silhouette->to_sphere, es_sub(to_m, from_m));
        const double tangent = tangent_squared(silhouette);
        count += add_roots(from, step, (es_vec3){tangent, tangent, -1}, 0, shares + count);
        count += add_roots(es_sub(from, (es_vec3){0, 0, silhouette->distance}), step, (es_vec3){1, 1, 1}, 1,
                           shares + count);
    }
    return count;
}

bool es_canvas_in_context(const es_canvas *canvas, int body) {
    const int subject = (int)(canvas->scene->anchor - canvas->scene->bodies);
    const es_body *other = canvas->scene->bodies[body].body, *own = canvas->scene->bodies[subject].body;
    if (body == subject || body == canvas->target || body == own->parent) return true;
    if (other->kind == ES_SATELLITE) return false;
    if (other->kind == ES_STAR || other->kind == ES_PLANET) return true;
    if (other->parent == subject) return !es_is_minor(other) || canvas->layers.minor_bodies;
    return other->kind == ES_MOON && other->parent == own->parent;
}
