#include "camera/exposure.h"

#include "base/units.h"
#include "base/vector.h"

/* Enhanced's look. Keys, fills and knees are exposed values. */
static const double DAY_KEY = 0.26, NIGHT_KEY = 0.02;
static const double GROUND_FILL = 0.03;
static const double LIFTED_BELOW_ALBEDO = 0.36, MOST_LIFT = 4;
static const double FAINTEST_STARLIGHT_LUX = 1e-2; /* beyond that, a body fades as it really does */
static const double LARGE_PHOTOSPHERE = 0.9;
/* Points, through the default lens at 1,080 rows. The knee is a sum over the point's pixels. */
static const double WIDE_FOCAL_OVER_GAUGE = 0.785, POINT_SCALE = 40, POINT_KNEE = 200, POINT_BOOST_IN_AIR = 4;

double es_scale_of_ev(double ev100) {
    return 1 / (1.2 * exp2(ev100));
}

double es_ev_of_scale(double scale) {
    return -log2(1.2 * scale);
}

es_exposure es_exposure_plain(double scale) {
    return (es_exposure){.scale = scale, .ground_gain = 1};
}

double es_exposure_point_gain(const es_exposure *exposure, double lux, double pixel_solid_angle) {
    (void)pixel_solid_angle; /* so that a picture looks the same at its edge as on its axis */
    if (exposure->surroundings_only) return 0;
    if (!exposure->composite) return 1;
    /* Light grows as the fourth root past the knee, so the order of brightness is kept. */
    const double root = sqrt(1 + lux / exposure->point_knee_lux);
    return exposure->point_scale / exposure->scale / (root * sqrt(root));
}

/* The scale that shows a body under this starlight as the calibration shows one at 1 au. */
static double calibrated_scale(double starlight_lux) {
    return es_lux_of_vmag(ES_SUN_VMAG) / fmax(starlight_lux, FAINTEST_STARLIGHT_LUX) / ES_CALIBRATION_CD_M2;
}

static double dark_body_lift(double geometric_albedo) {
    return es_clamp(pow(LIFTED_BELOW_ALBEDO / fmax(geometric_albedo, 0.01), 0.8), 1, MOST_LIFT);
}

double es_exposure_body_gain(const es_exposure *exposure, double geometric_albedo, double starlight_lux) {
    if (exposure->surroundings_only) return 0;
    if (!exposure->composite) return 1;
    const double gain = calibrated_scale(starlight_lux) * dark_body_lift(geometric_albedo) / exposure->scale;
    /* Behind a day sky a body is as pale as it is in life. */
    return gain > 1 ? pow(gain, 1 - 0.7 * exposure->air_share) : gain;
}

double es_exposure_faintest_vmag(const es_exposure *exposure, double pixel_solid_angle) {
    if (exposure->surroundings_only) return -INFINITY;
    return exposure->faintest_cd_m2 > 0 ? es_vmag_of_lux(exposure->faintest_cd_m2 * pixel_solid_angle)
                                        : INFINITY;
}

/* The exposed value that the surroundings are given: lower as they darken, so that dusk looks like dusk. */
static double key_of(const es_subject *subject) {
    const double day = es_smoothstep(-4.5, 4, log10(subject->metered_cd_m2));
    const double night = 1 - es_smoothstep(-1.5, 1, log10(subject->metered_cd_m2));
    /* A Moon or a planet that fills a night frame stands against a dark sky. */
    return NIGHT_KEY * pow(DAY_KEY / NIGHT_KEY, day) / (1 + night * fmin(subject->disc_share * 400, 8));
}

static double own_scale(const es_subject *subject) {
    const double in_space = calibrated_scale(subject->starlight_lux);
    if (subject->air_share <= 0 || subject->metered_cd_m2 <= 0) return in_space;
    const double metered = fmin(key_of(subject) / subject->metered_cd_m2, ES_DIFFUSE_SCALE);
    return in_space * pow(metered / in_space, subject->air_share);
}

es_exposure es_exposure_enhanced(const es_subject *subject, double pinned_scale) {
    es_exposure exposure = {.scale = pinned_scale > 0 ? pinned_scale : own_scale(subject),
                            .fill = GROUND_FILL,
                            .ground_gain =
                                pow(dark_body_lift(subject->geometric_albedo), 1 - subject->air_share),
                            .composite = true,
                            .air_share = subject->air_share};
    /* A longer lens shows fainter stars, but by less than a real one, or every one of them would blaze. */
    const double zoom = subject->pixels_per_radian / subject->height / WIDE_FOCAL_OVER_GAUGE;
    const double size = subject->height / 1080.0;
    const double dark = POINT_SCALE * pow(zoom, -1.25) / sqrt(size);
    const double washed_out = dark / (dark / (POINT_BOOST_IN_AIR * exposure.scale) + 1);
    exposure.point_scale = dark * pow(washed_out / dark, subject->air_share);
    const double pixel_solid_angle = 1 / es_square(subject->pixels_per_radian);
    exposure.point_knee_lux = POINT_KNEE * size * size * pixel_solid_angle / exposure.point_scale;

    /* A small disc holds the light that it would as a point, and a large one shows its limb. */
    const double star_flux = subject->star_lux / pixel_solid_angle * exposure.scale *
                             es_exposure_point_gain(&exposure, subject->star_lux, pixel_solid_angle);
    const double small = star_flux / (ES_PI * es_square(fmax(subject->star_radius_px, 0.5)));
    const double large = es_smoothstep(log(0.006), log(0.05), log(subject->star_radius_px / subject->height));
    const double through = fmax(subject->star_transmittance, 1e-4);
    exposure.photosphere =
        LARGE_PHOTOSPHERE / through * pow(fmax(small * through / LARGE_PHOTOSPHERE, 1), 1 - large);
    return exposure;
}
