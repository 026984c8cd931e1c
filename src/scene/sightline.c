/* What happens to light on its last stretch to the lens: bending, dimming and hiding. */
#include "scene/scene.h"

#include "atmosphere/eclipse.h"
#include "scene/scene_clouds.h"
#include "terrain/patches/clearance.h"

es_vec3 es_scene_up(const es_scene *scene) {
    return scene->pose.observer.icrf_to_horizon.row[2];
}

static double altitude_of(const es_scene *scene, es_vec3 direction) {
    return ES_PI / 2 - es_angle(direction, es_scene_up(scene));
}

static es_vec3 raised(const es_scene *scene, es_vec3 direction, double angle) {
    const es_vec3 level = es_cross(direction, es_scene_up(scene));
    return es_length(level) > 0 ? es_turn(direction, es_unit(level), angle) : direction;
}

es_vec3 es_scene_bend(const es_scene *scene, es_vec3 apparent) {
    if (!scene->in_air) return apparent;
    return raised(scene, apparent,
                  es_air_lift(&scene->air, scene->eye.height_m, altitude_of(scene, apparent)));
}

es_vec3 es_scene_unbend(const es_scene *scene, es_vec3 seen) {
    if (!scene->in_air) return seen;
    return raised(scene, seen, -es_air_drop(&scene->air, scene->eye.height_m, altitude_of(scene, seen)));
}

es_mat3 es_scene_unbending(const es_scene *scene, es_vec3 apparent, double radius) {
    if (!scene->in_air) return es_identity();
    const es_vec3 level = es_cross(apparent, es_scene_up(scene));
    if (es_length(level) < 1e-9) return es_identity();
    const double reach = es_clamp(radius, 1e-4, 0.02);
    /* The top and the bottom of the disc are put exactly where they are seen. */
    const es_vec3 side = es_unit(level), top = es_scene_bend(scene, es_turn(apparent, side, reach));
    const es_vec3 bottom = es_scene_bend(scene, es_turn(apparent, side, -reach)),
                  seen = es_unit(es_add(top, bottom));
    const double stretch = es_clamp(2 * reach / es_angle(top, bottom), 0.5, 20);
    const es_mat3 from = {{side, es_cross(side, seen), seen}};
    const es_mat3 to = {{side, es_scale(es_cross(side, apparent), stretch), apparent}};
    const es_mat3 camera = scene->pose.icrf_to_camera;
    return es_compose(es_compose(camera, es_transpose(to)), es_compose(from, es_transpose(camera)));
}

es_vec3 es_scene_ray(const es_scene *scene, double x, double y) {
    return es_unapply(scene->pose.icrf_to_camera, es_unproject(&scene->projection, x, y));
}

es_vec3 es_scene_astrometric(const es_scene *scene, double x, double y) {
    return es_unaberrate(&scene->pose.observer, es_scene_unbend(scene, es_scene_ray(scene, x, y)));
}

bool es_scene_project(const es_scene *scene, es_vec3 apparent, es_image_point *point) {
    return es_project(&scene->projection,
                      es_apply(scene->pose.icrf_to_camera, es_scene_bend(scene, apparent)), point);
}

double es_scene_ground_height_m(const es_scene *scene) {
    const es_terrain_settings *terrain = &scene->pose.terrain;
    if (!scene->home) return 0;
    if (!terrain->pinned) return terrain->floor_m;
    const double sea_m = es_terrain_sea_level_m(scene->home->body, terrain);
    return terrain->kind == ES_TERRAIN_OFF ? terrain->pin_height_m : isfinite(sea_m) ? sea_m : 0;
}

double es_scene_lowest_sky(const es_scene *scene) {
    if (!scene->home) return -ES_PI / 2;
    const es_body *body = scene->home->body;
    const double largest_m = es_largest_radius(body), flattening = 1 - body->radii_m.z / largest_m;
    const double floor_m = es_scene_ground_height_m(scene) -
                           (body->sea_share > 0 ? 0 : es_terrain_relief_m(body, &scene->pose.terrain));
    const double dip = acos(es_clamp((largest_m + floor_m) / (largest_m + scene->eye.height_m), 0, 1));
    return -fmin(ES_PI / 2, dip * (1 + 3 * flattening) + 2 / scene->projection.y_per_radian);
}

double es_scene_highest_level_ground(const es_scene *scene) {
    const es_body *body = scene->home->body;
    const double largest_m = es_largest_radius(body),
                 flattening = 1 - fmin(body->radii_m.y, body->radii_m.z) / largest_m;
    const double dip = acos(
        es_clamp((largest_m + es_scene_ground_height_m(scene)) / (largest_m + scene->eye.height_m), 0, 1));
    return 2 / scene->projection.y_per_radian - dip * fmax(0, 1 - 3 * flattening);
}

/* The share of a disc that is over a straight edge, given its centre's height above that in its radii. */
static double share_over_edge(double clearance) {
    const double cut = es_clamp(clearance, -1, 1);
    return 0.5 + (asin(cut) + cut * sqrt(1 - cut * cut)) / ES_PI;
}

static double share_past_horizon(const es_scene *scene, es_vec3 seen, double radius) {
    if (!scene->pose.horizon) return 1;
    const es_horizontal toward = es_horizontal_of(&scene->pose.observer, seen);
    const double over = toward.altitude - es_own_horizon_altitude(scene->pose.horizon, toward.azimuth);
    return share_over_edge(over / fmax(radius, 1e-7));
}

/* The share of a disc that the home's relief leaves in sight, taking its skyline as straight. */
static double share_past_relief(const es_scene *scene, es_vec3 seen, double radius) {
    const es_scene_body *home = scene->home;
    const double size = fmax(radius, 1e-4);
    /* A Sun that has long set needs no march over the ground. */
    if (altitude_of(scene, seen) + size < es_scene_lowest_sky(scene)) return 0;
    const double over = es_ground_clearance(scene->patches, &scene->terrain, home->eye_m,
                                            es_apply(home->icrf_to_body, seen), size);
    return share_over_edge(over / size);
}

/* The share of a disc that a nearer body's ellipsoid leaves in sight. */
static double share_past(const es_scene *scene, const es_scene_body *front, es_vec3 direction,
                         double radius) {
    if (front == scene->home && scene->patches) return share_past_relief(scene, direction, radius);
    const double lift_m = front == scene->home ? es_scene_ground_height_m(scene) : 0;
    const es_vec3 radii = es_add(front->body->radii_m, (es_vec3){lift_m, lift_m, lift_m});
    const es_vec3 to_centre = es_div(es_scale(front->eye_m, -1), radii);
    const es_vec3 ray = es_div(es_apply(front->icrf_to_body, direction), radii);
    const double front_radius = asin(fmin(1, 1 / es_length(to_centre)));
    return 1 - es_star_covered(fmax(radius, 1e-7), front_radius, es_angle(ray, to_centre));
}

bool es_scene_clear_of_home(const es_scene *scene, es_vec3 seen, double radius) {
    return !scene->home || share_past(scene, scene->home, seen, radius) >= 1;
}

es_rgb es_scene_share_at_lens(const es_scene *scene, es_vec3 seen, double radius, double distance_m) {
    double share = es_skybox_is_shown(&scene->environment->skybox) ? 0 : 1;
    for (int other = 0; other < scene->body_count && share > 0; other++) {
        const es_scene_body *front = &scene->bodies[other];
        if (!front->resolved || front->sight.distance_m >= distance_m) continue;
        share *= share_past(scene, front, front == scene->home ? seen : es_scene_unbend(scene, seen), radius);
    }
    share = fmin(share, share_past_horizon(scene, seen, radius));
    if (!scene->in_air || share == 0) return es_grey(share);
    /* A setting disc's light comes from the part that is still up. */
    const double altitude = altitude_of(scene, seen) + (1 - share) * radius;
    return es_rgb_scale(es_air_transmittance(&scene->air, scene->eye.height_m, sin(altitude)),
                        share * es_scene_past_clouds(scene, seen));
}

es_rgb es_scene_light_at_lens(const es_scene *scene, int body) {
    const es_scene_body *source = &scene->bodies[body];
    if (source == scene->home) return source->lux;
    const double radius = asin(fmin(1, source->body->radii_m.x / source->sight.distance_m));
    const es_vec3 seen = es_scene_bend(scene, source->sight.apparent);
    return es_rgb_mul(source->lux, es_scene_share_at_lens(scene, seen, radius, source->sight.distance_m));
}
