#include "scene/scene_air.h"

#include <stddef.h>

bool es_scene_air(const es_scene *scene, const es_body *body, es_air *air) {
    const es_observer *observer = &scene->pose.observer;
    if (!scene->environment->air.enabled) return false;
    if (body != es_system_body(observer->system, observer->anchor))
        return es_air_around(body, NULL, INFINITY, 0, air);
    const double ground_m = scene->pose.on_ground ? scene->pose.ground.height_m : 0;
    return es_air_around(body, scene->environment, scene->eye.height_m, ground_m, air);
}
