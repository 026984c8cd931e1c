#include "api/describe.h"

#include "astro/world.h"
#include "base/least_squares.h"
#include "base/number.h"
#include "camera/equipment/format.h"
#include "rig/attitude.h"

void es_describe_capture(const es_observatory *picture, double exposure_s, es_capture *capture) {
    const es_settings *settings = &picture->settings;
    const es_lens *lens = &settings->lens;
    const es_ground_arm *arm = &settings->framing.ground;
    const double focal_mm = lens->focal_mm * lens->zoom;
    *capture = (es_capture){.focal_mm = focal_mm,
                            .full_frame_focal_mm = focal_mm * ES_FULL_FRAME_DIAGONAL_MM / 2 /
                                                   es_lens_corner_mm(lens, settings->width, settings->height),
                            .fstop = lens->fstop,
                            .shutter_s = exposure_s,
                            .iso = lens->iso,
                            .pixel_um = lens->gauge_mm * 1e3 / settings->height,
                            .frames = settings->processing.stack,
                            .has_site = settings->framing.arm == ES_ARM_SURFACE &&
                                        es_is_earth(es_observatory_object(picture))};
    es_format(capture->camera, sizeof capture->camera, "%s", settings->camera_name);
    es_format(capture->lens, sizeof capture->lens, "%s", settings->lens_name);
    es_time_local(es_world_host(picture->system.world), settings->zone, settings->time, capture->local_time,
                  NULL);
    if (!capture->has_site) return;
    capture->latitude_deg = arm->latitude;
    capture->longitude_deg = remainder(arm->longitude, 360);
    capture->altitude_m = picture->ground_m + arm->height_m;
    capture->heading_deg = es_wrap_degrees(arm->heading);
    capture->pitch_deg = es_observatory_pitch(picture);
}

void es_describe_counts(const es_raw *raw, const es_sensor *sensor, es_rgb white, es_counts *counts) {
    static const char *const MOSAICS[] = {"RGGB", "BGGR", "GRBG", "GBRG", ""};
    static const es_mat3 FROM_XYZ = {
        {{3.240970, -1.537383, -0.498611}, {-0.969244, 1.875968, 0.041555}, {0.055630, -0.203977, 1.056972}}};
    *counts = (es_counts){.bits = sensor->bits,
                          .frames = raw->frames,
                          .black = raw->black,
                          .white = raw->white,
                          .exposed_white = raw->black + raw->electrons / raw->gain,
                          .gain = raw->gain,
                          .read_noise = raw->read_noise};
    es_format(counts->mosaic, sizeof counts->mosaic, "%s", MOSAICS[raw->mosaic]);
    const es_mat3 matrix = es_compose(es_filter_responses, FROM_XYZ);
    const es_vec3 neutral = es_apply(es_filter_responses, (es_vec3){white.r, white.g, white.b});
    for (int row = 0; row < 3; row++) {
        const es_vec3 responses = matrix.row[row];
        memcpy(counts->of_xyz[row], (double[]){responses.x, responses.y, responses.z},
               sizeof counts->of_xyz[row]);
    }
    memcpy(counts->neutral, (double[]){neutral.x / neutral.y, 1, neutral.z / neutral.y},
           sizeof counts->neutral);
}

typedef struct tangent_plane {
    const es_scene *scene;
    es_mat3 camera;
    es_vec3 centre, east, north;
} tangent_plane;

/* From the axis, in pixels. */
static es_vec3 astrometric(const tangent_plane *plane, double right, double up) {
    const es_scene *scene = plane->scene;
    const es_vec3 ray =
        es_unproject(&scene->projection, scene->projection.axis_x + right, scene->projection.axis_y + up);
    return es_unaberrate(&scene->pose.observer, es_scene_unbend(scene, es_unapply(plane->camera, ray)));
}

/* Degrees to the east and the north. */
static es_vec3 place_on(const tangent_plane *plane, double right, double up) {
    const es_vec3 ray = astrometric(plane, right, up);
    const double scale = 1 / es_dot(ray, plane->centre) / ES_DEGREE;
    return (es_vec3){es_dot(ray, plane->east) * scale, es_dot(ray, plane->north) * scale, 0};
}

/* Where the plain projection would have a pixel, and how much it counts in a fit. Refraction changes fast at
 * the horizon, and under it there is no sky. */
static es_vec3 undistorted(const tangent_plane *plane, const es_sky_plane *sky, double right, double up) {
    const es_scene *scene = plane->scene;
    const es_vec3 place = place_on(plane, right, up);
    const double(*cd)[2] = sky->degrees, determinant = cd[0][0] * cd[1][1] - cd[0][1] * cd[1][0];
    const bool low =
        scene->in_air && es_dot(astrometric(plane, right, up), es_scene_up(scene)) < sin(3 * ES_DEGREE);
    return (es_vec3){(cd[1][1] * place.x - cd[0][1] * place.y) / determinant,
                     (cd[0][0] * place.y - cd[1][0] * place.x) / determinant, low ? 1e-4 : 1};
}

/* One of the four polynomials of Shupe et al. (2005). */
static void fit_polynomial(const tangent_plane *plane, const es_sky_plane *sky, bool inverse, int axis,
                           double factors[ES_SIP_ORDER + 1][ES_SIP_ORDER + 1]) {
    enum { STEPS = 12, TERMS = (ES_SIP_ORDER + 1) * (ES_SIP_ORDER + 2) / 2 - 1 };
    const es_projection *frame = &plane->scene->projection;
    const double unit_x = frame->width / 2.0, unit_y = frame->height / 2.0;
    es_fit fit = {.count = TERMS};
    double terms[TERMS];
    for (int row = -STEPS; row <= STEPS; row++)
        for (int column = -STEPS; column <= STEPS; column++) {
            const es_vec3 drawn = {unit_x * column / STEPS, unit_y * row / STEPS, 0};
            const es_vec3 plain = undistorted(plane, sky, drawn.x, drawn.y);
            const es_vec3 from = inverse ? plain : drawn, shift = es_sub(inverse ? drawn : plain, from);
            for (int p = 0, term = 0; p <= ES_SIP_ORDER; p++)
                for (int q = !p; p + q <= ES_SIP_ORDER; q++)
                    terms[term++] = pow(from.x / unit_x, p) * pow(from.y / unit_y, q);
            es_fit_add(&fit, terms, axis ? shift.y : shift.x, plain.z);
        }
    es_fit_solve(&fit, terms);
    for (int p = 0, term = 0; p <= ES_SIP_ORDER; p++)
        for (int q = !p; p + q <= ES_SIP_ORDER; q++)
            factors[p][q] = terms[term++] / pow(unit_x, p) / pow(unit_y, q);
}

/* With no distortion it is the tangent plane that fits best across the middle of the picture. */
void es_describe_sky(const es_scene *scene, es_mat3 icrf_to_camera, es_image_info *info) {
    const es_projection *projection = &scene->projection;
    tangent_plane plane = {.scene = scene, .camera = icrf_to_camera};
    plane.centre = astrometric(&plane, 0, 0);
    const double ra = es_longitude(plane.centre);
    plane.east = es_direction(ra + ES_PI / 2, 0), plane.north = es_cross(plane.centre, plane.east);
    es_sky_plane *sky = &info->sky_plane;
    *sky = (es_sky_plane){.ra_deg = fmod(ra / ES_DEGREE + 360, 360),
                          .dec_deg = es_latitude(plane.centre) / ES_DEGREE,
                          .pixel = {projection->axis_x + 0.5, projection->axis_y + 0.5}};
    info->has_sip = projection->distortion.held > 0;
    const double reach_px = info->has_sip ? 1 : fmin(projection->width, projection->height) / 4.0;
    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? 0 : reach_px, y = axis ? reach_px : 0;
        const es_vec3 step = es_sub(place_on(&plane, x, y), place_on(&plane, -x, -y));
        sky->degrees[0][axis] = step.x / (2 * reach_px);
        sky->degrees[1][axis] = step.y / (2 * reach_px);
    }
    for (int which = 0; which < 4 && info->has_sip; which++)
        fit_polynomial(&plane, sky, which >= 2, which % 2, info->sip[which]);
}
