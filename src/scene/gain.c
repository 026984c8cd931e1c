#include "scene/gain.h"

#include "scene/lighting.h"
#include "scene/reflectance.h"

/* Past this a phase law says little about the ground that is lit. */
static const double THINNEST_PHASE = 160 * ES_DEGREE;
/* The limb is measured at this share of the radius. */
static const double LIMB_SHARE = 0.95;

double es_exposed_reflectance(const es_body *body) {
    /* A matte disc's mean is two thirds of its middle. */
    const double mean = es_mix(2.0 / 3, 1, es_reflectance_at(body, 0).share);
    return body->surface == ES_SURFACE_TEMPERATE ? NAN : body->geometric_albedo / mean;
}

static double transmittance(const es_scene *scene, const es_scene_body *body) {
    if (!scene->in_air || body == scene->home) return 1;
    const double zenith_cos = es_dot(es_scene_bend(scene, body->sight.apparent), es_scene_up(scene));
    return es_luminance(es_air_transmittance(&scene->air, scene->eye.height_m, fmax(zenith_cos, 0)));
}

/* On the limb that is farthest out of the shadows of larger bodies. */
static double eclipse_share(const es_scene *scene, const es_scene_body *body) {
    const double radius_m = es_largest_radius(body->body);
    double share = 1;
    for (const es_occluder *shade = body->occluders; shade < body->occluders + body->occluder_count;
         shade++) {
        if (shade->radius_m < radius_m) continue;
        const es_umbra umbra = es_scene_umbra(scene, shade, &body->star);
        const double across_m = es_length(es_cross(shade->centre_m, body->star.direction));
        share *= es_luminance(es_umbra_share(&umbra, across_m + LIMB_SHARE * radius_m));
    }
    return share;
}

static es_body_levels levels_of(const es_scene *scene, const es_scene_body *body) {
    const double phase = fmin(body->sight.phase_angle, THINNEST_PHASE), lit_share = (1 + cos(phase)) / 2;
    return (es_body_levels){.home = body == scene->home,
                            .has_air = body->body->air || body->body->surface == ES_SURFACE_TEMPERATE,
                            .reflectance = es_exposed_reflectance(body->body),
                            .lux = es_luminance(body->lux),
                            .starlight_lux = es_luminance(body->star.lux),
                            .neighbour_lux = es_luminance(body->neighbour.lux),
                            .eclipse_share = eclipse_share(scene, body),
                            .transmittance = transmittance(scene, body),
                            .phase_angle = body->sight.phase_angle,
                            .crescent_level = es_body_phase_law(body->body, phase) / lit_share,
                            .angular_radius = body->angular_radius,
                            .diameter_px = body->diameter_px};
}

double es_body_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (body != scene->home && (!body->resolved || body->body->kind == ES_STAR))
        return es_look_point_gain(exposure, es_luminance(body->lux));
    const es_body_levels levels = levels_of(scene, body);
    return es_look_body_gain(exposure, &levels);
}

double es_neighbour_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    const es_body_levels levels = levels_of(scene, body);
    return es_look_neighbour_gain(exposure, &levels);
}
