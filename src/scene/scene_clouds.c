#include "scene/scene_clouds.h"

es_cloud_quality es_scene_cloud_quality(const es_scene *scene) {
    const es_cloud_quality asked = scene->environment->clouds.quality;
    return asked == ES_CLOUDS_AS_FRAME ? (es_cloud_quality)(ES_CLOUDS_LOW + (int)scene->quality) : asked;
}

bool es_scene_clouds(const es_scene *scene, es_cloud_layer *layer) {
    const es_cloud_settings *clouds = &scene->environment->clouds;
    if (!scene->in_air || clouds->coverage <= 0 || clouds->quality == ES_CLOUDS_OFF) return false;
    if (es_skybox_is_shown(&scene->environment->skybox)) return false;
    const es_scene_body *home = scene->home;
    *layer = es_cloud_layer_at(clouds, scene->air.medium.radius_m,
                               es_unit(es_div(home->eye_m, home->body->radii_m)), scene->eye.height_m,
                               scene->pose.on_ground ? scene->pose.ground.height_m : 0,
                               es_days_since_j2000(scene->pose.observer.at) * ES_DAY_S);
    return layer->presence > 0;
}

bool es_scene_sheets(const es_scene *scene, es_cloud_sheets *sheets) {
    const es_cloud_settings *clouds = &scene->environment->clouds;
    if (!scene->in_air || clouds->middle + clouds->cirrus <= 0 || clouds->quality == ES_CLOUDS_OFF)
        return false;
    if (es_skybox_is_shown(&scene->environment->skybox)) return false;
    const es_scene_body *home = scene->home;
    *sheets = es_cloud_sheets_at(clouds, scene->air.medium.radius_m,
                                 es_unit(es_div(home->eye_m, home->body->radii_m)), scene->eye.height_m,
                                 scene->pose.on_ground ? scene->pose.ground.height_m : 0,
                                 es_days_since_j2000(scene->pose.observer.at) * ES_DAY_S);
    return sheets->presence > 0;
}

static double past_sheets(const es_scene *scene, es_vec3 seen) {
    es_cloud_sheets sheets;
    if (!es_scene_sheets(scene, &sheets) || scene->eye.height_m > sheets.middle_m) return 1;
    return es_cloud_sheet_shares(&scene->environment->clouds, es_dot(seen, es_scene_up(scene))).open;
}

double es_scene_cloud_speed_px(const es_scene *scene) {
    es_cloud_layer layer;
    es_cloud_sheets sheets;
    if (!es_scene_clouds(scene, &layer))
        return es_scene_sheets(scene, &sheets)
                   ? scene->environment->clouds.wind_m_s / 2000 * scene->projection.y_per_radian
                   : 0;
    const double nearest_m = fmax(fmax(layer.bottom_m, -layer.top_m), 5 * layer.voxel_m.x);
    return scene->environment->clouds.wind_m_s / nearest_m * scene->projection.y_per_radian;
}

double es_scene_past_clouds(const es_scene *scene, es_vec3 seen) {
    es_cloud_layer layer;
    if (!scene->cloud_field || !es_scene_clouds(scene, &layer)) return past_sheets(scene, seen);
    const es_vec3 ray = es_div(es_apply(scene->home->icrf_to_body, seen), scene->home->body->radii_m);
    return past_sheets(scene, seen) * es_cloud_transmittance(scene->cloud_field, &layer, es_unit(ray));
}
