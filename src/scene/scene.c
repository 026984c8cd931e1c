#include "scene/scene.h"

#include <stddef.h>
#include <stdlib.h>

#include "atmosphere/eclipse.h"
#include "scene/lighting.h"
#include "scene/roster.h"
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

static void place_body(es_scene *scene, int slot, int index, es_sight sight) {
    const es_observer *observer = &scene->pose.observer;
    es_scene_body *seen = &scene->bodies[slot];
    *seen = (es_scene_body){.index = index, .body = es_system_body(observer->system, index), .sight = sight};
    if (index == observer->anchor) { /* the eye moves with it, so aberration must not shift the ground */
        scene->anchor = seen;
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

static void turn_body(const es_scene *scene, es_scene_body *seen) {
    const es_observer *observer = &scene->pose.observer;
    seen->icrf_to_body = es_body_orientation(observer->system, seen->index,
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
    const es_scene_body *star = scene->star;
    double nearest = 3 * star->angular_radius;
    scene->eclipser = NULL;
    scene->star_seen = 1;
    for (const es_scene_body *front = scene->bodies; front < scene->bodies + scene->body_count; front++) {
        if (front == star || front == scene->home || front->body->air || front->body->rings ||
            front->angular_radius > 0.1 || front->angular_radius < 0.1 * star->angular_radius ||
            front->sight.distance_m > star->sight.distance_m)
            continue;
        const double apart = es_angle(front->sight.apparent, star->sight.apparent);
        if (apart - front->angular_radius > nearest) continue;
        nearest = apart - front->angular_radius;
        scene->eclipser = front;
        scene->star_seen = 1 - es_star_covered(star->angular_radius, front->angular_radius, apart);
    }
    int *rank = scene->far_to_near;
    while (*rank != star->index) rank++;
    while (scene->eclipser && (rank == scene->far_to_near || &scene->bodies[rank[-1]] != scene->eclipser)) {
        rank[0] = rank[1];
        *++rank = star->index;
    }
}

static void leave_out(es_scene_body *body) {
    body->resolved = false;
    body->lux = es_grey(0);
}

/* The orbit arm can reach into another body, from where its surface would hide the subject. */
static bool holds_the_eye(const es_scene *scene, const es_scene_body *seen) {
    if (seen == scene->anchor && seen->body->kind == ES_SATELLITE)
        return seen->resolved; /* it is being ridden */
    return seen != scene->anchor && seen->resolved &&
           seen->sight.distance_m < es_largest_radius(seen->body) &&
           es_place_at(seen->body, seen->eye_m).height_m < 0;
}

static es_status make_room(es_scene *scene, int count, es_error *error) {
    if (count > scene->body_capacity) {
        es_scene_body *bodies = realloc(scene->bodies, (size_t)count * sizeof *bodies);
        if (bodies) scene->bodies = bodies;
        int *ranks = realloc(scene->far_to_near, (size_t)count * sizeof *ranks);
        if (ranks) scene->far_to_near = ranks;
        if (!bodies || !ranks) return es_out_of_memory(error);
        scene->body_capacity = count;
    }
    scene->body_count = count;
    return ES_OK;
}

static void begin(es_scene *scene, const es_pose *pose, const es_projection *projection,
                  const es_environment *environment, es_quality quality) {
    scene->pose = *pose;
    scene->projection = *projection;
    scene->environment = environment;
    scene->quality = quality;
    scene->still = false;
    scene->resolution = 1;
    scene->faintest_vmag = NAN;
    scene->patches = NULL;
    scene->home = NULL;
    scene->cloud_field = NULL;
    scene->cloud_blur_px = 0;
}

/* Once every body has been placed. */
static void finish(es_scene *scene) {
    const es_environment *environment = scene->environment;
    scene->star = &scene->bodies[scene->anchor->sight.star];
    for (int slot = 0; slot < scene->body_count; slot++) {
        es_scene_body *seen = &scene->bodies[slot];
        seen->lux = es_scene_body_lux(scene, slot);
        if (!seen->resolved && seen != scene->anchor) continue;
        turn_body(scene, seen);
        es_scene_light_body(scene, slot);
    }
    sort_far_to_near(scene);
    find_eclipser(scene);
    for (es_scene_body *seen = scene->bodies; seen < scene->bodies + scene->body_count; seen++)
        if (holds_the_eye(scene, seen)) leave_out(seen);
    const int moon = scene->home ? scene->home->neighbour_body : 0;
    const es_system *system = scene->pose.observer.system;
    for (int light = 0; !environment->sun.disc && light < system->light_count; light++)
        leave_out(&scene->bodies[system->lights[light]]);
    if (!environment->moon.disc && moon) leave_out(&scene->bodies[moon]);
    scene->eye = es_place_at(scene->anchor->body, scene->anchor->eye_m);
    scene->in_air = scene->home && es_scene_air(scene, scene->home->body, &scene->air);
}

es_status es_scene_build_live(es_scene *scene, const es_pose *pose, const es_projection *projection,
                              const es_environment *environment, es_quality quality, es_sight_memory *memory,
                              es_error *error) {
    const es_observer *eye = &pose->observer;
    const int always = eye->system->body_count;
    es_roster roster;
    ES_TRY(es_roster_of(pose, projection, ES_POINT_DIAMETER_PX, &roster, error));
    ES_TRY(make_room(scene, always + roster.count, error));
    begin(scene, pose, projection, environment, quality);
    if (memory) es_sight_memory_turn_to(memory, eye->system);
    for (int slot = 0; slot < scene->body_count; slot++) {
        const int index = slot < always ? slot : roster.bodies[slot - always];
        es_sight sight;
        bool is_rough = false;
        if (slot < always) ES_TRY(es_roster_rough_sight(&roster, pose, index, &sight, &is_rough, error));
        if (!is_rough)
            sight =
                memory ? es_sight_recall(memory, eye, index, projection->y_per_radian) : es_see(eye, index);
        place_body(scene, slot, index, sight);
    }
    scene->pending = roster.pending;
    finish(scene);
    return ES_OK;
}

es_status es_scene_build(es_scene *scene, const es_pose *pose, const es_projection *projection,
                         const es_environment *environment, es_quality quality, es_error *error) {
    return es_scene_build_live(scene, pose, projection, environment, quality, NULL, error);
}

es_status es_scene_reframe(es_scene *scene, const es_scene *whole, const es_projection *projection,
                           es_error *error) {
    ES_TRY(make_room(scene, whole->body_count, error));
    begin(scene, &whole->pose, projection, whole->environment, whole->quality);
    for (int slot = 0; slot < scene->body_count; slot++)
        place_body(scene, slot, whole->bodies[slot].index, whole->bodies[slot].sight);
    scene->pending = whole->pending;
    finish(scene);
    return ES_OK;
}

void es_scene_release(es_scene *scene) {
    free(scene->bodies);
    free(scene->far_to_near);
    *scene = (es_scene){0};
}

static int compare_index(const void *index, const void *body) {
    return *(const int *)index - ((const es_scene_body *)body)->index;
}

int es_scene_slot(const es_scene *scene, int index) {
    if (index < scene->pose.observer.system->body_count) return index;
    const es_scene_body *found =
        bsearch(&index, scene->bodies, (size_t)scene->body_count, sizeof *scene->bodies, compare_index);
    return found ? (int)(found - scene->bodies) : -1;
}
