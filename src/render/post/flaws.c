#include "render/post/flaws.h"

/* Air's refractivity at 610 and 465 nm over that at 550, less one (Edlen 1966). */
static const double RED_LIFT = -0.0036, BLUE_LIFT = 0.0086;
static const double UNSEEN_PX = 0.1, FARTHEST_PX = 256, DARK_PUPIL_MM = 7;

static es_vec3 up_in_camera(const es_scene *scene) {
    return es_apply(scene->pose.icrf_to_camera, es_scene_up(scene));
}

/* Fried's theory widens it as the air mass to the power 0.6. Turbulence is taken to thin as the air does. */
double es_seeing_px(const es_lens *lens, const es_scene *whole) {
    const double turbulent_m = 8000;
    if (!whole->in_air) return 0;
    const double above_m = whole->eye.height_m - (whole->pose.on_ground ? whole->pose.ground.height_m : 0);
    const double air_mass = exp(-fmax(above_m, 0) / turbulent_m) / fmax(-up_in_camera(whole).z, 0.05);
    return lens->optics.seeing_arcsec * ES_ARCSEC * pow(air_mass, 0.6) * whole->projection.y_per_radian;
}

es_flaws es_flaws_of(const es_lens *lens, const es_scene *whole) {
    const es_projection *frame = &whole->projection;
    const es_optics *optics = &lens->optics;
    if (frame->kind == ES_EQUIRECT) return (es_flaws){0};
    es_flaws flaws = {.axis_x = frame->axis_x,
                      .axis_y = frame->axis_y,
                      .corner_px = es_lens_corner_mm(lens, frame->width, frame->height) / lens->gauge_mm *
                                   frame->height,
                      .vignetting = {optics->vignetting[0], optics->vignetting[1], optics->vignetting[2]},
                      .red_fringe = optics->red_fringe,
                      .blue_fringe = optics->blue_fringe,
                      .stop_px = optics->eyepiece_mm > 0 ? frame->height / 2.0 : 0,
                      .retina_share = es_square(fmin(1, optics->eyepiece_mm / lens->fstop / DARK_PUPIL_MM))};
    const es_vec3 up = up_in_camera(whole);
    const double level = hypot(up.x, up.y);
    if (optics->dispersion && whole->in_air && level > 0) {
        const double altitude = fmax(asin(es_clamp(-up.z, -1, 1)), 0);
        const double lift_px =
            fmin(es_air_lift(&whole->air, whole->eye.height_m, altitude) * frame->y_per_radian,
                 FARTHEST_PX / BLUE_LIFT);
        flaws.lift_x = lift_px * up.x / level, flaws.lift_y = lift_px * up.y / level;
    }
    const double reach_px =
        fmax(fabs(flaws.red_fringe), fabs(flaws.blue_fringe)) * hypot(frame->width, frame->height) / 2 +
        BLUE_LIFT * hypot(flaws.lift_x, flaws.lift_y);
    flaws.reach_px = reach_px > UNSEEN_PX ? (int)ceil(reach_px) + 1 : 0;
    return flaws;
}

const char *es_flaw_defines(const es_flaws *flaws) {
    static const char *const NAMES[] = {"", "SHADED", "FRINGED", "SHADED FRINGED"};
    return NAMES[(es_length(flaws->vignetting) > 0 || flaws->stop_px > 0) + 2 * (flaws->reach_px > 0)];
}

void es_flaws_bind(es_gpu *gpu, const es_flaws *flaws) {
    if (!*es_flaw_defines(flaws)) return;
    es_set_vec4(gpu, "field", flaws->axis_x, flaws->axis_y, 1 / flaws->corner_px,
                flaws->stop_px > 0 ? flaws->stop_px : 1e9);
    es_set_vec3(gpu, "vignetting", flaws->vignetting);
    es_set_vec3(gpu, "red_shift",
                (es_vec3){RED_LIFT * flaws->lift_x, RED_LIFT * flaws->lift_y, flaws->red_fringe});
    es_set_vec3(gpu, "blue_shift",
                (es_vec3){BLUE_LIFT * flaws->lift_x, BLUE_LIFT * flaws->lift_y, flaws->blue_fringe});
}
