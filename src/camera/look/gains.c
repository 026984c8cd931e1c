/* What an exposure gives light of each class at each level. look.glsl does the same for each pixel. */
#include "camera/look/gains.h"

#include "base/units.h"

/* No nebula is brighter, so an exposure that loses points of this luminance shows none. */
static const double BRIGHTEST_DIFFUSE_CD_M2 = 0.1;

double es_look_faint_scale(const es_exposure *exposure, es_light_class light) {
    const es_look *look = exposure->look;
    if (look && light == ES_LIGHT_POINT) return look->point.toe_gain * exposure->point_scale;
    if (look && light == ES_LIGHT_DIFFUSE && exposure->daylight < 1) return es_full_diffuse_scale(look);
    return exposure->scale;
}

/* Points. */

double es_look_point_gain(const es_exposure *exposure, double lux) {
    const es_look *look = exposure->look;
    if (!look) return !exposure->surroundings_only;
    /* Light grows as the fourth root past the knee, so the order of brightness is kept. */
    const double knees = lux / exposure->point_knee_lux, root = sqrt(1 + knees);
    const double toe =
        (knees + look->point.toe_gain * look->point.toe_knees) / (knees + look->point.toe_knees);
    return exposure->point_scale * toe / (exposure->scale * root * sqrt(root));
}

double es_look_faintest_vmag(const es_exposure *exposure, double pixel_solid_angle) {
    if (exposure->surroundings_only) return -INFINITY;
    return exposure->faintest_cd_m2 > 0 ? es_vmag_of_lux(exposure->faintest_cd_m2 * pixel_solid_angle)
                                        : INFINITY;
}

/* Diffuse light. */

bool es_look_shows_diffuse(const es_exposure *exposure) {
    return exposure->look ? exposure->diffuse_scale > 0 : exposure->faintest_cd_m2 < BRIGHTEST_DIFFUSE_CD_M2;
}

double es_look_milky_way_gain(const es_exposure *exposure) {
    return exposure->look ? exposure->milky_way_share : 1;
}

double es_look_star_glow_gain(const es_exposure *exposure) {
    if (!exposure->look) return 1;
    return es_look_faint_scale(exposure, ES_LIGHT_POINT) / es_full_diffuse_scale(exposure->look);
}

/* Surfaces. */

double es_calibrated_scale(const es_look *look, double starlight_lux) {
    return es_lux_of_vmag(ES_SUN_VMAG) / fmax(starlight_lux, look->surface.faintest_starlight_lux) /
           look->surface.white_cd_m2;
}

double es_reflectance_gain(const es_look *look, double reflectance) {
    if (isnan(reflectance)) return 1;
    const double darker = look->surface.reflectance / reflectance;
    return es_lift_of(darker > 1 ? look->surface.dark : look->surface.bright, darker);
}

/* The one lift of a body: by the light that its lit ground sends to the lens, whatever has dimmed it. Air
 * scatters forward, so a crescent that has any is bright enough, and close up a body has ground to show. */
static double lens_gain(const es_look *look, const es_body_levels *body, double transmittance) {
    const double far = body->has_air ? 0 : es_ramp_at(look->surface.distant_radius, body->angular_radius);
    const double own =
        isnan(body->reflectance) ? look->surface.reflectance : fmax(body->reflectance, look->surface.darkest);
    return es_reflectance_gain(look,
                               own * pow(fmax(body->crescent_level, look->surface.thinnest_crescent), far) *
                                   body->eclipse_share * transmittance);
}

static double surface_gain(const es_exposure *exposure, const es_body_levels *body) {
    const es_look *look = exposure->look;
    const double lift = lens_gain(look, body, pow(body->transmittance, exposure->air_share));
    const double gain = es_calibrated_scale(look, body->starlight_lux / lift) / exposure->scale;
    return gain > 1 ? pow(gain, 1 - look->surface.paleness_in_air * exposure->air_share) : gain;
}

static double eclipse_lift(const es_look *look, const es_body_levels *body) {
    return es_lift_of(look->surface.dark, 1 / body->eclipse_share);
}

/* A bright body outshines the stars until large enough to show its face, and a moon at night dazzles. */
double es_look_body_gain(const es_exposure *exposure, const es_body_levels *body) {
    const es_look *look = exposure->look;
    if (!look) return body->home || !exposure->surroundings_only;
    if (body->home) return exposure->home_gain * pow(eclipse_lift(look, body), 1 - exposure->air_share);

    const double dazzle =
        es_log_ramp_at(look->disc.dazzling_lux, body->lux) * exposure->air_share * (1 - exposure->daylight);
    const double as_point = es_look_point_gain(exposure, body->lux) *
                            (1 + look->disc.dazzle_gain * dazzle * body->diameter_px / exposure->face_px);
    const double as_surface = surface_gain(exposure, body);
    const double face_px = exposure->face_px * (1 + look->disc.dazzle_growth * dazzle);
    const es_ramp bright_px = {look->disc.first_share * face_px, face_px};
    const double share =
        fmax(es_log_ramp_at(as_point > as_surface ? bright_px : look->disc.dim_px, body->diameter_px),
             exposure->daylight * es_log_ramp_at(look->disc.daylit_px, body->diameter_px));
    return pow(as_point, 1 - share) * pow(as_surface, share);
}

double es_look_neighbour_gain(const es_exposure *exposure, const es_body_levels *body) {
    const es_look *look = exposure->look;
    if (!look || !(body->neighbour_lux > 0)) return 1;
    const double share = body->neighbour_lux * eclipse_lift(look, body) / body->starlight_lux;
    const double shown =
        look->neighbour.shown_share * cbrt(fmin(share / look->neighbour.earthshine_share, 1));
    const double gain = pow(es_clamp(shown / share, 1, look->neighbour.most_gain),
                            1 - (body->home ? exposure->air_share : exposure->daylight));
    if (body->home) return gain;
    /* An eye loses the night side as the day side grows. */
    const double dark_share = (1 - cos(body->phase_angle)) / 2;
    const double dazzle = es_look_body_gain(exposure, body) / surface_gain(exposure, body);
    es_body_levels full = *body;
    full.crescent_level = 1;
    const double crescent_lift = lens_gain(look, body, 1) / lens_gain(look, &full, 1);
    return fmax(1, gain * es_square(dark_share) / crescent_lift / fmax(dazzle, 1));
}

double es_look_fill(const es_exposure *exposure, double height_radii) {
    const es_look *look = exposure->look;
    return look ? look->fill.level * es_ramp_at(look->fill.near_radii, height_radii) : 0;
}

/* Emissive light. */

double es_look_lamp(const es_exposure *exposure, double cd_m2) {
    const es_look *look = exposure->look;
    if (!look) return cd_m2 * exposure->scale;
    const double exposed = cd_m2 * fmax(exposure->scale, look->lamps.scale * (1 - exposure->air_share));
    return exposed / pow(1 + exposed / look->lamps.ceiling, look->lamps.compression);
}

es_disc_glare es_look_disc_glare(const es_exposure *exposure, double cd_m2) {
    const es_look *look = exposure->look;
    if (!look) return (es_disc_glare){.gain = 1, .boost = 1};
    return (es_disc_glare){.gain = exposure->photosphere / (cd_m2 * exposure->scale),
                           .boost = 1 + look->photosphere.kept_glare * exposure->limb_emphasis,
                           .least_share = exposure->limb_emphasis};
}
