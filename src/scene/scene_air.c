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

double es_scene_towns(const es_scene *scene, es_town_eye *eye) {
    const es_observer *observer = &scene->pose.observer;
    const double ground_m = scene->pose.on_ground ? scene->pose.ground.height_m : 0;
    *eye = (es_town_eye){scene->eye.latitude, scene->eye.longitude, scene->eye.height_m, ground_m};
    if (!scene->in_air) return 0;
    return es_skyglow_share(scene->environment,
                            es_is_earth(es_system_object(observer->system, observer->anchor)), observer->at,
                            eye->height_m - ground_m) *
           es_lights_switched_on(es_dot(es_scene_up(scene), scene->star->sight.apparent));
}
