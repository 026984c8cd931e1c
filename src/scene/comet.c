#include "scene/comet.h"

enum { COMA_PUFFS = 9, DUST_AGES = 56, DUST_SIZES = 20, ION_RAYS = 3, ION_PUFFS = 150 };
static const double FAINTEST_VMAG = 15;
static const double DUST_SPEED_M_S = 150, ION_SPEED_M_S = 400e3;
/* Over the head's light, for a great comet. */
static const double DUST_LIGHT = 3.5, ION_LIGHT = 0.5;

typedef struct comet {
    const es_scene *scene;
    const es_scene_body *seen;
    double coma_m, tail_m; /* the coma's radius and the tails' length */
    double coma_lux;
    double greatness; /* from 0 for a bare green coma to 1 for a great comet's dust */
    double faintest_cd_m2;
    es_puff *puffs;
    int count;
} comet;

/* Sizes follow Andreas Kammerer's fits to observed comets, from the magnitude at 1 au from the eye. */
static comet comet_of(const es_scene *scene, const es_scene_body *seen) {
    const double au = es_length(seen->sight.to_star_m) / ES_AU_M;
    const double vmag = fmax(seen->body->coma_vmag + seen->body->coma_slope * log10(au), -6);
    return (comet){scene,
                   seen,
                   .coma_m = 0.5e6 * pow(10, 3.25 - vmag * (0.07 + 0.0033 * vmag)) * (1 - pow(10, -2 * au)) *
                             (1 - pow(10, -au)),
                   .tail_m = 1e9 * pow(10, 2.1 - vmag * (0.19 + 0.0075 * vmag)) * (1 - pow(10, -4 * au)) *
                             (1 - pow(10, -2 * au)),
                   .coma_lux = es_lux_of_vmag(seen->sight.vmag) - es_lux_of_vmag(seen->sight.globe_vmag),
                   .greatness = es_smoothstep(9, 3, vmag)};
}

static bool is_active(const es_scene_body *seen) {
    const double frozen_au = 25; /* the farthest that any coma has been seen, which was Hale-Bopp's */
    return seen->body->coma_slope > 0 && es_length(seen->sight.to_star_m) < frozen_au * ES_AU_M &&
           seen->sight.vmag < FAINTEST_VMAG;
}

/* Puffs that halve in width and in light add up to a brightness that falls as 1 / radius. */
static double coma_width_m(const comet *one, int puff) {
    return ldexp(0.45 * one->coma_m, -puff);
}
static double coma_weight(const comet *one, int puff) {
    const double width_px =
        coma_width_m(one, puff) / one->seen->sight.distance_m * one->scene->projection.y_per_radian;
    return (puff + 1 < COMA_PUFFS ? ldexp(0.5, -puff) : ldexp(1, -puff)) * es_smoothstep(0.7, 2, width_px);
}

double es_coma_share(const es_scene *scene, const es_scene_body *body) {
    if (!is_active(body)) return 0;
    const comet one = comet_of(scene, body);
    double share = 0;
    for (int puff = 0; puff < COMA_PUFFS; puff++) share += coma_weight(&one, puff);
    return share * one.coma_lux / es_lux_of_vmag(body->sight.vmag);
}

/* `lux` is what it would give at the nucleus's distance. One that the eye is inside fades away. */
static void add_puff(comet *one, es_vec3 offset_m, double width_m, es_rgb lux) {
    const es_scene *scene = one->scene;
    const es_projection *projection = &scene->projection;
    const es_vec3 from_eye_m =
        es_add_scaled(offset_m, one->seen->sight.apparent, one->seen->sight.distance_m);
    const double distance_m = es_length(from_eye_m),
                 width = fmax(width_m / distance_m, 0.7 / projection->y_per_radian);
    const double gain = es_square(one->seen->sight.distance_m / distance_m) * es_smoothstep(0.3, 0.1, width) /
                        (ES_TAU * width * width);
    es_image_point point;
    if (!(es_luminance(lux) * gain > one->faintest_cd_m2) ||
        !es_scene_project(scene, es_unit(from_eye_m), &point))
        return;
    const double height_px =
        width * (projection->kind == ES_EQUIRECT ? projection->y_per_radian : 1 / sqrt(point.solid_angle));
    const double width_px = width * width / point.solid_angle / height_px;
    const double stretch = width_px / (width * projection->x_per_radian);
    if (stretch > 8 || fabs(point.x - projection->width / 2.0) > projection->width / 2.0 + 4 * width_px ||
        fabs(point.y - projection->height / 2.0) > projection->height / 2.0 + 4 * height_px)
        return;
    one->puffs[one->count++] =
        (es_puff){(float)point.x,
                  (float)point.y,
                  (float)width_px,
                  (float)height_px,
                  {(float)(lux.r * gain), (float)(lux.g * gain), (float)(lux.b * gain)}};
}

static es_rgb dust_colour(const comet *one) {
    return es_rgb_with_luminance(
        es_rgb_mul(one->scene->bodies[one->seen->sight.star].body->tint, (es_rgb){1.08, 1, 0.85}), 1);
}

/* The outer coma glows green in the Swan bands of C2. */
static void add_coma(comet *one) {
    const es_rgb gas = es_rgb_with_luminance((es_rgb){0.3, 1, 0.8}, 1);
    for (int puff = 0; puff < COMA_PUFFS; puff++) {
        const es_rgb colour = es_rgb_mix(dust_colour(one), gas, (1 - 0.6 * one->greatness) * pow(0.75, puff));
        add_puff(one, (es_vec3){0}, coma_width_m(one, puff),
                 es_rgb_scale(colour, one->coma_lux * coma_weight(one, puff)));
    }
}

/* Where a grain is after `age_s`, when light pressure cancels `beta` of the star's pull. */
static es_vec3 drifted_m(es_state grain, double gm, double age_s, double beta) {
    for (int steps_left = 200; age_s > 0; steps_left--) {
        const double distance_m = es_length(grain.position_m);
        const double step_s =
            fmin(age_s, fmax(0.05 * distance_m * sqrt(distance_m / gm), age_s / steps_left));
        const es_vec3 middle_m = es_add_scaled(grain.position_m, grain.velocity_m_s, step_s / 2);
        grain.velocity_m_s = es_add_scaled(grain.velocity_m_s, middle_m,
                                           -(1 - beta) * gm * step_s / pow(es_dot(middle_m, middle_m), 1.5));
        grain.position_m = es_add_scaled(middle_m, grain.velocity_m_s, step_s / 2);
        age_s -= step_s;
    }
    return grain.position_m;
}

/* What lies within the coma is already in the head's magnitude. */
static double past_head(const comet *one, es_vec3 offset_m) {
    return es_smoothstep(0, 1.5 * one->coma_m, es_length(offset_m));
}

/* Grains of each size leave the nucleus at rest and follow their own orbits (Finson and Probstein 1968). */
static void add_dust(comet *one) {
    const double gm = one->scene->bodies[one->seen->sight.star].body->gm_m3_s2,
                 star_m = es_length(one->seen->sight.to_star_m);
    const double oldest_s = star_m * sqrt(2 * one->tail_m / (0.6 * gm));
    const es_rgb lux =
        es_rgb_scale(dust_colour(one), one->coma_lux * DUST_LIGHT * (0.05 + 0.95 * one->greatness));
    for (int age = 0; age < DUST_AGES; age++) {
        const double part = (age + 0.5) / DUST_AGES, age_s = oldest_s * part,
                     reach_m = one->tail_m * part * part / 0.6;
        const es_state left = es_body_state_from_parent(one->scene->pose.observer.system, one->seen->index,
                                                        es_instant_after(one->seen->sight.emitted, -age_s));
        const es_vec3 nucleus_m = drifted_m(left, gm, age_s, 0);
        const double width_m = 0.12 * one->coma_m + DUST_SPEED_M_S * age_s + 0.025 * reach_m +
                               1.2 * one->tail_m * part / DUST_AGES;
        const double shed = 6 * part * (1 - part) / DUST_AGES;
        for (int size = 0; size < DUST_SIZES; size++) {
            const double beta = (size + 0.5) / DUST_SIZES,
                         share = 12 * beta * es_square(1 - beta) / DUST_SIZES;
            const es_vec3 offset_m = es_sub(drifted_m(left, gm, age_s, beta), nucleus_m);
            add_puff(one, offset_m, width_m, es_rgb_scale(lux, shed * share * past_head(one, offset_m)));
        }
    }
}

/* Carbon monoxide ions glow blue, and the wind carries them straight out, less the comet's own motion. */
static void add_ions(comet *one) {
    const es_vec3 outward = es_unit(es_scale(one->seen->sight.to_star_m, -1));
    const es_vec3 downwind =
        es_unit(es_add_scaled(outward, one->seen->sight.state.velocity_m_s, -1 / ION_SPEED_M_S));
    const es_rgb lux =
        es_rgb_with_luminance((es_rgb){0.2, 0.55, 1.5}, one->coma_lux * ION_LIGHT / (ION_RAYS * ION_PUFFS));
    for (int ray = 0; ray < ION_RAYS; ray++) {
        const es_vec3 aside = es_turn(es_perpendicular(downwind), downwind, 2.4 * ray);
        for (int puff = 0; puff < ION_PUFFS; puff++) {
            const double part = (puff + 0.5) / ION_PUFFS, along_m = 1.4 * one->tail_m * part * part;
            const es_vec3 offset_m = es_add_scaled(es_scale(downwind, along_m), aside, 0.014 * ray * along_m);
            add_puff(one, offset_m, 0.08 * one->coma_m + 2 * one->tail_m * part / ION_PUFFS,
                     es_rgb_scale(lux, 6 * part * (1 - part) * (2 - ray / 2.0) / 1.5));
        }
    }
}

int es_comet_puffs(const es_scene *scene, int body, double faintest_cd_m2, es_puff puffs[ES_MOST_PUFFS]) {
    _Static_assert(COMA_PUFFS + DUST_AGES * DUST_SIZES + ION_RAYS * ION_PUFFS <= ES_MOST_PUFFS,
                   "all puffs fit");
    const es_scene_body *seen = &scene->bodies[body];
    if (!is_active(seen)) return 0;
    comet one = comet_of(scene, seen);
    one.faintest_cd_m2 = faintest_cd_m2;
    one.puffs = puffs;
    const es_cone frame = es_projection_cone(&scene->projection, 8);
    const double reach_m = 2 * (one.tail_m + one.coma_m),
                 reach =
                     reach_m < seen->sight.distance_m ? asin(reach_m / seen->sight.distance_m) + 0.02 : ES_PI;
    if (es_angle(frame.axis, es_apply(scene->pose.icrf_to_camera, seen->sight.apparent)) >
        frame.half_angle + reach)
        return 0;
    add_coma(&one);
    const double tail_px = one.tail_m / seen->sight.distance_m * scene->projection.y_per_radian;
    /* From inside the head, the tails would be a glow over half the sky. */
    one.coma_lux *=
        es_smoothstep(2, 8, tail_px) * es_smoothstep(one.coma_m, 6 * one.coma_m, seen->sight.distance_m);
    if (one.coma_lux * es_square(scene->projection.y_per_radian) <= faintest_cd_m2 * tail_px)
        return one.count;
    add_dust(&one);
    add_ions(&one);
    return one.count;
}
