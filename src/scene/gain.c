#include "scene/gain.h"

#include "scene/lighting.h"

static const double MOST_PHASE_LIFT = 40, MOST_EXTINCTION_LIFT = 6, MOST_ECLIPSE_LIFT = 1e5;

/* A temperate world is dark seas and white clouds, and the calibration was made for it. */
double es_exposed_albedo(const es_body *body) {
    return body->surface == ES_SURFACE_TEMPERATE ? ES_CALIBRATED_ALBEDO : body->geometric_albedo;
}

/* A rough body's crescent is far dimmer than its full disc, area for area. Close up it has ground to show
 * instead. */
static double phase_lift(const es_scene_body *body) {
    if (body->body->surface == ES_SURFACE_TEMPERATE) return 1;
    if (body->body->air) return 1; /* air scatters forward */
    const double phase = fmin(body->sight.phase_angle, 160 * ES_DEGREE), lit_share = (1 + cos(phase)) / 2;
    const double dimming = pow(0.8 * lit_share / es_body_phase_law(body->body, phase), 1.15);
    return pow(es_clamp(dimming, 1, MOST_PHASE_LIFT), es_smoothstep(0.7, 0.3, body->angular_radius));
}

static double extinction_lift(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (!scene->in_air) return 1;
    const double zenith_cos = es_dot(es_scene_bend(scene, body->sight.apparent), es_scene_up(scene));
    const double through =
        es_luminance(es_air_transmittance(&scene->air, scene->eye.height_m, fmax(zenith_cos, 0)));
    return pow(fmin(1 / through, MOST_EXTINCTION_LIFT), 0.7 * exposure->air_share);
}

/* Follows the light on the limb that is farthest out of a shadow. It falls a little short, so an eclipse
 * looks dim. */
static double eclipse_lift(const es_scene *scene, const es_scene_body *body) {
    const double radius_m = es_largest_radius(body->body);
    double share = 1;
    for (const es_occluder *shade = body->occluders; shade < body->occluders + body->occluder_count;
         shade++) {
        if (shade->radius_m < radius_m) continue;
        const es_umbra umbra = es_scene_umbra(scene, shade, &body->star);
        const double across_m = es_length(es_cross(shade->centre_m, body->star.direction));
        share *= es_luminance(es_umbra_share(&umbra, across_m + 0.95 * radius_m));
    }
    return es_clamp(pow(share, -0.93), 1, MOST_ECLIPSE_LIFT);
}

static double disc_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    const double lift = phase_lift(body) * eclipse_lift(scene, body) * extinction_lift(scene, body, exposure);
    return es_exposure_body_gain(exposure, es_exposed_albedo(body->body),
                                 es_luminance(body->star.lux) / lift);
}

/* A bright body outshines the stars until it is large enough to show its face, and a moon at night dazzles.
 */
static double between_point_and_disc(const es_scene *scene, const es_scene_body *body,
                                     const es_exposure *exposure, double as_point) {
    const double dazzle = es_smoothstep(log(3e-4), log(1e-2), log(es_luminance(body->lux))) *
                          exposure->air_share * (1 - exposure->daylight);
    const double face_px = exposure->face_px * (1 + 1.5 * dazzle), size = log(body->diameter_px);
    const double as_disc = disc_gain(scene, body, exposure);
    as_point *= 1 + 30 * dazzle * body->diameter_px / exposure->face_px;
    const double disc = fmax(as_point > as_disc ? es_smoothstep(log(face_px / 12), log(face_px), size)
                                                : es_smoothstep(0, log(16), size),
                             exposure->daylight * es_smoothstep(0, log(3), size));
    return pow(as_point, 1 - disc) * pow(as_disc, disc);
}

double es_body_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (body == scene->home)
        return exposure->ground_gain *
               (exposure->composite ? pow(eclipse_lift(scene, body), 1 - exposure->air_share) : 1);
    const double as_point = es_exposure_point_gain(exposure, es_luminance(body->lux));
    if (!exposure->composite || !body->resolved || body->body->kind == ES_STAR) return as_point;
    return between_point_and_disc(scene, body, exposure, as_point);
}

double es_shine_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure) {
    if (!exposure->composite) return 1;
    const bool home = body == scene->home;
    const double gain =
        es_exposure_shine_gain(exposure, es_luminance(body->shine.lux),
                               es_luminance(body->star.lux) / eclipse_lift(scene, body), home);
    if (home) return gain;
    /* An eye loses the night side as the day side grows. */
    const double dark_share = (1 - cos(body->sight.phase_angle)) / 2;
    const double dazzle = es_body_gain(scene, body, exposure) / disc_gain(scene, body, exposure);
    return fmax(1, gain * es_square(dark_share) / phase_lift(body) / fmax(dazzle, 1));
}
