#include "scene/scene.h"

#include <stddef.h>

#include "atmosphere/eclipse.h"
#include "scene/lighting.h"
#include "scene/scene_air.h"

static const double HOME_RADII = 1.5;

/* How far the body's air, relief and rings can reach from its centre. */
static double outer_radius_m(const es_body *body, const es_environment *environment) {
    es_air air;
    const double globe_m =
        es_largest_radius(body) + (body->air && es_air_of(body, environment, &air) ? air.top_m : 0);
    return body->rings ? fmax(globe_m, body->ring_outer_m) : globe_m;
}

static double angular_radius(double radius_m, double distance_m) {
    return distance_m > radius_m ? asin(radius_m / distance_m) : ES_PI;
}

static void place_body(es_scene *scene, int index, es_sight sight) {
    const es_observer *observer = &scene->pose.observer;
    es_scene_body *seen = &scene->bodies[index];
    *seen = (es_scene_body){.body = es_system_body(observer->system, index), .sight = sight};
    if (index == observer->anchor) { /* the eye moves with it, so aberration must not shift the ground */
        seen->sight.apparent = es_scale(es_unit(observer->offset_m), -1);
        seen->sight.distance_m = es_length(observer->offset_m);
        if (seen->sight.distance_m <= HOME_RADII * es_largest_radius(seen->body) &&
            seen->body->kind != ES_STAR)
            scene->home = seen;
    }
    seen->angular_radius =
        angular_radius(outer_radius_m(seen->body, scene->environment), seen->sight.distance_m);
    seen->diameter_px = 2 * seen->angular_radius * scene->projection.y_per_radian;
    seen->resolved = seen->diameter_px >= ES_POINT_DIAMETER_PX;
}

static void turn_body(es_scene *scene, int index) {
    es_scene_body *seen = &scene->bodies[index];
    const es_observer *observer = &scene->pose.observer;
    seen->icrf_to_body = es_body_orientation(observer->system, index,
                                             seen == scene->home ? observer->at : seen->sight.emitted);
    seen->camera_to_body = es_compose(seen->icrf_to_body, es_transpose(scene->pose.icrf_to_camera));
    seen->eye_m = es_apply(seen->icrf_to_body, es_scale(seen->sight.apparent, -seen->sight.distance_m));
}

static void sort_far_to_near(es_scene *scene) {
    for (int index = 0; index < scene->body_count; index++) {
        const double distance_m = scene->bodies[index].sight.distance_m;
        int slot = index;
        for (; slot > 0 && scene->bodies[scene->far_to_near[slot - 1]].sight.distance_m < distance_m; slot--)
            scene->far_to_near[slot] = scene->far_to_near[slot - 1];
        scene->far_to_near[slot] = index;
    }
}

/* The one that covers most of the star, or else the corona. */
static void find_eclipser(es_scene *scene) {
    const es_scene_body *star = &scene->bodies[0];
    double nearest = 3 * star->angular_radius;
    scene->eclipser = NULL;
    scene->star_seen = 1;
    for (const es_scene_body *front = star + 1; front < scene->bodies + scene->body_count; front++) {
        if (front == scene->home || front->body->air || front->body->rings || front->angular_radius > 0.1 ||
            front->angular_radius < 0.1 * star->angular_radius ||
            front->sight.distance_m > star->sight.distance_m)
            continue;
        const double apart = es_angle(front->sight.apparent, star->sight.apparent);
        if (apart - front->angular_radius > nearest) continue;
        nearest = apart - front->angular_radius;
        scene->eclipser = front;
        scene->star_seen = 1 - es_star_covered(star->angular_radius, front->angular_radius, apart);
    }
    int *rank = scene->far_to_near;
    while (*rank != 0) rank++;
    while (scene->eclipser && (rank == scene->far_to_near || &scene->bodies[rank[-1]] != scene->eclipser)) {
        rank[0] = rank[1];
        *++rank = 0;
    }
}

static void leave_out(es_scene_body *body) {
    body->resolved = false;
    body->lux = es_grey(0);
}

static void begin(es_scene *scene, const es_pose *pose, const es_projection *projection,
                  const es_environment *environment, es_quality quality) {
    scene->pose = *pose;
    scene->projection = *projection;
    scene->environment = environment;
    scene->quality = quality;
    scene->still = false;
    scene->resolution = 1;
    scene->patches = NULL;
    scene->home = NULL;
    scene->cloud_field = NULL;
    scene->cloud_blur_px = 0;
    scene->body_count = pose->observer.system->body_count;
}

/* Once every body has been placed. */
static void finish(es_scene *scene) {
    const int anchor = scene->pose.observer.anchor;
    const es_environment *environment = scene->environment;
    for (int index = 0; index < scene->body_count; index++) {
        scene->bodies[index].lux = es_scene_body_lux(scene, index);
        if (!scene->bodies[index].resolved && index != anchor) continue;
        turn_body(scene, index);
        es_scene_light_body(scene, index);
    }
    sort_far_to_near(scene);
    find_eclipser(scene);
    const int moon = scene->home ? scene->home->shine_body : 0;
    if (!environment->sun.disc) leave_out(&scene->bodies[0]);
    if (!environment->moon.disc && moon) leave_out(&scene->bodies[moon]);
    scene->eye = es_place_at(scene->bodies[anchor].body, scene->bodies[anchor].eye_m);
    scene->in_air = scene->home && es_scene_air(scene, scene->home->body, &scene->air);
}

void es_scene_build(es_scene *scene, const es_pose *pose, const es_projection *projection,
                    const es_environment *environment, es_quality quality) {
    begin(scene, pose, projection, environment, quality);
    for (int index = 0; index < scene->body_count; index++)
        place_body(scene, index, es_see(&pose->observer, index));
    finish(scene);
}

void es_scene_build_live(es_scene *scene, const es_pose *pose, const es_projection *projection,
                         const es_environment *environment, es_quality quality, es_sight_memory *memory) {
    begin(scene, pose, projection, environment, quality);
    es_sight_memory_turn_to(memory, pose->observer.system);
    for (int index = 0; index < scene->body_count; index++)
        place_body(scene, index, es_sight_recall(memory, &pose->observer, index, projection->y_per_radian));
    finish(scene);
}

void es_scene_reframe(es_scene *scene, const es_scene *whole, const es_projection *projection) {
    begin(scene, &whole->pose, projection, whole->environment, whole->quality);
    for (int index = 0; index < scene->body_count; index++)
        place_body(scene, index, whole->bodies[index].sight);
    finish(scene);
}
