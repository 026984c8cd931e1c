/* Galaxies, clusters and nebulae. */
#include "astro/catalogue/light_profile.h"
#include "render/passes/deep_sky/pictures.h"
#include "render/passes/projection_uniforms.h"
#include "scene/points.h"
#include "scene/star_limits.h"

/* With fewer pixels to a radian, all that has no picture is a faint speck. */
static const double PROFILES_PER_RADIAN = 3000;

/* A square of sky, as in es_deep_sky_object. */
typedef struct patch {
    es_vec3 centre, right, up;
} patch;

typedef struct sweep {
    es_drawing *drawing;
    es_cone sky;
    double faintest_vmag;
    const char *defines;  /* of the program, until it is in use */
    double along, weight; /* how far through the sample the sky is drawn, and its share of the light */
} sweep;

static es_mat3 camera_to_picture(const es_scene *scene, const patch *square, es_vec3 apparent,
                                 double radius) {
    const es_vec3 forward = apparent;
    const es_vec3 right = es_add_scaled(square->right, forward, -es_dot(square->right, forward));
    const es_vec3 up = es_add_scaled(square->up, forward, -es_dot(square->up, forward));
    const es_mat3 icrf_to_picture = {
        {es_scale(right, 1 / es_dot(right, right)), es_scale(up, 1 / es_dot(up, up)), forward}};
    return es_compose(es_compose(icrf_to_picture, es_transpose(scene->pose.icrf_to_camera)),
                      es_scene_unbending(scene, apparent, radius));
}

static bool may_show(const sweep *s, es_vec3 centre, double radius) {
    return es_dot(s->sky.axis, centre) > cos(fmin(s->sky.half_angle + radius, ES_PI));
}

/* Readies the program to draw it. False if none of it is in the strip. */
static bool aim_at(sweep *s, const patch *square, es_pixel_box *box) {
    es_drawing *drawing = s->drawing;
    const es_scene *scene = drawing->scene;
    const double half_side = es_length(square->right);
    es_vec3 apparent = es_aberrate(&scene->pose.observer, square->centre);
    if (s->along > 0) {
        const es_vec3 later =
            es_unapply(scene->pose.icrf_to_camera, es_apply(drawing->later->pose.icrf_to_camera, apparent));
        apparent = es_unit(es_add_scaled(apparent, es_sub(later, apparent), s->along));
    }
    const es_vec3 seen = es_apply(scene->pose.icrf_to_camera, es_scene_bend(scene, apparent));
    *box = es_cone_bounds(&scene->projection, (es_cone){seen, M_SQRT2 * half_side});
    if (!es_box_overlap(*box, drawing->strip).width) return false;
    if (s->defines) es_drawing_use(drawing, NULL, s->defines);
    s->defines = NULL;
    es_set_float(drawing->gpu, "weight", s->weight * scene->environment->starlight);
    es_set_mat3(drawing->gpu, "camera_to_picture", camera_to_picture(scene, square, apparent, half_side));
    return true;
}

/* In a wide draft a large picture is as soft as the Milky Way round it, and is drawn with that. */
static int coarseness(const es_drawing *drawing, double size_px) {
    const bool soft =
        !drawing->scene->still && drawing->scene->projection.y_per_radian < 2000 && size_px > 24;
    return soft && es_drawing_keeps_sky_apart(drawing) ? drawing->sky->step : 1;
}

static void fill(es_drawing *drawing, es_pixel_box box, int step) {
    const es_projection *frame = &drawing->scene->projection, grid = es_sky_layer_grid(frame, step);
    const es_pixel_box texels = {box.x / step, box.y / step, box.width / step + 3, box.height / step + 3};
    es_projection_bind(drawing->gpu, step > 1 ? &grid : frame);
    if (step > 1)
        es_gpu_fill(drawing->gpu,
                    (es_draw){.target = drawing->sky->target, .blend = ES_OVER, .clip = &texels});
    else
        es_drawing_fill(drawing, box);
}

static void draw_pictures(es_sky_pictures *pictures, sweep s) {
    const double per_radian = s.drawing->scene->projection.y_per_radian;
    es_deep_sky sky;
    es_error error;
    if (!es_drawing_accept(s.drawing, es_deep_sky_open(s.drawing->pack, &sky, &error), &error)) return;
    s.defines = per_radian > 2000 ? "MAGNIFIED" : "";
    /* One target at a time, since a change of target makes a software driver finish its work. */
    for (int coarse = 0; coarse < 2; coarse++)
        for (int index = 0; index < sky.count && sky.objects[index].vmag < s.faintest_vmag; index++) {
            const es_deep_sky_object *object = &sky.objects[index];
            const double half_side = es_length(object->right), size_px = 2 * half_side * per_radian;
            es_pixel_box box;
            const int step = coarseness(s.drawing, size_px);
            if ((step > 1) == coarse && size_px >= 1 && may_show(&s, object->centre, M_SQRT2 * half_side) &&
                aim_at(&s, &(patch){object->centre, object->right, object->up}, &box) &&
                es_sky_picture_bind(pictures, s.drawing, &sky, index, size_px / step))
                fill(s.drawing, box, step);
        }
}

static void draw_profile(sweep *s, const es_light_profile *profile) {
    const es_scene *scene = s->drawing->scene;
    const double reach = 2.5 * profile->radius, pixel = 1 / scene->projection.y_per_radian;
    es_pixel_box box;
    if (profile->radius < pixel || !aim_at(s,
                                           &(patch){profile->centre, es_scale(profile->long_axis, reach),
                                                    es_scale(profile->short_axis, reach)},
                                           &box))
        return;
    float parts[ES_COUNT(profile->parts)][4];
    for (int index = 0; index < ES_COUNT(parts); index++) {
        const es_sersic *part = &profile->parts[index];
        parts[index][0] = (float)part->centre_cd_m2;
        parts[index][1] = (float)(reach / part->scale);
        parts[index][2] = (float)(reach / (part->scale * part->flatness));
        parts[index][3] = (float)(part->power / 2);
    }
    es_set_vec4s(s->drawing->gpu, "parts", parts[0], ES_COUNT(parts));
    es_set_vec4(s->drawing->gpu, "tint", profile->tint.r, profile->tint.g, profile->tint.b,
                0.3 * pixel / reach);
    es_drawing_fill(s->drawing, box);
}

static void draw_profiles(sweep s) {
    const es_deep_sky_row *rows = NULL;
    int count = 0;
    es_error error;
    es_drawing_accept(s.drawing, es_deep_sky_unpictured(s.drawing->pack, &rows, &count, &error), &error);
    s.defines = "PROFILE";
    for (int index = 0; index < count && rows[index].vmag < s.faintest_vmag; index++) {
        const es_deep_sky_row *row = &rows[index];
        es_light_profile profile;
        if (may_show(&s, (es_vec3){row->direction[0], row->direction[1], row->direction[2]}, 2 * row->size) &&
            es_light_profile_of(row, &profile))
            draw_profile(&s, &profile);
    }
}

static void draw(void *memory, es_drawing *drawing) {
    if (!es_look_shows_diffuse(drawing->exposure)) return;
    const es_scene *scene = drawing->scene;
    /* Enhanced lifts diffuse light more than points. */
    const double spare_mag = 1.5;
    const es_scene *last = drawing->later ? drawing->later : scene;
    sweep s = {drawing, es_sky_in_frame(scene, last, 0),
               .faintest_vmag = es_shown_vmag(scene, drawing->exposure) + spare_mag};
    /* A sample of a trailed sky is long, and a galaxy's core would be a row of dots. */
    const double step_px = 1.5, most_steps = 8;
    const double moved = es_angle(es_apply(scene->pose.icrf_to_camera, s.sky.axis),
                                  es_apply(last->pose.icrf_to_camera, s.sky.axis));
    const int steps =
        scene->still ? (int)es_clamp(round(moved * scene->projection.y_per_radian / step_px), 1, most_steps)
                     : 1;
    for (int step = 0; step < steps; step++) {
        s.along = (double)step / steps, s.weight = 1.0 / steps;
        draw_pictures(memory, s);
        if (scene->projection.y_per_radian > PROFILES_PER_RADIAN) draw_profiles(s);
    }
}

const es_pass es_deep_sky_pass = {.name = "deep sky",
                                  .fragment = "deep_sky.frag.glsl",
                                  .inputs = ES_INPUTS_OF_SKY,
                                  .light = ES_LIGHT_DIFFUSE,
                                  .blend = ES_OVER,
                                  .memory_size = sizeof(es_sky_pictures),
                                  .draw_sky = draw};
