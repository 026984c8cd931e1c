#include "render/subject.h"

#include "scene/gain.h"

static double air_scale_heights(const es_scene *scene) {
    if (es_skybox_is_shown(&scene->environment->skybox)) return 0;
    return scene->in_air ? scene->eye.height_m / scene->air.medium.scale_m[ES_GAS] : INFINITY;
}

static double star_transmittance(const es_scene *scene) {
    if (!scene->in_air) return 1;
    const double zenith_cos = es_dot(es_scene_bend(scene, scene->star->sight.apparent), es_scene_up(scene));
    return es_luminance(es_air_transmittance(&scene->air, scene->eye.height_m, zenith_cos));
}

static double disc_share(const es_scene *scene) {
    const es_projection *projection = &scene->projection;
    const es_cone frame = es_projection_cone(projection, 0);
    double area_px = 0;
    for (int body = 0; body < scene->body_count; body++) {
        const es_scene_body *seen = &scene->bodies[body];
        const double radius_px = seen->angular_radius * projection->y_per_radian;
        if (seen->body->kind == ES_STAR || seen == scene->home || radius_px < 1) continue;
        const double off_axis =
            es_angle(es_apply(scene->pose.icrf_to_camera, seen->sight.apparent), frame.axis);
        const double inside =
            1 - es_smoothstep(0.5, 1.5, (off_axis - seen->angular_radius) / frame.half_angle);
        area_px += inside * ES_PI * radius_px * radius_px;
    }
    return fmin(1, area_px / projection->width / projection->height);
}

es_subject es_subject_of(const es_scene *scene) {
    const es_scene_body *star = scene->star, *subject = scene->anchor;
    const bool is_lit = subject != star;
    return (es_subject){.starlight_lux =
                            is_lit ? es_luminance(subject->star.lux) : es_lux_of_vmag(ES_SUN_VMAG),
                        .reflectance = is_lit ? es_exposed_reflectance(subject->body) : NAN,
                        .air_scale_heights = air_scale_heights(scene),
                        .disc_share = disc_share(scene),
                        .star_lux = es_lux_of_vmag(star->sight.vmag),
                        .star_transmittance = star_transmittance(scene),
                        .star_radius_px = star->angular_radius * scene->projection.y_per_radian,
                        .pixels_per_radian = scene->projection.y_per_radian,
                        .height = scene->projection.height};
}
