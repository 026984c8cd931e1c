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
           (1 - scene->environment->townlight_blocked) *
           es_lights_switched_on(es_dot(es_scene_up(scene), scene->star->sight.apparent));
}

static bool is_over_earth(const es_scene *scene) {
    const es_observer *observer = &scene->pose.observer;
    return scene->in_air && es_is_earth(es_system_object(observer->system, observer->anchor));
}

bool es_scene_aurora(const es_scene *scene, es_aurora *aurora) {
    const double usual_kp = 3, kp = scene->environment->aurora_kp, height_m = scene->eye.height_m;
    if (!is_over_earth(scene) || isnan(kp)) return false;
    const es_scene_body *home = scene->home;
    *aurora = es_aurora_of(kp == ES_AURORA_AUTO ? usual_kp : kp, es_unit(home->eye_m), home->star.direction);
    if (kp == ES_AURORA_AUTO)
        aurora->cd_m2 *= es_smoothstep(ES_AURORA_FOOT_M, 2 * ES_AURORA_FOOT_M, height_m);
    aurora->cd_m2 *= es_smoothstep(3e6, 2e6, height_m);
    return aurora->cd_m2 > 0 && es_aurora_in_sight(aurora, height_m);
}

double es_scene_towns_from_orbit(const es_scene *scene) {
    if (!is_over_earth(scene)) return 0;
    const double above_m = scene->eye.height_m - (scene->pose.on_ground ? scene->pose.ground.height_m : 0);
    return es_skyglow_share(scene->environment, true, scene->pose.observer.at, 0) *
           es_smoothstep(20e3, 60e3, above_m) * es_smoothstep(1200e3, 800e3, above_m);
}
