#include "camera/exposure.h"

#include "base/units.h"
#include "base/vector.h"

/* Enhanced's look. Keys, fills and knees are exposed values. */
static const double DAY_KEY = 0.28, NIGHT_KEY = 0.028;
static const double DUSK_COMPRESSION = 5, VEILING_GLOW = 0.03;
static const double GROUND_FILL = 0.03;
static const double MOST_LIFT = 4;
static const double FAINTEST_STARLIGHT_LUX = 1e-2; /* beyond that, a body fades as it really does */
static const double LARGE_PHOTOSPHERE = 0.9, SETTING_PHOTOSPHERE = 0.35,
                    DAYLIT_PHOTOSPHERE = 0.25; /* the second is a share of the true one */
/* The Moon's earthshine is 1e-4 of its sunlight, and is shown as this share of it. */
static const double EARTHSHINE = 1e-4, EARTHSHINE_SHOWN = 0.07, MOST_SHINE_GAIN = 2e4;
/* Points, through the default lens at 1,080 rows. The knee is a sum over the point's pixels. */
static const double WIDE_FOCAL_OVER_GAUGE = 0.785, POINT_SCALE = 110, POINT_KNEE = 200,
                    POINT_BOOST_IN_AIR = 5;
/* The countless faint stars are held back, so that constellations can be made out. */
static const double POINT_TOE_GAIN = 0.42, POINT_TOE_KNEES = 0.01;
static const double FACE_OVER_HEIGHT = 0.02;

double es_scale_of_ev(double ev100) {
    return 1 / (1.2 * exp2(ev100));
}

double es_ev_of_scale(double scale) {
    return -log2(1.2 * scale);
}

es_exposure es_exposure_plain(double scale) {
    return (es_exposure){.scale = scale, .ground_gain = 1, .magnified_share = 1};
}

double es_exposure_point_gain(const es_exposure *exposure, double lux) {
    if (exposure->surroundings_only) return 0;
    if (!exposure->composite) return 1;
    /* Light grows as the fourth root past the knee, so the order of brightness is kept. */
    const double knees = lux / exposure->point_knee_lux, root = sqrt(1 + knees);
    const double toe = (knees + POINT_TOE_GAIN * POINT_TOE_KNEES) / (knees + POINT_TOE_KNEES);
    return exposure->point_scale * toe / (exposure->scale * root * sqrt(root));
}

double es_exposure_faint_point_scale(const es_exposure *exposure) {
    return exposure->composite ? POINT_TOE_GAIN * exposure->point_scale : exposure->scale;
}

/* The scale that shows a body under this starlight as the calibration shows one at 1 au. */
static double calibrated_scale(double starlight_lux) {
    return es_lux_of_vmag(ES_SUN_VMAG) / fmax(starlight_lux, FAINTEST_STARLIGHT_LUX) / ES_CALIBRATION_CD_M2;
}

/* Lifts a dark body, and brings a bright one down from the tone curve's shoulder, keeping their order. */
static double albedo_gain(double geometric_albedo) {
    const double darker = ES_CALIBRATED_ALBEDO / fmax(geometric_albedo, 0.01);
    return fmin(pow(darker, darker > 1 ? 0.8 : 0.5), MOST_LIFT);
}

double es_exposure_body_gain(const es_exposure *exposure, double geometric_albedo, double starlight_lux) {
    if (exposure->surroundings_only) return 0;
    if (!exposure->composite) return 1;
    const double gain = calibrated_scale(starlight_lux) * albedo_gain(geometric_albedo) / exposure->scale;
    /* Behind a day sky a body is as pale as it is in life. */
    return gain > 1 ? pow(gain, 1 - 0.7 * exposure->air_share) : gain;
}

double es_exposure_shine_gain(const es_exposure *exposure, double shine_lux, double starlight_lux,
                              bool home) {
    if (!exposure->composite || !(shine_lux > 0)) return 1;
    const double share = shine_lux / starlight_lux,
                 shown = EARTHSHINE_SHOWN * cbrt(fmin(share / EARTHSHINE, 1));
    return pow(es_clamp(shown / share, 1, MOST_SHINE_GAIN),
               1 - (home ? exposure->air_share : exposure->daylight));
}

double es_exposure_faintest_vmag(const es_exposure *exposure, double pixel_solid_angle) {
    if (exposure->surroundings_only) return -INFINITY;
    return exposure->faintest_cd_m2 > 0 ? es_vmag_of_lux(exposure->faintest_cd_m2 * pixel_solid_angle)
                                        : INFINITY;
}

static double zoom_of(const es_subject *subject) {
    return subject->pixels_per_radian / subject->height / WIDE_FOCAL_OVER_GAUGE;
}

static double magnified_share(const es_subject *subject) {
    return es_clamp(pow(zoom_of(subject) / 2, -0.7), 0.3, 1);
}

/* The exposed value that the surroundings are given: lower as they darken, so that dusk looks like dusk. */
static double key_of(const es_subject *subject) {
    const double day = es_smoothstep(-4.5, 4, log10(subject->metered_cd_m2));
    const double night = 1 - es_smoothstep(-1.5, 1, log10(subject->metered_cd_m2));
    /* A Moon or a planet that fills a night frame stands against a dark sky. */
    const double night_key = NIGHT_KEY * pow(magnified_share(subject), 0.5 * night);
    return night_key * pow(DAY_KEY / NIGHT_KEY, day) / (1 + night * fmin(subject->disc_share * 400, 8));
}

static double own_scale(const es_subject *subject) {
    const double in_space = calibrated_scale(subject->starlight_lux);
    if (subject->air_share <= 0 || subject->metered_cd_m2 <= 0) return in_space;
    const double metered = fmin(key_of(subject) / subject->metered_cd_m2, ES_DIFFUSE_SCALE);
    return in_space * pow(metered / in_space, subject->air_share);
}

static void expose_points(es_exposure *exposure, const es_subject *subject) {
    /* A longer lens shows fainter stars, but by less than a real one, or every one of them would blaze. */
    const double size = subject->height / 1080.0;
    const double dark = POINT_SCALE * pow(zoom_of(subject), -1.08) / sqrt(size);
    const double washed_out = dark / (dark / (POINT_BOOST_IN_AIR * exposure->scale) + 1);
    exposure->point_scale = dark * pow(washed_out / dark, subject->air_share);
    exposure->diffuse_scale =
        ES_DIFFUSE_SCALE * es_smoothstep(log(0.003), log(0.1), log(exposure->point_scale / dark));
    exposure->face_px = FACE_OVER_HEIGHT * subject->height;
    exposure->point_knee_lux =
        POINT_KNEE * es_square(size / subject->pixels_per_radian) / exposure->point_scale;
}

/* The smallest disc holds the light that it would as a point, a nearer one dazzles, and a large one shows its
 * limb. */
static void expose_photosphere(es_exposure *exposure, const es_subject *subject) {
    const double radius = subject->star_radius_px / subject->height,
                 through = fmax(subject->star_transmittance, 1e-6);
    const double as_it_is = subject->star_lux * exposure->scale * es_square(subject->pixels_per_radian) /
                            (ES_PI * es_square(fmax(subject->star_radius_px, 0.5)));
    const double in_space =
        as_it_is * es_exposure_point_gain(exposure, subject->star_lux) * (1 + 3000 * radius);
    const double small = es_mix(in_space, fmax(in_space, DAYLIT_PHOTOSPHERE * as_it_is), subject->air_share);
    const double large = es_smoothstep(log(0.006), log(0.05), log(radius));
    /* A setting star must outshine the sky round it and its own glint. */
    const double level = LARGE_PHOTOSPHERE * (1 + 1.5 * subject->air_share * pow(1 - through, 4));
    exposure->photosphere = level / through * pow(fmax(small * through / level, 1), 1 - large);
    /* Through that much air one can look at it, and sees its colour. */
    const double setting = es_smoothstep(log(0.03), log(0.0005), log(through)) * subject->air_share;
    exposure->photosphere *= pow(SETTING_PHOTOSPHERE / through / exposure->photosphere, setting);
    exposure->limb_emphasis = large * large * (1 - subject->air_share);
}

es_exposure es_exposure_enhanced(const es_subject *subject, double pinned_scale) {
    es_exposure exposure = {.scale = pinned_scale > 0 ? pinned_scale : own_scale(subject),
                            .fill = GROUND_FILL,
                            .ground_gain =
                                pow(albedo_gain(subject->geometric_albedo), 1 - subject->air_share),
                            .composite = true,
                            .magnified_share = magnified_share(subject),
                            .air_share = subject->air_share};
    /* From space, a glow that is too faint to show must not cut a black band out of the Milky Way. */
    exposure.veiling = pow(ES_DIFFUSE_SCALE / ES_DIFFUSE_CEILING, subject->air_share) *
                       pow(exposure.scale / VEILING_GLOW, 1 - subject->air_share);
    expose_points(&exposure, subject);
    expose_photosphere(&exposure, subject);
    if (subject->metered_cd_m2 > 0) {
        /* A twilight sky spans a hundred to one, which a display cannot hold. */
        const double decades = log10(subject->metered_cd_m2);
        const double dusk =
            es_smoothstep(-3.2, -2, decades) * es_mix(1, 0.1, es_smoothstep(2.7, 3.9, decades));
        exposure.compression = DUSK_COMPRESSION * dusk * subject->air_share;
        exposure.night = es_smoothstep(-1, -3.2, decades) * es_smoothstep(3e-3, 0, subject->disc_share) *
                         subject->air_share;
        exposure.daylight = es_smoothstep(-0.5, 2, decades) * subject->air_share;
    }
    return exposure;
}
