#include "overlay/guides.h"

#include <erfa.h>

#include "astro/catalogue/constellations.h"
#include "astro/catalogue/tiers.h"
#include "astro/faint_stars/faint_stars.h"
#include "astro/world.h"
#include "base/field.h"
#include "base/number.h"
#include "overlay/circles.h"
#include "overlay/figures.h"
#include "overlay/globe_lines.h"
#include "rig/attitude.h"

static const es_ink HORIZON_INK = {0.5F, 0.8F, 0.6F, 0.32F}, EQUATORIAL_INK = {0.5F, 0.68F, 1, 0.32F},
                    ECLIPTIC_INK = {1, 0.78F, 0.35F, 0.65F}, MERIDIAN_INK = {0.55F, 0.9F, 0.65F, 0.65F},
                    GALACTIC_INK = {0.85F, 0.6F, 0.95F, 0.6F}, BOUNDS_INK = {0.8F, 0.55F, 0.5F, 0.38F},
                    RING_INK = {1, 0.4F, 0.35F, 0.8F}, COMPASS_INK = {1, 0.72F, 0.45F, 0.95F};
static const double CARDINAL_EM_PX = 17, BETWEEN_EM_PX = 12, TICK_PX = 7; /* at a scale of 1 */
static const double COMPASS_SPACING_PX = 110;

static es_mat3 axes_of(es_vec3 pole, es_vec3 origin) {
    const es_vec3 second = es_unit(es_cross(pole, origin));
    return (es_mat3){{es_cross(second, pole), second, pole}};
}

/* Of the date, by the long-term precession of Vondrák et al. 2011. */
static es_vec3 ecliptic_pole(es_instant at) {
    double pole[3];
    eraLtpecl(2000 + es_days_since_j2000(at) / 365.25, pole);
    return (es_vec3){pole[0], pole[1], pole[2]};
}

/* In the Solar System the true equator and equinox of the date, about which the Earth's sky turns. */
static es_mat3 equatorial_axes(const es_observer *eye) {
    if (eye->system->id != ES_SOL) return es_identity();
    const es_vec3 pole = es_body_orientation(eye->system, ES_EARTH, eye->at).row[2];
    return axes_of(pole, es_cross(pole, ecliptic_pole(eye->at)));
}

/* North, east and up, so that longitude is azimuth. */
static es_mat3 horizon_axes(const es_observer *eye) {
    const es_vec3 *rows = eye->icrf_to_horizon.row;
    return (es_mat3){{rows[1], rows[0], rows[2]}};
}

static void add_round(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_vec3 pole,
                      es_ink ink, const char *name) {
    es_circle_add(strokes, labels, canvas, &(es_sky_frame){axes_of(pole, es_perpendicular(pole)), .ink = ink},
                  0, name);
}

static void add_ring(es_strokes *strokes, es_labels *labels, const es_canvas *canvas) {
    const es_vec3 *camera = canvas->scene->pose.icrf_to_camera.row;
    const es_sky_frame frame = {
        {{camera[0], camera[1], es_scale(camera[2], -1)}}, .refracted = true, .ink = RING_INK};
    char text[ES_NAME_TEXT];
    es_format(text, sizeof text, "%.3g°", canvas->layers.ring_deg);
    es_circle_add(strokes, labels, canvas, &frame, (90 - canvas->layers.ring_deg / 2) * ES_DEGREE, text);
}

static void add_frame(es_strokes *strokes, const es_canvas *canvas) {
    enum { PIECES = 24 };
    static const int CORNERS[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const es_scene *scene = canvas->scene;
    const double wide = tan(canvas->layers.frame_width_deg * ES_DEGREE / 2);
    const double tall = isnan(canvas->layers.frame_height_deg)
                            ? wide / 1.5
                            : tan(canvas->layers.frame_height_deg * ES_DEGREE / 2);
    es_vec3 last = {0};
    for (int step = 0; step <= 4 * PIECES; step++) {
        const int *from = CORNERS[step / PIECES], *to = CORNERS[step / PIECES + 1];
        const double share = (double)(step % PIECES) / PIECES;
        const es_vec3 ray = {wide * es_mix(from[0], to[0], share), tall * es_mix(from[1], to[1], share), -1};
        const es_vec3 here = es_scene_unbend(scene, es_unapply(scene->pose.icrf_to_camera, es_unit(ray)));
        if (step) es_sky_line_add(strokes, canvas, last, here, RING_INK);
        last = here;
    }
}

static es_status add_bounds(es_strokes *strokes, const es_canvas *canvas, es_error *error) {
    const es_observer *eye = &canvas->scene->pose.observer;
    const es_border *borders;
    int count;
    ES_TRY(es_borders_read(es_world_pack(eye->system->world), &borders, &count, error));
    /* A piece is about a degree long, and refraction lifts it by as much. */
    const double least_cos = cos(fmin(canvas->frame.half_angle + 3 * ES_DEGREE, ES_PI));
    for (const es_border *border = borders; border < borders + count; border++) {
        const es_vec3 from = es_vec3_of_floats(border->from), to = es_vec3_of_floats(border->to);
        if (es_dot(from, canvas->frame.axis) >= least_cos)
            es_sky_line_add(strokes, canvas, es_aberrate(eye, from), es_aberrate(eye, to), BOUNDS_INK);
    }
    return ES_OK;
}

es_status es_guides_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_error *error) {
    const es_observer *eye = &canvas->scene->pose.observer;
    const char *grid = canvas->layers.grid;
    const bool has_horizon = canvas->scene->pose.on_ground;
    if (!isnan(canvas->layers.ring_deg)) add_ring(strokes, labels, canvas);
    if (!isnan(canvas->layers.frame_width_deg)) add_frame(strokes, canvas);
    if (es_has_word(grid, "ecliptic"))
        add_round(strokes, labels, canvas, ecliptic_pole(eye->at), ECLIPTIC_INK, "Ecliptic");
    if (es_has_word(grid, "galactic"))
        add_round(strokes, labels, canvas, ES_GALACTIC_POLE, GALACTIC_INK, "Galactic equator");
    if (es_has_word(grid, "meridian") && has_horizon)
        add_round(strokes, labels, canvas, eye->icrf_to_horizon.row[0], MERIDIAN_INK, "Meridian");
    if (es_has_word(grid, "axis")) es_globe_lines_add(strokes, labels, canvas);
    const bool horizon = es_has_word(grid, "horizon");
    if (horizon && has_horizon)
        es_grid_add(strokes, labels, canvas,
                    &(es_sky_frame){horizon_axes(eye), .refracted = true, .ink = HORIZON_INK});
    /* In orbit there is no horizon, and a grid that is asked for must show. */
    if (es_has_word(grid, "equatorial") || (horizon && !has_horizon))
        es_grid_add(strokes, labels, canvas,
                    &(es_sky_frame){equatorial_axes(eye), .in_hours = true, .ink = EQUATORIAL_INK});
    return es_has_word(grid, "bounds") ? add_bounds(strokes, canvas, error) : ES_OK;
}

/* A tick on the horizon, with its letters on the sky's side. */
static void add_compass_point(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, int point) {
    static const char *const NAMES[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                        "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    const es_scene *scene = canvas->scene;
    const es_mat3 axes = horizon_axes(&scene->pose.observer);
    const double azimuth = point * ES_TAU / ES_COUNT(NAMES), altitude = es_scene_highest_level_ground(scene);
    es_image_point foot, above;
    if (!es_canvas_project(canvas, es_unapply(axes, es_direction(azimuth, altitude)), &foot) ||
        !es_canvas_project(canvas, es_unapply(axes, es_direction(azimuth, altitude + 1e-7)), &above))
        return;
    const es_vec3 up = es_unit((es_vec3){above.x - foot.x, above.y - foot.y, 0});
    const double tick_px = TICK_PX * canvas->layers.scale;
    es_label label =
        es_label_of(labels, NAMES[point], (point % 4 ? BETWEEN_EM_PX : CARDINAL_EM_PX) * canvas->layers.scale,
                    0.05, COMPASS_INK);
    const double out_px = 1.6 * tick_px + (fabs(up.x) * label.width + fabs(up.y) * label.em_px) / 2;
    label.is_note = true;
    es_label_centre(&label, foot.x + up.x * out_px, foot.y + up.y * out_px);
    if (!es_labels_have_room(labels, canvas, &label)) return;
    labels->items[labels->count++] = label;
    es_strokes_add(strokes, (es_stroke){(float)foot.x, (float)foot.y, (float)(foot.x + up.x * tick_px),
                                        (float)(foot.y + up.y * tick_px), COMPASS_INK});
}

void es_compass_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas) {
    if (!canvas->layers.compass || !canvas->scene->pose.on_ground) return;
    const double point_px = canvas->scene->projection.x_per_radian * ES_TAU / 16 / canvas->layers.scale;
    for (int point = 0; point<16; point += point_px> 3 * COMPASS_SPACING_PX ? 1
                        : 2 * point_px > COMPASS_SPACING_PX                 ? 2
                                                                            : 4)
        add_compass_point(strokes, labels, canvas, point);
}
