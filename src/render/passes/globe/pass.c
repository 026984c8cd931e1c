/* Each pixel's ray is traced to the body's ellipsoid or its relief. */
#include "render/passes/globe/pass.h"

#include "base/number.h"
#include "render/passes/air/pass.h"
#include "render/passes/globe/cover.h"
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

/* What the thumbnail shows. */
typedef struct measurement {
    uint64_t key;
    unsigned drawing;
    es_vec3 toward[2]; /* the eye and the star */
    double wanted_mean;
} measurement;

/* What a grid was last shaded for. */
typedef struct lighting {
    es_pixel_box box;
    es_instant at;
    double scale;
} lighting;

typedef struct globe_memory {
    es_appearances appearances;
    es_target thumbnail; /* the body from afar, a few pixels wide, to measure its total light by */
    es_texture blank;
    es_target squeezed, halved;
    measurement measured;
    lighting lit;
} globe_memory;

static void use_program(es_drawing *drawing, const es_body_plan *plan, const es_appearance *appearance,
                        const char *more) {
    char defines[ES_GLOBE_DEFINES_TEXT];
    es_globe_defines(plan, appearance, drawing->scene, defines);
    es_append(defines, sizeof defines, "", "%s", more);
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
    plan.samples = drawing->scene->still || seen->diameter_px > THUMBNAIL_SIDE ? THUMBNAIL_SAMPLES : 2;
    use_program(drawing, &plan, appearance, "");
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
    es_set_int(gpu, "samples", plan.samples);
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

static void use_regridding(const es_target *shaded, es_gpu *gpu, es_mat3 to_grid, double gain) {
    const es_vec3 texel = {1.0 / shaded->colour.width, 1.0 / shaded->colour.height, 1};
    es_gpu_use(gpu, NULL, "regrid.frag.glsl", "");
    es_set_texture(gpu, "source", &shaded->colour);
    es_set_mat3(gpu, "to_source", es_compose(es_scaling(texel), to_grid));
    es_set_float(gpu, "gain", gain);
}

/* A draft keeps the last thumbnail while the body is seen and lit from within a degree of where it was. */
static void measure(globe_memory *pass, es_drawing *drawing, const es_body_plan *plan,
                    const es_appearance *appearance) {
    const es_scene_body *seen = plan->seen;
    const es_vec3 *was = pass->measured.toward;
    if (!drawing->scene->still && pass->measured.drawing + 2 >= drawing->number &&
        pass->measured.key == appearance->key &&
        fmax(es_angle(was[0], seen->eye_m), es_angle(was[1], seen->star.direction)) < ES_DEGREE &&
        es_angle(was[0], seen->eye_m) > 0) {
        pass->measured.drawing = drawing->number;
        return;
    }
    pass->measured = (measurement){appearance->key,
                                   drawing->number,
                                   {seen->eye_m, seen->star.direction},
                                   draw_thumbnail(pass, drawing, *plan, appearance)};
    if (drawing->gpu->error.status != ES_OK) pass->measured.key = 0;
}

static void use_shading(globe_memory *pass, es_drawing *drawing, const es_body_plan *plan,
                        const es_appearance *appearance, const char *more) {
    es_gpu *gpu = drawing->gpu;
    const es_scene_body *seen = plan->seen;
    const double calibration = calibration_share(seen);
    use_program(drawing, plan, appearance, more);
    es_globe_view_bind(gpu, &plan->view, seen->body);
    es_appearance_bind(appearance, gpu, seen->body, false);
    if (es_has_deck(seen->body) && plan->deck_share == 0)
        es_set_rgb(gpu, "albedo_scale", es_land_albedo(seen->body));
    if (plan->terrain) es_terrain_bind(drawing);
    es_set_vec2(gpu, "stillness", plan->stillness, plan->mirrors || drawing->is_mirror);
    if (es_body_plan_waves(plan)) es_waves_bind(gpu, drawing->scene);
    es_set_texture(gpu, "thumbnail", calibration > 0 ? &pass->thumbnail.colour : &pass->blank);
    es_set_vec2(gpu, "calibration", calibration > 0 ? pass->measured.wanted_mean : 0, calibration);
    es_set_float(gpu, "thumbnail_scale", 0);
    es_set_int(gpu, "samples", plan->samples);
    es_set_float(gpu, "body_gain",
                 es_body_gain(drawing->scene, seen, drawing->exposure) * es_disc_share(seen));
    es_set_float(gpu, "ground_fill", es_look_fill(drawing->exposure, plan->height_m / seen->body->radii_m.x));
}

/* On a slow driver a grid that stays keeps its light for a moment too: less long where waves move on it. */
static bool is_lit(const globe_memory *pass, const es_drawing *drawing, const es_body_plan *plan,
                   es_pixel_box box) {
    const es_pixel_box lit = es_box_overlap(box, pass->lit.box);
    const double since_s = fabs(es_seconds_between(pass->lit.at, drawing->scene->pose.observer.at));
    return plan->grid_is_old && lit.width == box.width && lit.height == box.height &&
           since_s < (es_body_plan_waves(plan) ? 0.1 : 0.3) &&
           fabs(drawing->exposure->scale / pass->lit.scale - 1) < 0.1;
}

static void draw_on_grid(globe_memory *pass, es_drawing *drawing, const es_body_plan *plan,
                         const es_appearance *appearance) {
    enum { SPARE_ROWS = 16 };
    es_gpu *gpu = drawing->gpu;
    const es_mat3 to_grid = es_body_plan_to_grid(plan, &drawing->scene->projection);
    es_pixel_box box = es_box_mapped(plan->to_light, to_grid, &plan->grid);
    if (!is_lit(pass, drawing, plan, box)) {
        const bool keeps = plan->grid_stays && gpu->is_slow;
        if (keeps) box = (es_pixel_box){0, 0, plan->grid.width, box.y + box.height + SPARE_ROWS};
        use_shading(pass, drawing, plan, appearance, "");
        es_projection_bind(gpu, &plan->grid);
        es_globe_view_bind(gpu, &plan->grid_view, plan->seen->body);
        es_air_turn_camera(drawing, plan->to_grid_camera);
        es_target_ensure(gpu, &pass->squeezed, plan->grid.width, plan->grid.height, gpu->light_format);
        es_gpu_fill(gpu, (es_draw){.target = &pass->squeezed, .clip = &box});
        pass->lit = (lighting){keeps && gpu->error.status == ES_OK ? box : (es_pixel_box){0},
                               drawing->scene->pose.observer.at, drawing->exposure->scale};
    }
    use_regridding(&pass->squeezed, gpu, to_grid, drawing->exposure->scale / pass->lit.scale);
    es_drawing_fill(drawing, plan->to_light);
}

static void fill_beside(es_drawing *drawing, es_pixel_box band, es_pixel_box middle) {
    const int right = middle.x + middle.width;
    es_drawing_fill(drawing,
                    middle.width ? (es_pixel_box){band.x, band.y, middle.x - band.x, band.height} : band);
    if (middle.width)
        es_drawing_fill(drawing, (es_pixel_box){right, band.y, band.x + band.width - right, band.height});
}

/* With the current program, at every other pixel each way. */
static void draw_face(globe_memory *pass, es_drawing *drawing, const es_cover *cover) {
    enum { BANDS_AT_ONCE = 4 };
    es_gpu *gpu = drawing->gpu;
    const es_projection half = es_projection_shrunk(drawing->scene->projection, 2);
    const es_mat3 to_half = es_scaling((es_vec3){0.5, 0.5, 1});
    es_projection_bind(gpu, &half);
    es_set_float(gpu, "relief_step", 2);
    es_target_ensure(gpu, &pass->halved, half.width, half.height, gpu->light_format);
    for (int first = 0; first < cover->count; first += BANDS_AT_ONCE) {
        es_pixel_box part = {0};
        for (int band = first; band < first + BANDS_AT_ONCE && band < cover->count; band++)
            part = es_box_union(part, cover->within[band]);
        part = es_box_mapped(part, to_half, &half);
        es_gpu_fill(gpu, (es_draw){.target = &pass->halved, .clip = &part});
    }
    use_regridding(&pass->halved, gpu, to_half, 1);
    for (int band = 0; band < cover->count; band++) es_drawing_fill(drawing, cover->within[band]);
}

/* A slow driver's draft shades the limb and the rings at every pixel, and the face at fewer. */
static void draw_bands(globe_memory *pass, es_drawing *drawing, const es_body_plan *plan,
                       const es_appearance *appearance) {
    const es_scene *scene = drawing->scene;
    es_cover cover = es_cover_of(scene, plan);
    const bool halves = drawing->gpu->is_slow && !scene->still && scene->quality != ES_QUALITY_HIGH &&
                        scene->resolution > 0.75;
    if (plan->seen->body->rings && cover.count > 1) {
        use_shading(pass, drawing, plan, appearance, "RINGS_ALONE");
        for (int band = 0; band < cover.count; band++)
            fill_beside(drawing, cover.touched[band], cover.globe[band]);
    }
    use_shading(pass, drawing, plan, appearance, "");
    for (int band = 0; band < cover.count; band++)
        fill_beside(drawing, cover.globe[band], halves ? cover.within[band] : (es_pixel_box){0});
    if (halves && cover.count > 1) draw_face(pass, drawing, &cover);
}

const es_appearance *es_globe_appearance(es_drawing *drawing, const es_body_plan *plan) {
    globe_memory *pass = drawing->memory[ES_PASS_globe];
    const es_scene *scene = drawing->scene;
    const es_pixel_box box =
        es_box_grown(plan->to_light, plan->step > 1 && !scene->still ? scene->projection.width / 4 : 0);
    return es_appearance_of(&pass->appearances, drawing, plan->seen->body,
                            es_visible_region(scene, &plan->view, box), es_globe_layers(plan, scene));
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    globe_memory *pass = memory;
    const es_scene_body *seen = plan->seen;
    if (seen->body->kind == ES_STAR || !plan->to_light.width) return;
    if (!pass->blank.id) es_texture_of_floats(drawing->gpu, &pass->blank, 1, 1, (const float[4]){0});
    const es_appearance *appearance = es_globe_appearance(drawing, plan);
    if (drawing->unfinished || !es_box_overlap(plan->to_light, drawing->strip).width) return;
    if (!plan->home) es_air_prepare(drawing, seen);
    if (calibration_share(seen) > 0) measure(pass, drawing, plan, appearance);
    (plan->step > 1 ? draw_on_grid : draw_bands)(pass, drawing, plan, appearance);
}

const es_pass es_globe_pass = {.name = "bodies",
                               .vertex = "body.vert.glsl",
                               .fragment = "body.frag.glsl",
                               .inputs = ES_INPUTS_OF_SKY | ES_INPUT_CLOUDS,
                               .light = ES_LIGHT_SURFACE | ES_LIGHT_EMISSIVE,
                               .blend = ES_OVER,
                               .memory_size = sizeof(globe_memory),
                               .draw_body = draw};
