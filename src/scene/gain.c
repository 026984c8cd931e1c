#include "scene/gain.h"

static const double MOST_PHASE_LIFT = 10, MOST_EXTINCTION_LIFT = 6;

/* A rough body's crescent is far dimmer than its full disc, area for area. Close up it has ground to show instead. */
static double phase_lift(const es_scene_body *body) {
    const double phase = fmin(body->sight.phase_angle, 160 * ES_DEGREE), lit_share = (1 + cos(phase)) / 2;
    const double dimming = 0.6 * lit_share / es_body_phase_law(body->body, phase);
    return pow(es_clamp(dimming, 1, MOST_PHASE_LIFT), es_smoothstep(0.7, 0.3, body->angular_radius));
}

static double extinction_lift(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (!scene->in_air) return 1;
    const double zenith_cos = es_dot(es_scene_bend(scene, body->sight.apparent), es_scene_up(scene));
    const double through = es_luminance(es_air_transmittance(&scene->air, scene->eye.height_m, fmax(zenith_cos, 0)));
    return pow(fmin(1 / through, MOST_EXTINCTION_LIFT), 0.7 * exposure->air_share);
}

static double disc_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    const double lift = phase_lift(body) * extinction_lift(scene, body, exposure);
    return es_exposure_body_gain(exposure, body->body->geometric_albedo, es_luminance(body->star.lux) / lift);
}

double es_body_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (body == scene->home) return exposure->ground_gain;
    const double as_point = es_exposure_point_gain(exposure, es_luminance(body->lux));
    if (!exposure->composite || !body->resolved || body->body->kind == ES_STAR) return as_point;
    const double as_disc = disc_gain(scene, body, exposure);
    /* A bright body outshines the stars until it is large enough to show its face. */
    const double face_px = exposure->face_px * (1 + 1.5 * exposure->air_share);
    const double disc = as_point > as_disc ? es_smoothstep(log(face_px / 12), log(face_px), log(body->diameter_px))
                                           : es_smoothstep(0, log(16), log(body->diameter_px));
    return pow(as_point, 1 - disc) * pow(as_disc, disc);
}

double es_shine_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (!exposure->composite) return 1;
    const bool home = body == scene->home;
    const double gain = es_exposure_shine_gain(exposure, es_luminance(body->shine.lux), es_luminance(body->star.lux), home);
    if (home) return gain;
    const double dazzle = es_body_gain(scene, body, exposure) / disc_gain(scene, body, exposure);
    return fmax(1, gain / phase_lift(body) / fmax(dazzle, 1));
}
