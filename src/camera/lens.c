#include "camera/lens.h"

#include "base/units.h"

static const double CONFUSION_PX = 1.5;
static const double AIRY_DIAMETER = 2.43934;   /* in wavelengths times the f-number */
static const double EARTH_RAD_S = 7.292115e-5; /* IERS 2010 */
/* An estimate for a broad light-pollution filter, under a mix of sodium lamps and white LEDs. */
static const double FILTERED_STARLIGHT = 0.75, FILTERED_TOWNLIGHT = 0.4;

static double focal_m(const es_lens *lens) {
    return lens->focal_mm * lens->zoom * 1e-3;
}

static double pitch_m(const es_lens *lens, int height) {
    return lens->gauge_mm * 1e-3 / height;
}

/* No lens focuses closer than life size. */
static double focus_m(const es_lens *lens) {
    return fmax(lens->focus_m, 2 * focal_m(lens));
}

double es_lens_focal_for_fov(const es_lens *lens, double fov) {
    return lens->gauge_mm / 2 / tan(fov / 2) / lens->zoom;
}

double es_lens_fov(const es_lens *lens) {
    return 2 * atan(lens->gauge_mm / 2 / (lens->focal_mm * lens->zoom));
}

double es_lens_pixels_per_radian(const es_lens *lens, int height) {
    return lens->focal_mm * lens->zoom * height / lens->gauge_mm;
}

es_projection es_lens_projection(const es_lens *lens, es_projection_kind kind, int width, int height) {
    es_projection projection = es_projection_of(kind, width, height, es_lens_pixels_per_radian(lens, height));
    if (kind != ES_EQUIRECT)
        projection.distortion = es_distortion_of(
            lens->optics.distortion, es_lens_corner_mm(lens, width, height) / (lens->focal_mm * lens->zoom),
            hypot(width, height) / 2 / projection.y_per_radian);
    return projection;
}

double es_lens_corner_mm(const es_lens *lens, int width, int height) {
    return lens->gauge_mm / 2 *
           hypot(1, lens->optics.aspect > 0 ? lens->optics.aspect : (double)width / height);
}

double es_lens_transmission(const es_lens *lens) {
    const es_optics *optics = &lens->optics;
    return exp2(-optics->filter_stops) * (1 - es_square(optics->obstruction)) *
           (optics->town_filter ? FILTERED_STARLIGHT : 1);
}

double es_lens_townlight_blocked(const es_lens *lens) {
    return lens->optics.town_filter ? 1 - FILTERED_TOWNLIGHT / FILTERED_STARLIGHT : 0;
}

double es_lens_ev100(const es_lens *lens) {
    return log2(lens->fstop * lens->fstop / lens->shutter_s * 100 / lens->iso / es_lens_transmission(lens));
}

double es_scale_of_ev(double ev100) {
    return 1 / (1.2 * exp2(ev100));
}

double es_ev_of_scale(double scale) {
    return -log2(1.2 * scale);
}

double es_lens_blur_px(const es_lens *lens, int height, double inverse_distance) {
    const double focal = focal_m(lens), inverse_focus = 1 / focus_m(lens);
    return focal * focal / lens->fstop * (inverse_distance - inverse_focus) / (1 - focal * inverse_focus) /
           pitch_m(lens, height);
}

double es_lens_airy_px(const es_lens *lens, int height) {
    return AIRY_DIAMETER * ES_GREEN_LIGHT_M * lens->fstop / pitch_m(lens, height);
}

static double field_deg(const es_projection *projection, int pixels, double per_radian) {
    const double reach = pixels / per_radian / 2;
    return 2 *
           es_projection_angle(projection->kind,
                               reach * es_distortion_undoing(&projection->distortion, reach)) /
           ES_DEGREE;
}

es_lens_readings es_lens_read(const es_lens *lens, es_projection_kind kind, int width, int height) {
    const es_projection projection = es_lens_projection(lens, kind, width, height);
    const double focal = focal_m(lens), confusion = CONFUSION_PX * pitch_m(lens, height);
    const double inverse_focus = 1 / focus_m(lens);
    const double inverse_depth = CONFUSION_PX / es_lens_blur_px(lens, height, inverse_focus + 1);
    return (es_lens_readings){
        .focal_mm = lens->focal_mm * lens->zoom,
        .fov_deg = field_deg(&projection, height, projection.y_per_radian),
        .horizontal_fov_deg = field_deg(&projection, width, projection.x_per_radian),
        .sensor_width_mm = lens->gauge_mm * width / height,
        .sensor_height_mm = lens->gauge_mm,
        .pixel_um = pitch_m(lens, height) * 1e6,
        .pixel_arcsec = 1 / projection.y_per_radian / ES_ARCSEC,
        .aperture_mm = lens->focal_mm * lens->zoom / lens->fstop,
        .pixels_per_radian = projection.y_per_radian,
        .ev100 = es_lens_ev100(lens),
        .confusion_um = confusion * 1e6,
        .hyperfocal_m = focal * focal / (lens->fstop * confusion) + focal,
        .near_m = 1 / (inverse_focus + inverse_depth),
        .far_m = inverse_focus > inverse_depth ? 1 / (inverse_focus - inverse_depth) : INFINITY,
        .airy_um = AIRY_DIAMETER * ES_GREEN_LIGHT_M * lens->fstop * 1e6,
        .diffraction_limit_fstop = pitch_m(lens, height) / (AIRY_DIAMETER * ES_GREEN_LIGHT_M),
        .untrailed_shutter_s = CONFUSION_PX / projection.y_per_radian / EARTH_RAD_S,
    };
}
