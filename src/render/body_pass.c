#include "render/body_pass.h"

#include <stdio.h>

#include "render/corona_pass.h"
#include "render/projection_uniforms.h"
#include "render/waves.h"
#include "scene/points.h"
#include "scene/reflectance.h"
#include "universe/body_class.h"

enum { SKETCH_SIDE = 16, SKETCH_SAMPLES = 6 };
static const double CLOUD_SHELL_M = 8000;

typedef struct body_drawing {
    const es_scene_body *seen;
    const es_body *body;
    es_globe_view view;
    es_map_region region;
    const es_appearance *look;
    double height_m;    /* the eye's, over the body */
    double cloud_share; /* of the mapped clouds, which clear as the eye comes down through them */
    double deck_share;  /* 1 above a deck of cloud, 0 in the air under it */
    bool waves;
    bool terrain;
} body_drawing;

static void bind_view(es_gpu *gpu, const es_globe_view *view, const es_body *body) {
    es_set_mat3(gpu, "camera_to_view", view->camera_to_view);
    es_set_mat3(gpu, "view_to_globe", es_transpose(view->globe_to_view));
    es_set_vec3(gpu, "eye_range",
                (es_vec3){view->distance, view->tangent_squared, sqrt(view->tangent_squared)});
    es_set_vec2(gpu, "globe_size", view->radii_m.x, view->lift_m);
    es_set_vec3(gpu, "globe_shape", es_scale(body->radii_m, 1 / body->radii_m.x));
}

/* A small disc gets enough samples a pixel to hold its light wherever it falls. */
static int samples_a_side(const es_scene_body *seen) {
    return (int)es_clamp(ceil(64 / seen->diameter_px), 1, 24);
}

/* The linear law's coefficient in each channel: the Sun's from Allen's tables, and less for hotter stars. */
static es_rgb limb_darkening(const es_body *star) {
    const double cooler = es_clamp(pow(5772 / fmax(star->temperature_k, 2000), 0.55), 0.4, 1.3);
    return es_rgb_scale((es_rgb){0.54, 0.61, 0.71}, cooler);
}

static void draw_star(es_stage *stage, const es_scene_body *seen, es_pixel_box box) {
    es_gpu *gpu = stage->gpu;
    const es_globe_view view = es_globe_view_of(stage->scene, seen);
    const es_rgb mean = es_rgb_scale(seen->lux, es_square(view.distance) / ES_PI);
    es_stage_use(stage, "screen.vert.glsl", "photosphere.frag.glsl", NULL, "");
    bind_view(gpu, &view, seen->body);
    es_set_int(gpu, "samples", samples_a_side(seen));
    es_set_rgb(gpu, "mean_radiance", mean);
    es_set_rgb(gpu, "limb_darkening", limb_darkening(seen->body));
    es_eclipser_bind(gpu, stage->scene);
    es_set_float(gpu, "disc_share", stage->scene->star_seen > 0 ? es_disc_share(seen) : 0);
    es_stage_draw_box(stage, box);
}

static void use_program(es_stage *stage, const body_drawing *drawing) {
    const es_map_window *const *shown = drawing->look->shown;
    const es_body *body = drawing->body;
    const bool clouds = shown[ES_MAP_CLOUDS] && drawing->cloud_share > 0;
    const bool colour = shown[ES_MAP_COLOUR] && (!es_has_deck(body) || drawing->deck_share > 0);
    const bool sea = drawing->terrain
                         ? body->sea_share > 0
                         : shown[ES_MAP_SEA] && drawing->view.lift_m < 50; /* raised ground is dry */
    const bool flat = drawing->cloud_share == 0 && stage->scene->quality != ES_QUALITY_HIGH;
    const struct {
        bool on;
        const char *name;
    } options[] = {
        {drawing->seen != stage->scene->home, "FROM_AFAR"},
        {body->surface == ES_SURFACE_TEMPERATE, "MATTE"},
        {drawing->deck_share > 0, "DECK"},
        {drawing->terrain, "TERRAIN"},
        {colour, "COLOUR_MAP"},
        {clouds, "CLOUD_MAP"},
        {shown[ES_MAP_LIGHTS] && drawing->cloud_share > 0, "LIGHT_MAP"},
        {sea, "SEA"},
        {sea && shown[ES_MAP_SEA], "SEA_MAP"},
        {sea && drawing->waves, "WAVES"},
        {shown[ES_MAP_NORMALS], "SLOPE_MAP"},
        {drawing->look->rings.id, "RINGS"},
        {!flat && es_appearance_magnified(drawing->look, drawing->region), "MAGNIFIED"},
    };
    char defines[200] = "";
    for (int index = 0, length = 0; index < ES_COUNT(options); index++)
        if (options[index].on)
            length += snprintf(defines + length, sizeof defines - length, "%s ", options[index].name);
    es_stage_use(stage, "body.vert.glsl", "body.frag.glsl", drawing->seen, defines);
    es_set_vec2(stage->gpu, "cloud_shell", CLOUD_SHELL_M / body->radii_m.x, drawing->cloud_share);
    es_set_float(stage->gpu, "deck_share", drawing->deck_share);
}

/* Draws the body as it looks from far off in the eye's direction, lit by its star alone and outside any
 * eclipse. Returns the mean that this sketch must have, over the starlight, to follow the body's published
 * law. */
static double draw_sketch(es_body_pass *pass, es_stage *stage, const body_drawing *drawing) {
    es_gpu *gpu = stage->gpu;
    const es_scene_body *seen = drawing->seen;
    const es_vec3 radii = drawing->body->radii_m;
    const double reach =
        1.03 * sin(seen->angular_radius) * seen->sight.distance_m / es_largest_radius(drawing->body);
    const double distance = 1000, half_field = 0.01, narrowing = reach / distance / half_field;
    es_globe_view far = drawing->view;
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
    bind_view(gpu, &far, drawing->body);
    es_appearance_bind(drawing->look, gpu, drawing->body, true);
    es_set_texture(gpu, "sketch", &pass->blank);
    es_set_int(gpu, "samples", SKETCH_SAMPLES);
    es_set_int(gpu, "occluder_count", 0);
    es_set_rgb(gpu, "shine_lux", es_grey(0));
    es_set_float(gpu, "sketch_scale", 1 / es_luminance(seen->star.lux));
    es_gpu_draw_screen(gpu);

    const double area_m2 =
        es_square(2 * reach) * radii.x * radii.y * radii.z * es_length(es_div(es_unit(seen->eye_m), radii));
    const double lux = es_lux_of_vmag(drawing->body->rings ? seen->sight.vmag : seen->sight.globe_vmag);
    return lux * es_square(seen->sight.distance_m) / area_m2 / es_luminance(seen->star.lux);
}

/* From afar a disc is held to its published brightness. Close up, and as a thread of a crescent, it is not.
 */
static double calibration_share(const body_drawing *drawing) {
    const es_scene_body *seen = drawing->seen;
    const double far = es_smoothstep(log(0.15), log(0.04), log(seen->angular_radius));
    return far * es_smoothstep(165 * ES_DEGREE, 145 * ES_DEGREE, seen->sight.phase_angle);
}

/* Returns the part of `box` that is left to light. */
static es_pixel_box draw_relief(es_body_pass *pass, es_stage *stage, const body_drawing *drawing,
                                es_pixel_box box) {
    const es_scene *scene = stage->scene;
    const bool home = drawing->seen == scene->home;
    es_error error;
    pass->relief.fade = 0;
    if (!stage->exposure->surroundings_only) { /* a meter does as well with the ellipsoid */
        es_stage_accept(stage, es_relief_view_of(&pass->relief, scene, drawing->seen, &drawing->view, &error),
                        &error);
        if (pass->relief.fade > 0) es_terrain_pass_draw(&pass->terrain, stage, &pass->relief);
        if (home) pass->budget_bound = pass->relief.fade > 0 && pass->terrain.selection.budget_bound;
    }
    if (!home || drawing->body->rings) return box;
    if (pass->relief.fade == 0) return es_level_ground_bounds(scene);
    const bool all_relief = pass->relief.fade == 1 && drawing->body->sea_share == 0;
    return all_relief ? pass->terrain.box : es_box_union(pass->terrain.box, es_level_ground_bounds(scene));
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

static void plan_drawing(body_drawing *drawing, es_body_pass *pass, es_stage *stage, es_pixel_box box) {
    const es_scene *scene = stage->scene;
    const bool home = drawing->seen == scene->home;
    drawing->region = es_visible_region(scene, &drawing->view, box);
    drawing->look = es_appearance_of(&pass->appearances, stage, drawing->body, drawing->region);
    drawing->height_m = home ? scene->eye.height_m : INFINITY;
    drawing->cloud_share = es_smoothstep(CLOUD_SHELL_M, 1.25 * CLOUD_SHELL_M, drawing->height_m);
    drawing->waves = drawing->height_m < ES_WAVES_SEEN_M;
    const double top_m = home && scene->in_air ? scene->air.top_m : 0;
    if (es_has_deck(drawing->body))
        drawing->deck_share = top_m > 0 ? es_smoothstep(0.5 * top_m, top_m, drawing->height_m)
                                        : !home || !es_is_landable(drawing->body);
}

void es_body_pass_draw(es_body_pass *pass, es_stage *stage, const es_scene_body *seen, es_pixel_box box) {
    if (seen->body->kind == ES_STAR) {
        draw_star(stage, seen, box);
        return;
    }
    es_gpu *gpu = stage->gpu;
    if (!pass->blank.id) es_texture_of_floats(gpu, &pass->blank, 1, 1, (const float[4]){0});
    body_drawing drawing = {.seen = seen, .body = seen->body, .view = es_globe_view_of(stage->scene, seen)};
    box = draw_relief(pass, stage, &drawing, box);
    if (seen == stage->scene->home) es_cloud_pass_draw_behind(stage->clouds, stage, highest_ground_m(pass));
    if (!box.width) return;
    plan_drawing(&drawing, pass, stage, box);
    if (seen != stage->scene->home) es_air_pass_prepare(stage->air, gpu, stage->scene, seen);
    const double calibration = calibration_share(&drawing);
    double wanted_mean = 0;
    if (calibration > 0) {
        use_program(stage, &drawing);
        wanted_mean = draw_sketch(pass, stage, &drawing);
    }
    drawing.terrain = pass->relief.fade > 0;
    use_program(stage, &drawing);
    if (drawing.terrain) es_terrain_pass_bind(&pass->terrain, gpu, &pass->relief);

    es_stage_resume(stage);
    bind_view(gpu, &drawing.view, seen->body);
    es_appearance_bind(drawing.look, gpu, seen->body, false);
    if (drawing.waves) es_waves_bind(gpu, stage->scene);
    es_set_texture(gpu, "sketch", calibration > 0 ? &pass->sketch.colour : &pass->blank);
    es_set_vec2(gpu, "calibration", wanted_mean, calibration);
    es_set_float(gpu, "sketch_scale", 0);
    es_set_int(gpu, "samples", samples_a_side(seen));
    es_set_float(gpu, "body_gain", es_body_gain(stage->scene, seen, stage->exposure) * es_disc_share(seen));
    es_set_float(gpu, "ground_fill",
                 stage->exposure->fill *
                     es_smoothstep(0.1, 0.01, fmin(1, drawing.height_m / seen->body->radii_m.x)));
    es_stage_draw_box(stage, box);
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
    if (terrain) es_terrain_pass_bind(&pass->terrain, gpu, &pass->relief);
    es_set_int(gpu, "samples", 1);
    es_gpu_draw_screen(gpu);
}

void es_body_pass_release(es_body_pass *pass) {
    es_appearances_release(&pass->appearances);
    es_target_release(&pass->sketch);
    es_texture_release(&pass->blank);
    es_terrain_pass_release(&pass->terrain);
}
