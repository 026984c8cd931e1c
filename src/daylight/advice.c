#include "daylight/advice.h"

#include <stdlib.h>

#include "astro/stars/starlight.h"
#include "base/number.h"
#include "daylight/clear_sky.h"

static const double DETECTED = 5;             /* times the noise */
static const double SPACE_MAG_ARCSEC2 = 22.5; /* the zodiacal light and the stars, away from the Sun */
static const double SKY_TURN_RAD_S = 7.292115e-5;
/* A night sky a quarter of the way along the histogram is clear of the read noise and leaves room for stars.
 * A day's looks right at a little over half. */
static const double NIGHT_SKY_EXPOSED = 0.05, DAY_SKY_EXPOSED = 0.3;
static const double HIGHEST_ISO = 6400, TRACKED_ISO = 800, LONGEST_TRACKED_S = 300;

typedef struct conditions {
    const es_settings *settings;
    int rows; /* the sensor's own, where they are known */
    double sky_cd_m2, through;
    double seeing, drift_rad_s;
} conditions;

static double limiting_vmag(const conditions *given, const es_lens *lens) {
    const es_settings *settings = given->settings;
    const double scale = es_scale_of_ev(es_lens_ev100(lens)),
                 per_radian = es_lens_pixels_per_radian(lens, given->rows);
    const es_noise_level noise = es_sensor_noise(
        &settings->sensor, es_sensor_electrons(lens, &settings->sensor, given->rows, scale, INFINITY),
        lens->shutter_s, settings->processing.stack);
    /* The noise of a Gaussian star is that of 2.27 pixels for each square of its width at half the peak. */
    const double width_px =
        hypot(hypot(1.3, 0.42 * es_lens_airy_px(lens, given->rows)), given->seeing * per_radian);
    const double pixels =
        2.27 * width_px * (width_px + 0.66 * given->drift_rad_s * lens->shutter_s * per_radian);
    const double half = es_square(DETECTED) * noise.per_value / 2;
    const double background = pixels * (given->sky_cd_m2 * scale * noise.per_value + noise.floor);
    const double exposed = half + sqrt(es_square(half) + es_square(DETECTED) * background);
    return es_vmag_of_lux(exposed / scale / es_square(per_radian) / given->through);
}

static es_exposure_outcome outcome_of(const conditions *given, const es_lens *lens) {
    const double exposed = given->sky_cd_m2 * es_scale_of_ev(es_lens_ev100(lens));
    return (es_exposure_outcome){lens->shutter_s, lens->fstop, lens->iso, es_srgb_encode(fmin(exposed, 1)),
                                 exposed < 1 ? limiting_vmag(given, lens) : NAN};
}

/* The nearest third of a stop, as cameras mark them. */
static double marked(double value, bool is_shutter) {
    static const double ISO[] = {1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.4, 8, 10};
    static const double SHUTTER[] = {1, 1.3, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    if (is_shutter && value < 0.3) return 1 / marked(1 / value, value > 1.0 / 70);
    const double decade = pow(10, floor(log10(value)));
    return es_significant(decade * (is_shutter ? SHUTTER : ISO)[lround(10 * log10(value / decade))], 3);
}

/* With no mount the shutter is that of Michaud's NPF rule, and then the ISO rises. */
static es_lens suggestion(const conditions *given) {
    es_lens lens = given->settings->lens;
    const double pixel_um = lens.gauge_mm * 1e3 / given->rows;
    const double longest_s = given->drift_rad_s > 0
                                 ? (35 * lens.fstop + 30 * pixel_um) / (lens.focal_mm * lens.zoom)
                                 : LONGEST_TRACKED_S;
    const double day = es_smoothstep(-2, 2, log10(given->sky_cd_m2));
    lens.iso = 100, lens.shutter_s = 1;
    const double wanted_s = NIGHT_SKY_EXPOSED * pow(DAY_SKY_EXPOSED / NIGHT_SKY_EXPOSED, day) /
                            (given->sky_cd_m2 * es_scale_of_ev(es_lens_ev100(&lens)));
    const double least_gain = given->drift_rad_s > 0 || day > 0 ? 1 : TRACKED_ISO / 100;
    lens.shutter_s = marked(fmin(wanted_s / least_gain, longest_s), true);
    lens.iso = marked(es_clamp(100 * wanted_s / lens.shutter_s, 100, HIGHEST_ISO), false);
    return lens;
}

/* A frame that holds the horizon is judged by the middle of its sky. */
static void read_sky(const es_clear_sky *sky, conditions *given, es_advice *advice) {
    const es_pose *pose = &sky->scene.pose;
    const es_optics *optics = &given->settings->lens.optics;
    const es_vec3 ahead = es_apply(pose->observer.icrf_to_horizon, es_scale(pose->icrf_to_camera.row[2], -1));
    const double top = es_latitude(ahead) + es_lens_fov(&given->settings->lens) / 2;
    const double altitude = fmax(fmax(es_latitude(ahead), top / 2), 2 * ES_DEGREE);
    const es_vec3 direction = es_direction(es_longitude(ahead), altitude);
    advice->altitude_deg = altitude / ES_DEGREE;
    given->sky_cd_m2 = fmax(es_luminance(es_clear_sky_radiance(sky, direction)), given->sky_cd_m2);
    given->through = es_luminance(es_clear_sky_transmittance(sky, direction));
    given->seeing = sky->scene.in_air ? optics->seeing_arcsec * ES_ARCSEC * pow(sin(altitude), -0.6) : 0;
    given->drift_rad_s = given->settings->framing.track ? 0 : SKY_TURN_RAD_S;
}

es_status es_advise(const es_observatory *observatory, es_advice *advice, es_error *error) {
    const es_settings *settings = &observatory->settings;
    conditions given = {.settings = settings,
                        .rows = settings->sensor.rows ? settings->sensor.rows : settings->height,
                        .sky_cd_m2 = es_lux_of_vmag(SPACE_MAG_ARCSEC2) / es_square(ES_ARCSEC),
                        .through = 1};
    advice->altitude_deg = NAN;
    if (settings->framing.arm == ES_ARM_SURFACE) {
        struct {
            es_clear_sky sky;
            es_observatory filtered;
        } *work = calloc(1, sizeof *work);
        if (!work) return es_out_of_memory(error);
        work->filtered = *observatory;
        work->filtered.settings.environment.townlight_blocked = es_lens_townlight_blocked(&settings->lens);
        const es_status status = es_clear_sky_update(&work->sky, &work->filtered, error);
        if (status == ES_OK) read_sky(&work->sky, &given, advice);
        es_clear_sky_release(&work->sky);
        free(work);
        ES_TRY(status);
    }
    given.drift_rad_s += es_length(settings->framing.slew_deg_s) * ES_DEGREE;
    const es_lens suggested = suggestion(&given);
    advice->sky_mag_arcsec2 = es_vmag_of_lux(given.sky_cd_m2 * es_square(ES_ARCSEC));
    advice->as_set = outcome_of(&given, &settings->lens);
    advice->suggested = outcome_of(&given, &suggested);
    return ES_OK;
}
