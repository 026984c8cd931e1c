/* From what is measured of a shot to the scale of each class of light. */
#include "base/units.h"
#include "camera/look/gains.h"

static double air_share_of(const es_look *look, const es_subject *subject) {
    return 1 - es_ramp_at(look->air.in_space_scale_heights, subject->air_scale_heights);
}

bool es_look_is_metered(const es_policy *policy, const es_subject *subject) {
    return policy->source == ES_SET_BY_METER ||
           (policy->source == ES_SET_BY_COMPOSITE && air_share_of(policy->look, subject) > 0);
}

es_exposure es_exposure_plain(double scale) {
    return (es_exposure){.scale = scale};
}

static double zoom_of(const es_look *look, const es_subject *subject) {
    return subject->pixels_per_radian / subject->height / look->point.focal_over_gauge;
}

/* The exposed value that the surroundings are given: lower as they darken. */
static double key_of(const es_exposure *exposure, const es_subject *subject, double decades) {
    const es_look *look = exposure->look;
    const double day = es_ramp_at(look->air.day_decades, decades),
                 dim = es_ramp_at(look->air.dim_decades, decades);
    const double darkening =
        fmin(subject->disc_share * look->air.disc_darkening, look->air.most_disc_darkening);
    return look->air.night_key * pow(look->air.day_key / look->air.night_key, day) *
           pow(exposure->milky_way_share, look->air.long_lens_power * dim) / (1 + dim * darkening);
}

static double surface_scale(const es_exposure *exposure, const es_subject *subject, double metered_cd_m2) {
    const double in_space = es_calibrated_scale(exposure->look, subject->starlight_lux);
    if (exposure->air_share <= 0 || metered_cd_m2 <= 0) return in_space;
    const double metered = fmin(key_of(exposure, subject, log10(metered_cd_m2)) / metered_cd_m2,
                                es_full_diffuse_scale(exposure->look));
    return in_space * pow(metered / in_space, exposure->air_share);
}

/* Both give way to a bright sky. */
static void expose_points_and_diffuse(es_exposure *exposure, const es_subject *subject) {
    const es_look *look = exposure->look;
    const double size = subject->height / look->point.rows, air = exposure->air_share;
    const double dark = look->point.scale * pow(zoom_of(look, subject), -look->point.zoom_power) / sqrt(size);
    const double washed_out = dark / (dark / (look->point.boost_in_air * exposure->scale) + 1);
    exposure->point_scale = dark * pow(washed_out / dark, air);
    exposure->point_knee_lux =
        look->point.knee * es_square(size / subject->pixels_per_radian) / exposure->point_scale;
    exposure->face_px = look->disc.face_over_height * subject->height;

    const double full = es_full_diffuse_scale(look);
    exposure->diffuse_scale = full * es_log_ramp_at(look->diffuse.dark_sky, exposure->point_scale / dark);
    exposure->veiling =
        pow(full / look->diffuse.ceiling, air) * pow(exposure->scale / look->diffuse.veiling_glow, 1 - air);
}

/* The smallest disc holds the light that it would as a point, a nearer one dazzles, and a large one shows its
 * limb. */
static void expose_photosphere(es_exposure *exposure, const es_subject *subject) {
    const es_look *look = exposure->look;
    const double radius = subject->star_radius_px / subject->height, air = exposure->air_share;
    const double through = fmax(subject->star_transmittance, 1e-6);
    const double as_it_is = subject->star_lux * exposure->scale * es_square(subject->pixels_per_radian) /
                            (ES_PI * es_square(fmax(subject->star_radius_px, 0.5)));
    const double in_space =
        as_it_is * es_look_point_gain(exposure, subject->star_lux) * (1 + look->photosphere.dazzle * radius);
    const double small = es_mix(in_space, fmax(in_space, look->photosphere.daylit_share * as_it_is), air);
    const double large = es_log_ramp_at(look->photosphere.large_radius, radius);
    const double level =
        look->photosphere.large_level *
        (1 + look->photosphere.low_gain * air * pow(1 - through, look->photosphere.low_power));
    const double high = level / through * pow(fmax(small * through / level, 1), 1 - large);
    const double setting = es_log_ramp_at(look->photosphere.setting_transmittance, through) * air;
    exposure->photosphere = high * pow(look->photosphere.setting_level / through / high, setting);
    exposure->limb_emphasis = large * large * (1 - air);
}

static void follow_the_sky(es_exposure *exposure, const es_subject *subject, double decades) {
    const es_look *look = exposure->look;
    const double air = exposure->air_share;
    const double dusk = es_ramp_at(look->dusk.begins_decades, decades) *
                        es_mix(1, look->dusk.day_share, es_ramp_at(look->dusk.ends_decades, decades));
    const double night = es_ramp_at(look->balance.night_decades, decades) *
                         es_ramp_at(look->balance.night_disc_share, subject->disc_share) * air;
    exposure->compression = look->dusk.compression * dusk * air;
    exposure->daylight = es_ramp_at(look->air.daylight_decades, decades) * air;
    exposure->land_level = look->land.level * es_ramp_at(look->land.decades, decades) * air;
    exposure->added_mired = night * look->balance.night_mired;
    exposure->added_tint += night * look->balance.night_tint;
}

es_exposure es_look_expose(const es_policy *policy, const es_subject *subject, double metered_cd_m2) {
    const es_look *look = policy->look;
    const double ev = policy->source == ES_SET_BY_METER ? es_meter_ev(metered_cd_m2, &policy->processing)
                                                        : policy->fixed_ev;
    es_exposure exposure = es_exposure_plain(es_scale_of_ev(ev));
    if (!look) return exposure;

    exposure.look = look;
    exposure.air_share = air_share_of(look, subject);
    exposure.added_tint = exposure.air_share * look->balance.air_tint;
    exposure.home_gain = pow(es_reflectance_gain(look, subject->reflectance), 1 - exposure.air_share);
    exposure.milky_way_share =
        es_clamp(pow(zoom_of(look, subject) / look->diffuse.long_lens_zoom, -look->diffuse.long_lens_power),
                 look->diffuse.long_lens_least, 1);
    if (policy->source == ES_SET_BY_COMPOSITE)
        exposure.scale = surface_scale(&exposure, subject, metered_cd_m2);
    expose_points_and_diffuse(&exposure, subject);
    expose_photosphere(&exposure, subject);
    if (metered_cd_m2 > 0) follow_the_sky(&exposure, subject, log10(metered_cd_m2));
    return exposure;
}
