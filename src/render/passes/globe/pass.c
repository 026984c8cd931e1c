/* Each pixel's ray is traced to the body's ellipsoid or its relief. */
#include "render/passes/globe/pass.h"

#include "render/passes/air/pass.h"
#include "render/passes/globe/variant.h"
#include "render/passes/globe/waves.h"
#include "render/passes/projection_uniforms.h"
#include "render/passes/terrain/pass.h"
#include "scene/points.h"
#include "scene/reflectance.h"
#include "scene/scene_air.h"
#include "scene/season.h"
#include "terrain/patches/palette.h"

enum { THUMBNAIL_SIDE = 16, THUMBNAIL_SAMPLES = 6 };

typedef struct globe_memory {
    es_appearances appearances;
    es_target thumbnail; /* the body from afar, a few pixels wide, to measure its total light by */
    es_texture blank;
    es_target squeezed;
} globe_memory;

static void use_program(es_drawing *drawing, const es_body_plan *plan, const es_appearance *appearance) {
    char defines[ES_GLOBE_DEFINES_TEXT];
    es_globe_defines(plan, appearance, drawing->scene, defines);
    es_drawing_use(drawing, plan->seen, defines);
    const es_cloud_settings *clouds = &drawing->scene->environment->clouds;
    es_set_vec4(drawing->gpu, "cloud_shell", ES_CLOUD_SHELL_M / plan->seen->body->radii_m.x,
                plan->cloud_share, clouds->quality == ES_CLOUDS_OFF ? 0 : clouds->coverage,
                plan->own_cloud_share);
    es_set_vec2(drawing->gpu, "lamp_shares", plan->aloft,
                plan->home ? es_scene_towns_from_orbit(drawing->scene) : 0);
    const es_season season = es_season_of(drawing->scene, plan->seen->body);
    es_set_vec2(drawing->gpu, "season", season.cos, season.sin);
    es_set_float(drawing->gpu, "deck_share", plan->deck_share);
}

/* Draws the body as it looks from far off in the eye's direction, lit by its star alone and outside any
 * eclipse. Returns the mean that this thumbnail must have, over the starlight, to follow the body's published
 * law. */
static double draw_thumbnail(globe_memory *pass, es_drawing *drawing, es_body_plan plan,
                             const es_appearance *appearance) {
    es_gpu *gpu = drawing->gpu;
    const es_scene_body *seen = plan.seen;
    plan.terrain = false;
    plan.samples = THUMBNAIL_SAMPLES;
    use_program(drawing, &plan, appearance);
    const es_vec3 radii = seen->body->radii_m;
    const double reach =
        1.03 * sin(seen->angular_radius) * seen->sight.distance_m / es_largest_radius(seen->body);
    const double distance = 1000, half_field = 0.01, narrowing = reach / distance / half_field;
    es_globe_view far = plan.view;
    far.distance = distance;
    far.tangent_squared = distance * distance - 1;
    far.camera_to_view = (es_mat3){{{narrowing, 0, 0}, {0, narrowing, 0}, {0, 0, -1}}};

    es_target_ensure(gpu, &pass->thumbnail, THUMBNAIL_SIDE, THUMBNAIL_SIDE, gpu->light_format);
    es_projection_bind(gpu, &(es_projection){.axis_x = THUMBNAIL_SIDE / 2.0,
                                             .axis_y = THUMBNAIL_SIDE / 2.0,
                                             .x_per_radian = THUMBNAIL_SIDE / (2 * half_field),
                                             .y_per_radian = THUMBNAIL_SIDE / (2 * half_field)});
    es_globe_view_bind(gpu, &far, seen->body);
    es_appearance_bind(appearance, gpu, seen->body, true);
    es_set_texture(gpu, "thumbnail", &pass->blank);
    es_set_int(gpu, "samples", THUMBNAIL_SAMPLES);
    es_set_int(gpu, "occluder_count", 0);
    es_set_rgb(gpu, "neighbour_lux", es_grey(0));
    es_set_float(gpu, "thumbnail_scale", 1 / es_luminance(seen->star.lux));
    es_gpu_fill(gpu, (es_draw){.target = &pass->thumbnail});

    const double area_m2 =
        es_square(2 * reach) * radii.x * radii.y * radii.z * es_length(es_div(es_unit(seen->eye_m), radii));
    const double lux = es_lux_of_vmag(seen->body->rings ? seen->sight.vmag : seen->sight.globe_vmag);
    return lux * es_square(seen->sight.distance_m) / area_m2 / es_luminance(seen->star.lux);
}

/* From afar a disc is held to its published brightness. Close up, and as a thin crescent, it is not. */
static double calibration_share(const es_scene_body *seen) {
    const double far = es_smoothstep(log(0.15), log(0.04), log(seen->angular_radius));
    return far * es_smoothstep(165 * ES_DEGREE, 145 * ES_DEGREE, seen->sight.phase_angle);
}

/* Runs the current program on the squeezed frame, and lays the result over the target. */
static void draw_squeezed(globe_memory *pass, es_drawing *drawing, es_pixel_box box, int step) {
    es_gpu *gpu = drawing->gpu;
    const es_projection frame = es_squeezed(drawing->scene->projection, step);
    const es_pixel_box narrow = {box.x / step, box.y, box.width / step + 4, box.height};
    es_projection_bind(gpu, &frame);
    es_target_ensure(gpu, &pass->squeezed, frame.width, frame.height, gpu->light_format);
    es_gpu_fill(gpu, (es_draw){.target = &pass->squeezed, .clip = &narrow});
    es_gpu_use(gpu, NULL, "enlarge.frag.glsl", "");
    es_set_texture(gpu, "source", &pass->squeezed.colour);
    es_set_vec4(gpu, "placing", 1.0 / (step * frame.width), 1.0 / frame.height, 1.0 / frame.width, 0);
    es_drawing_fill(drawing, box);
}

static void draw_globe(globe_memory *pass, es_drawing *drawing, const es_body_plan *plan,
                       const es_appearance *appearance) {
    es_gpu *gpu = drawing->gpu;
    const es_scene_body *seen = plan->seen;
    const double calibration = calibration_share(seen);
    const double wanted_mean = calibration > 0 ? draw_thumbnail(pass, drawing, *plan, appearance) : 0;
    use_program(drawing, plan, appearance);
    es_globe_view_bind(gpu, &plan->view, seen->body);
    es_appearance_bind(appearance, gpu, seen->body, false);
    if (es_has_deck(seen->body) && plan->deck_share == 0)
        es_set_rgb(gpu, "albedo_scale", es_land_albedo(seen->body));
    if (plan->terrain) es_terrain_bind(drawing);
    es_set_vec2(gpu, "stillness", plan->stillness, plan->mirrors || drawing->is_mirror);
    if (es_body_plan_waves(plan)) es_waves_bind(gpu, drawing->scene);
    es_set_texture(gpu, "thumbnail", calibration > 0 ? &pass->thumbnail.colour : &pass->blank);
    es_set_vec2(gpu, "calibration", wanted_mean, calibration);
    es_set_float(gpu, "thumbnail_scale", 0);
    es_set_int(gpu, "samples", plan->samples);
    es_set_float(gpu, "body_gain",
                 es_body_gain(drawing->scene, seen, drawing->exposure) * es_disc_share(seen));
    es_set_float(gpu, "ground_fill", es_look_fill(drawing->exposure, plan->height_m / seen->body->radii_m.x));
    if (plan->step > 1)
        draw_squeezed(pass, drawing, plan->to_light, plan->step);
    else
        es_drawing_fill(drawing, plan->to_light);
}

const es_appearance *es_globe_appearance(es_drawing *drawing, const es_body_plan *plan) {
    globe_memory *pass = drawing->memory[ES_PASS_globe];
    const es_scene *scene = drawing->scene;
    return es_appearance_of(&pass->appearances, drawing, plan->seen->body,
                            es_visible_region(scene, &plan->view, plan->to_light),
                            es_globe_layers(plan, scene));
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    globe_memory *pass = memory;
    const es_scene_body *seen = plan->seen;
    if (seen->body->kind == ES_STAR || !plan->to_light.width) return;
    if (!pass->blank.id) es_texture_of_floats(drawing->gpu, &pass->blank, 1, 1, (const float[4]){0});
    const es_appearance *appearance = es_globe_appearance(drawing, plan);
    if (drawing->unfinished || !es_box_overlap(plan->to_light, drawing->strip).width) return;
    if (!plan->home) es_air_prepare(drawing, seen);
    draw_globe(pass, drawing, plan, appearance);
}

const es_pass es_globe_pass = {.name = "bodies",
                               .vertex = "body.vert.glsl",
                               .fragment = "body.frag.glsl",
                               .inputs = ES_INPUTS_OF_SKY | ES_INPUT_CLOUDS,
                               .light = ES_LIGHT_SURFACE | ES_LIGHT_EMISSIVE,
                               .blend = ES_OVER,
                               .memory_size = sizeof(globe_memory),
                               .draw_body = draw};
