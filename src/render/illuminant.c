#include "render/illuminant.h"

#include "render/passes/air/pass.h"

/* The largest disc near the middle of the frame, if it is large enough to be the subject. */
static const es_scene_body *disc_in_view(const es_scene *scene) {
    const es_cone frame = es_projection_cone(&scene->projection, 0);
    const es_scene_body *largest = NULL;
    for (const es_scene_body *seen = scene->bodies; seen < scene->bodies + scene->body_count; seen++) {
        const double off_axis =
            es_angle(es_apply(scene->pose.icrf_to_camera, seen->sight.apparent), frame.axis);
        if (seen != scene->home && seen != scene->eclipser && seen->angular_radius > 0.1 * frame.half_angle &&
            off_axis < frame.half_angle && (!largest || seen->angular_radius > largest->angular_radius))
            largest = seen;
    }
    return largest;
}

/* A camera cannot tell a weak tint, such as the Moon's, from a cast of the light. It leaves a strong one. */
static es_rgb weak_tint(const es_body *body) {
    if (body->kind == ES_STAR || body->surface == ES_SURFACE_TEMPERATE || !(body->tint.b > 0))
        return es_grey(1);
    return es_rgb_mix(es_grey(1), body->tint,
                      es_smoothstep(0.9, 0.6, fabs(log2(body->tint.r / body->tint.b))));
}

/* What lights the ground, with a low star that the camera faces, and the blue of the air that it looks down
 * through. */
static es_rgb daylight(const es_scene *scene, void *const *memory) {
    const es_rgb haze = {0.74, 1, 1.5};
    const es_vec3 ahead = es_scale(scene->pose.icrf_to_camera.row[2], -1), star = scene->star->sight.apparent;
    const es_rgb beam = es_rgb_mul(scene->home->star.lux,
                                   es_air_transmittance(&scene->air, 0, es_dot(star, es_scene_up(scene))));
    const double faced =
        fmax(es_dot(ahead, star), 0) * es_smoothstep(-0.02, 0, es_dot(star, es_scene_up(scene)));
    const double field = es_projection_cone(&scene->projection, 0).half_angle;
    const double filled = scene->eye.height_m > 3e3 &&
                          es_dot(ahead, es_scene_up(scene)) < sin(es_scene_lowest_sky(scene) - field);
    return es_rgb_mul(es_rgb_add(es_air_level_lux(memory, scene), es_rgb_scale(beam, 0.4 * faced)),
                      es_rgb_mix(es_grey(1), haze, filled * es_smoothstep(3e3, 30e3, scene->eye.height_m)));
}

es_rgb es_illuminant_of(const es_scene *scene, void *const *memory) {
    const es_scene_body *disc = disc_in_view(scene),
                        *subject = disc && (scene->in_air || !scene->home) ? disc : scene->anchor;
    const es_rgb starlight = scene->star->body->tint;
    if (!scene->in_air) return es_rgb_mul(starlight, weak_tint(subject->body));
    if (disc) {
        const double zenith_cos = es_dot(es_scene_bend(scene, disc->sight.apparent), es_scene_up(scene));
        return es_rgb_mul(es_rgb_mul(starlight, weak_tint(disc->body)),
                          es_air_transmittance(&scene->air, scene->eye.height_m, zenith_cos));
    }
    /* Dust and haze colour other worlds' light for good, and their pictures are known by it. */
    return subject->body->surface == ES_SURFACE_TEMPERATE ? daylight(scene, memory) : starlight;
}
