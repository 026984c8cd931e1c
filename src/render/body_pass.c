#include "render/body_pass.h"

#include <stdio.h>

#include "render/body_plan.h"
#include "render/corona_pass.h"
#include "render/projection_uniforms.h"
#include "render/waves.h"
#include "scene/points.h"
#include "scene/reflectance.h"
#include "terrain/patches/palette.h"

enum { SKETCH_SIDE = 16, SKETCH_SAMPLES = 6 };

static void bind_view(es_gpu *gpu, const es_globe_view *view, const es_body *body) {
    es_set_mat3(gpu, "camera_to_view", view->camera_to_view);
    es_set_mat3(gpu, "view_to_globe", es_transpose(view->globe_to_view));
    es_set_vec3(gpu, "eye_range",
                (es_vec3){view->distance, view->tangent_squared, sqrt(view->tangent_squared)});
    es_set_vec2(gpu, "globe_size", view->radii_m.x, view->lift_m);
    es_set_vec3(gpu, "globe_shape", es_scale(body->radii_m, 1 / body->radii_m.x));
}

/* The linear law's coefficient in each channel: the Sun's from Allen's tables, and less for hotter stars. */
static es_rgb limb_darkening(const es_body *star) {
    const double cooler = es_clamp(pow(5772 / fmax(star->temperature_k, 2000), 0.55), 0.4, 1.3);
    return es_rgb_scale((es_rgb){0.54, 0.61, 0.71}, cooler);
}

static void draw_star(es_stage *stage, const es_body_plan *plan, es_pixel_box box) {
    const es_scene_body *seen = plan->seen;
    es_gpu *gpu = stage->gpu;
    const es_globe_view view = plan->view;
    const es_rgb mean = es_rgb_scale(seen->lux, es_square(view.distance) / ES_PI);
    es_stage_use(stage, "screen.vert.glsl", "photosphere.frag.glsl", NULL, "");
    bind_view(gpu, &view, seen->body);
    es_set_int(gpu, "samples", plan->samples);
    es_set_rgb(gpu, "mean_radiance", mean);
    es_set_rgb(gpu, "limb_darkening", limb_darkening(seen->body));
    es_eclipser_bind(gpu, stage->scene);
    es_set_float(gpu, "disc_share", stage->scene->star_seen > 0 ? es_disc_share(seen) : 0);
    es_stage_draw_box(stage, box);
}

static void use_program(es_stage *stage, const es_body_plan *plan) {
    char defines[ES_BODY_DEFINES_TEXT];
    es_body_plan_defines(plan, stage->scene, defines);
    es_stage_use(stage, "body.vert.glsl", "body.frag.glsl", plan->seen, defines);
    es_set_vec2(stage->gpu, "cloud_shell", ES_CLOUD_SHELL_M / plan->seen->body->radii_m.x, plan->cloud_share);
    es_set_float(stage->gpu, "deck_share", plan->deck_share);
}

/* Draws the body as it looks from far off in the eye's direction, lit by its star alone and outside any
 * eclipse. Returns the mean that this sketch must have, over the starlight, to follow the body's published
 * law. */
static double draw_sketch(es_body_pass *pass, es_stage *stage, es_body_plan plan) {
    es_gpu *gpu = stage->gpu;
    const es_scene_body *seen = plan.seen;
    plan.terrain = false;
    plan.samples = SKETCH_SAMPLES;
    use_program(stage, &plan);
    const es_vec3 radii = seen->body->radii_m;
    const double reach =
        1.03 * sin(seen->angular_radius) * seen->sight.distance_m / es_largest_radius(seen->body);
    const double distance = 1000, half_field = 0.01, narrowing = reach / distance / half_field;
    es_globe_view far = plan.view;
    far.distance = distance;
    far.tangent_squared = distance * distance - 1;
    far.camera_to_view = (es_mat3){{{narrowing, 0, 0}, {0, narrowing, 0}, {0, 0, -1}}};

    es_target_ensure(gpu, &pass->sketch, SKETCH_SIDE, SKETCH_SIDE, gpu->light_format);
    es_target_bind(&pass->sketch);
    glDisable(GL_BLEND);
    es_projection_bind(gpu, &(es_projection){.axis_x = SKETCH_SIDE / 2.0,
                                             .axis_y = SKETCH_SIDE / 2.0,
                                             .x_per_radian = SKETCH_SIDE / (2 * half_field),
                                             .y_per_radian = SKETCH_SIDE / (2 * half_field)});
    bind_view(gpu, &far, seen->body);
    es_appearance_bind(plan.look, gpu, seen->body, true);
    es_set_texture(gpu, "sketch", &pass->blank);
    es_set_int(gpu, "samples", SKETCH_SAMPLES);
    es_set_int(gpu, "occluder_count", 0);
    es_set_rgb(gpu, "shine_lux", es_grey(0));
    es_set_float(gpu, "sketch_scale", 1 / es_luminance(seen->star.lux));
    es_gpu_draw_screen(gpu);

    const double area_m2 =
        es_square(2 * reach) * radii.x * radii.y * radii.z * es_length(es_div(es_unit(seen->eye_m), radii));
    const double lux = es_lux_of_vmag(seen->body->rings ? seen->sight.vmag : seen->sight.globe_vmag);
    return lux * es_square(seen->sight.distance_m) / area_m2 / es_luminance(seen->star.lux);
}

/* From afar a disc is held to its published brightness. Close up, and as a thread of a crescent, it is not.
 */
static double calibration_share(const es_scene_body *seen) {
    const double far = es_smoothstep(log(0.15), log(0.04), log(seen->angular_radius));
    return far * es_smoothstep(165 * ES_DEGREE, 145 * ES_DEGREE, seen->sight.phase_angle);
}

static es_pixel_box squeezed_box(es_pixel_box box, int step) {
    return step == 1 || !box.width ? box
                                   : (es_pixel_box){box.x / step, box.y, box.width / step + 4, box.height};
}

/* The frame with `step` pixels side by side made one, and a pixel to spare at each side. */
static es_projection squeezed(es_projection frame, int step) {
    if (step == 1) return frame;
    frame.width = (frame.width + step - 1) / step + 2;
    frame.axis_x = frame.axis_x / step + 1;
    frame.x_per_radian /= step;
    return frame;
}

/* Returns the part of `box` that is left to light. */
static es_pixel_box draw_relief(es_body_pass *pass, es_stage *stage, es_body_plan *plan, es_pixel_box box) {
    const es_scene *scene = stage->scene;
    es_error error;
    pass->relief.fade = 0;
    if (!stage->exposure->surroundings_only) /* a meter does as well with the ellipsoid */
        es_stage_accept(stage, es_relief_view_of(&pass->relief, scene, plan->seen, &plan->view, &error),
                        &error);
    plan->terrain = pass->relief.fade > 0;
    pass->step = es_body_plan_step(plan, scene);
    const bool bare_home = plan->home && !plan->seen->body->rings;
    if (!plan->terrain) return bare_home ? es_level_ground_bounds(scene) : box;

    const es_projection frame = squeezed(scene->projection, pass->step);
    es_terrain_pass_draw(&pass->terrain, stage, &pass->relief, &frame);
    const es_selection *selection = &pass->terrain.selection;
    pass->budget_bound |= selection->budget_bound;
    plan->cells_away = selection->cells_away;
    plan->sea_in_view =
        plan->seen->body->sea_share > 0 && (selection->wet || scene->quality == ES_QUALITY_HIGH);
    if (!bare_home) return box;
    es_pixel_box drawn = pass->terrain.box;
    if (pass->step > 1 && drawn.width)
        drawn = (es_pixel_box){0, drawn.y, scene->projection.width, drawn.height};
    return pass->relief.fade == 1 && !plan->sea_in_view ? drawn
                                                        : es_box_union(drawn, es_level_ground_bounds(scene));
}

static double highest_ground_m(const es_body_pass *pass) {
    const es_selection *selection = &pass->terrain.selection;
    double highest_m = -INFINITY;
    for (int index = 0; pass->relief.fade > 0 && index < selection->count; index++) {
        const es_chosen_quarter *chosen = &selection->quarters[index];
        highest_m = fmax(highest_m, chosen->patch->quarters[chosen->quarter].top_m);
    }
    return highest_m;
}

/* Runs the current program on the squeezed frame, and lays the result over the target. */
static void draw_squeezed(es_body_pass *pass, es_stage *stage, es_pixel_box box) {
    es_gpu *gpu = stage->gpu;
    const es_projection frame = squeezed(stage->scene->projection, pass->step);
    es_projection_bind(gpu, &frame);
    es_target_ensure(gpu, &pass->narrow, frame.width, frame.height, gpu->light_format);
    es_target_bind(&pass->narrow);
    glDisable(GL_BLEND);
    es_stage_draw_box(stage, squeezed_box(box, pass->step));
    es_stage_resume(stage);
    es_gpu_use(gpu, "screen.vert.glsl", "enlarge.frag.glsl", "");
    es_set_texture(gpu, "source", &pass->narrow.colour);
    es_set_vec4(gpu, "placing", 1.0 / (pass->step * frame.width), 1.0 / frame.height, 1.0 / frame.width, 0);
    es_stage_draw_box(stage, box);
}

static void draw_globe(es_body_pass *pass, es_stage *stage, const es_body_plan *plan, es_pixel_box box) {
    es_gpu *gpu = stage->gpu;
    const es_scene_body *seen = plan->seen;
    const double calibration = calibration_share(seen);
    const double wanted_mean = calibration > 0 ? draw_sketch(pass, stage, *plan) : 0;
    use_program(stage, plan);
    bind_view(gpu, &plan->view, seen->body);
    es_appearance_bind(plan->look, gpu, seen->body, false);
    if (es_has_deck(seen->body) && plan->deck_share == 0)
        es_set_rgb(gpu, "albedo_scale", es_land_albedo(seen->body));
    if (plan->terrain) es_terrain_pass_bind(&pass->terrain, gpu, &pass->relief, 1);
    if (es_body_plan_waves(plan)) es_waves_bind(gpu, stage->scene);
    es_set_texture(gpu, "sketch", calibration > 0 ? &pass->sketch.colour : &pass->blank);
    es_set_vec2(gpu, "calibration", wanted_mean, calibration);
    es_set_float(gpu, "sketch_scale", 0);
    es_set_int(gpu, "samples", plan->samples);
    es_set_float(gpu, "body_gain", es_body_gain(stage->scene, seen, stage->exposure) * es_disc_share(seen));
    es_set_float(gpu, "ground_fill",
                 stage->exposure->fill *
                     es_smoothstep(0.1, 0.01, fmin(1, plan->height_m / seen->body->radii_m.x)));
    if (pass->step > 1) {
        draw_squeezed(pass, stage, box);
        return;
    }
    es_stage_resume(stage);
    es_stage_draw_box(stage, box);
}

void es_body_pass_draw(es_body_pass *pass, es_stage *stage, const es_scene_body *seen, es_pixel_box box) {
    es_body_plan plan = es_body_plan_of(stage->scene, seen);
    if (seen->body->kind == ES_STAR) {
        draw_star(stage, &plan, box);
        return;
    }
    if (!pass->blank.id) es_texture_of_floats(stage->gpu, &pass->blank, 1, 1, (const float[4]){0});
    box = draw_relief(pass, stage, &plan, box);
    if (plan.home) es_cloud_pass_draw_behind(stage->clouds, stage, highest_ground_m(pass));
    if (box.width) {
        plan.region = es_visible_region(stage->scene, &plan.view, box);
        plan.look = es_appearance_of(&pass->appearances, stage, seen->body, plan.region,
                                     es_body_plan_layers(&plan, stage->scene));
        if (!plan.home) es_air_pass_prepare(stage->air, stage->gpu, stage->scene, seen);
        draw_globe(pass, stage, &plan, box);
    }
    es_stage_resume(stage);
}

void es_body_pass_lend_ground(es_body_pass *pass, const es_gpu *gpu, es_scene *scene) {
    if (!scene->home) return;
    const es_globe_view globe = es_globe_view_of(scene, scene->home);
    es_relief_view view;
    /* The drawing reports a failure. */
    if (es_relief_view_of(&view, scene, scene->home, &globe, NULL) != ES_OK || view.fade < 0.5) return;
    es_terrain_pass_shape(&pass->terrain, gpu, scene->quality);
    scene->patches = &pass->terrain.cache;
    scene->terrain = view.terrain;
}

void es_body_pass_draw_nearness(es_body_pass *pass, es_gpu *gpu, const es_scene *scene) {
    const es_globe_view view = es_globe_view_of(scene, scene->home);
    const bool terrain = pass->relief.fade > 0 && !pass->relief.from_afar;
    char defines[64];
    snprintf(defines, sizeof defines, "%s %s", es_projection_defines(&scene->projection),
             !terrain                           ? ""
             : scene->home->body->sea_share > 0 ? "TERRAIN SEA"
                                                : "TERRAIN");
    es_gpu_use(gpu, "screen.vert.glsl", "nearness.frag.glsl", defines);
    es_projection_bind(gpu, &scene->projection);
    bind_view(gpu, &view, scene->home->body);
    if (terrain) es_terrain_pass_bind(&pass->terrain, gpu, &pass->relief, pass->step);
    es_set_int(gpu, "samples", 1);
    es_gpu_draw_screen(gpu);
}

void es_body_pass_release(es_body_pass *pass) {
    es_appearances_release(&pass->appearances);
    es_target_release(&pass->sketch);
    es_target_release(&pass->narrow);
    es_texture_release(&pass->blank);
    es_terrain_pass_release(&pass->terrain);
}
