#include "render/passes/clouds/pass.h"

#include <stdio.h>

#include "atmosphere/radiance.h"
#include "render/passes/air/view.h"
#include "render/passes/body_plan.h"
#include "render/passes/clouds/hill_shade.h"
#include "render/passes/clouds/underlight.h"
#include "render/passes/projection_uniforms.h"
#include "render/passes/terrain/pass.h"
#include "scene/scene_clouds.h"

static const struct tier {
    double pixels;       /* of the frame, along a side of one that is marched */
    double still_pixels; /* the same in a photograph */
    double light_step;   /* the shadows are made again when the light has turned this far, in radians */
    const char *defines;
} TIERS[] = {
    [ES_CLOUDS_LOW] = {6, 4, 0.01, "LIGHT_STEPS=0 STEP=0.9"},
    [ES_CLOUDS_MEDIUM] = {4, 2, 0.004, "LIGHT_STEPS=1 STEP=0.6"},
    [ES_CLOUDS_HIGH] = {1.25, 1.25, 0.0005, "LIGHT_STEPS=4 STEP=0.14"},
};

enum { MARGIN = 3 }; /* marched pixels past the frame, for the filter that enlarges them */

typedef struct cloud_memory {
    es_texture voxels, detail;
    unsigned generation, voxel_version, noise_version; /* of the field that those hold */
    es_target marched, marched_far, ground_range, nearness;

    es_hill_shade hills;

    bool active, sheeted; /* there are heaps, and sheets. The rest is for the drawing under way */
    bool to_draw;
    es_cloud_sheets sheets;
    es_cloud_layer layer;
    bool star_leads;               /* it casts the shadows, and not the brightest neighbour */
    es_vec3 light;                 /* toward that source, in voxels a metre */
    double light_seen, seen_trust; /* cloud_sightline */
    es_cloud_shares shares;
    es_underlight towns;
} cloud_memory;

static void empty(cloud_memory *pass, es_gpu *gpu) {
    es_texture_release(gpu, &pass->voxels);
    es_texture_release(gpu, &pass->detail);
    es_texture_release(gpu, &pass->towns.map);
    es_target *targets[] = {&pass->marched, &pass->marched_far, &pass->ground_range, &pass->nearness};
    for (int index = 0; index < ES_COUNT(targets); index++) es_target_release(gpu, targets[index]);
    *pass = (cloud_memory){.hills = pass->hills, .sheeted = pass->sheeted, .sheets = pass->sheets};
}

static void upload(es_gpu *gpu, es_texture *texture, int side, int depth, const void *codes) {
    es_texture_ensure(gpu, texture,
                      (es_texture){.kind = ES_TEXTURE_3D,
                                   .width = side,
                                   .height = side,
                                   .depth = depth,
                                   .format = ES_RGBA8,
                                   .repeats = ES_REPEAT_X | ES_REPEAT_Y | (depth == side ? ES_REPEAT_Z : 0)});
    es_texture_write(texture, 0, codes);
}

static es_vec3 level_direction(const cloud_memory *pass, const es_scene *scene, const es_light *light) {
    return es_apply(pass->layer.globe_to_level, es_globe_direction(scene->home->body, light->direction));
}

/* Until the last cloud in sight has lost it, the star outshines any neighbour. */
static void aim_light(cloud_memory *pass, const es_scene *scene) {
    const double LAST_LIT = -0.1;
    const es_vec3 star = level_direction(pass, scene, &scene->home->star);
    pass->star_leads = star.z > LAST_LIT || es_luminance(scene->home->neighbour.lux) <= 0;
    const es_vec3 toward = pass->star_leads ? star : level_direction(pass, scene, &scene->home->neighbour);
    /* Rounded, and not kept from an earlier frame, so that a frame depends on nothing before it. */
    const double step = TIERS[es_scene_cloud_quality(scene)].light_step;
    const es_vec3 rounded = {round(toward.x / step), round(toward.y / step), round(toward.z / step)};
    pass->light = es_div(es_unit(rounded), pass->layer.voxel_m);
    pass->seen_trust = es_smoothstep(0.2, 0.08, toward.z) * es_smoothstep(0, 300, pass->layer.bottom_m);
    const es_vec3 source = (pass->star_leads ? scene->home->star : scene->home->neighbour).direction;
    const es_vec3 seen = es_scene_bend(scene, es_unapply(scene->home->icrf_to_body, source));
    pass->light_seen = pass->seen_trust > 0 ? es_scene_past_clouds(scene, seen) : 1;
}

static void prepare(void *memory, es_drawing *drawing) {
    cloud_memory *pass = memory;
    es_gpu *gpu = drawing->gpu;
    const es_scene *scene = drawing->scene;
    es_cloud_field *field = drawing->cache->clouds;
    pass->sheeted = es_scene_sheets(scene, &pass->sheets);
    const bool unused = !field && !pass->sheeted && !pass->hills.shades;
    if (unused || pass->generation != drawing->cache->cloud_generation) empty(pass, gpu);
    pass->generation = drawing->cache->cloud_generation;
    pass->active = field && scene->cloud_field && es_scene_clouds(scene, &pass->layer);
    pass->to_draw = pass->active || pass->sheeted;
    pass->towns.share = 0;
    if (pass->to_draw)
        es_underlight_prepare(&pass->towns, drawing,
                              pass->active ? pass->layer.bottom_m
                                           : pass->sheets.middle_m - scene->eye.height_m);
    if (!field || !pass->active) return;
    aim_light(pass, scene);
    if (!es_cloud_field_light(field, es_unit(pass->light))) es_gpu_out_of_memory(gpu);
    if (pass->noise_version != field->noise_version)
        upload(gpu, &pass->detail, ES_DETAIL_SIDE, ES_DETAIL_SIDE, field->noise.detail);
    if (pass->voxel_version != field->voxel_version)
        upload(gpu, &pass->voxels, ES_CLOUD_SIDE, ES_CLOUD_LEVELS, field->voxels);
    pass->noise_version = field->noise_version;
    pass->voxel_version = field->voxel_version;
    const double extinction = pass->layer.extinction;
    pass->shares =
        es_cloud_field_shares(field, extinction / es_length(pass->light), extinction * pass->layer.voxel_m.z);
    es_gpu_pass_done(gpu, "cloud volumes");
}

const char *es_cloud_defines(const es_drawing *drawing, const es_scene_body *subject) {
    const cloud_memory *pass = drawing->memory[ES_PASS_clouds];
    const es_scene *scene = drawing->scene;
    static const char *const defines[2][3] = {
        {"", "CLOUD_VOLUME", "CLOUD_VOLUME CLOUD_FINE"},
        {"SHEETS", "SHEETS CLOUD_VOLUME", "SHEETS CLOUD_VOLUME CLOUD_FINE"}};
    if (subject != scene->home) return "";
    return defines[pass->sheeted][pass->active ? 1 + (es_scene_cloud_quality(scene) == ES_CLOUDS_HIGH) : 0];
}

void es_cloud_bind(const es_drawing *drawing, const es_scene_body *subject) {
    const cloud_memory *pass = drawing->memory[ES_PASS_clouds];
    const es_scene *scene = drawing->scene;
    es_gpu *gpu = drawing->gpu;
    if (subject != scene->home) return;
    if (pass->sheeted) {
        const es_sheet_shares under = es_cloud_sheet_shares(
            &scene->environment->clouds, fabs(es_dot(es_scene_up(scene), scene->star->sight.apparent)));
        es_set_vec2(gpu, "sheet_shares", es_mix(1, under.open, pass->sheets.presence),
                    under.scattered * pass->sheets.presence);
    }
    if (!pass->active) return;
    const es_cloud_layer *layer = &pass->layer;
    const es_cloud_shares shares = pass->shares;
    es_set_texture(gpu, "cloud_voxels", &pass->voxels);
    es_set_texture(gpu, "cloud_detail", &pass->detail);
    es_set_mat3(gpu, "globe_to_cloud", layer->globe_to_level);
    es_set_vec3(gpu, "cloud_voxel_m", layer->voxel_m);
    es_set_vec3(gpu, "cloud_eye", layer->eye);
    es_set_vec3(gpu, "cloud_coarse", layer->coarse);
    es_set_vec3(gpu, "cloud_fine", layer->fine);
    es_set_vec4(gpu, "cloud_layer", layer->radius_m, scene->eye.height_m, layer->extinction, layer->presence);
    const es_vec3 light = es_unit(pass->light);
    es_set_vec4(gpu, "cloud_light", light.x, light.y, light.z, layer->extinction / es_length(pass->light));
    es_set_vec3(gpu, "cloud_sightline",
                (es_vec3){pass->light_seen, pass->seen_trust, pass->towns.share * pass->towns.overhead_lux});
    es_set_vec4(gpu, "cloud_shares", shares.open, shares.scattered, shares.sky, pass->star_leads);
}

static int cells_over(int length, double pixels) {
    return (int)ceil(length / pixels) + 2 * MARGIN + 1;
}

/* A coarser grid over `box`. It is fixed to the lens's axis, so that the tiles of a picture agree. */
static es_projection coarser(const es_projection *frame, es_pixel_box box, double pixels) {
    const double left = floor((box.x - frame->axis_x) / pixels) - MARGIN;
    const double bottom = floor((box.y - frame->axis_y) / pixels) - MARGIN;
    return (es_projection){.kind = frame->kind,
                           .width = cells_over(frame->width, pixels),
                           .height = cells_over(frame->height, pixels),
                           .axis_x = -left,
                           .axis_y = -bottom,
                           .x_per_radian = frame->x_per_radian / pixels,
                           .y_per_radian = frame->y_per_radian / pixels,
                           .distortion = frame->distortion};
}

/* Lamps light a cloud from below with some ten times the glow that they give a clear zenith
 * (Kyba et al. 2011). */
static es_rgb lamplight(const es_scene *scene) {
    return es_rgb_scale(es_spectrum_rgb(es_lamp_spectrum()), 10 * scene->air.townglow_cd_m2);
}

typedef enum cloud_order { BEHIND_GROUND, OVER_SMOOTH_GROUND, OVER_RELIEF } cloud_order;

typedef struct cloud_plan {
    cloud_order order;
    const struct tier *tier;
    es_projection grid;
    es_pixel_box box; /* the part of the grid that is needed */
    es_pixel_box frame_box;
    es_vec3 to_grid; /* from the frame's pixels: an offset and a scale */
} cloud_plan;

static void fill(es_drawing *drawing, const cloud_plan *plan, es_target *target) {
    es_target_ensure(drawing->gpu, target, plan->grid.width, plan->grid.height, drawing->gpu->light_format);
    es_gpu_fill(drawing->gpu, (es_draw){.target = target, .clip = &plan->box});
}

static void find_ground_range(cloud_memory *pass, es_drawing *drawing, const cloud_plan *plan) {
    es_gpu_use(drawing->gpu, NULL, "cloud_range.frag.glsl", "");
    es_set_texture(drawing->gpu, "nearness", &pass->nearness.colour);
    es_set_vec3(drawing->gpu, "to_marched", plan->to_grid);
    fill(drawing, plan, &pass->ground_range);
}

static void bind_sheets(const cloud_memory *pass, es_gpu *gpu, const es_scene *scene) {
    const es_cloud_sheets *sheets = &pass->sheets;
    const es_cloud_settings *clouds = &scene->environment->clouds;
    es_set_mat3(gpu, "globe_to_sheet", sheets->globe_to_sheet);
    es_set_vec4(gpu, "sheet_levels", sheets->middle_m, sheets->cirrus_m, scene->eye.height_m,
                sheets->presence);
    es_set_vec4(gpu, "sheet_place", sheets->x_km, sheets->y_km, clouds->middle, clouds->cirrus);
    es_set_float(gpu, "sheet_seed", 0.5 + 29 * (clouds->seed % 97));
}

/* Only the settled picture has them, and only where the heaps leave gaps. */
static bool casts_shafts(const cloud_memory *pass, const es_scene *scene) {
    return pass->active && es_scene_cloud_quality(scene) == ES_CLOUDS_HIGH &&
           scene->environment->clouds.coverage < 1 && pass->layer.top_m > 0;
}

static void march(cloud_memory *pass, es_drawing *drawing, const cloud_plan *plan) {
    es_gpu *gpu = drawing->gpu;
    const es_scene *scene = drawing->scene;
    const es_vec3 radii = scene->home->body->radii_m;
    const es_mat3 body_to_globe = {{{1, 0, 0}, {0, radii.x / radii.y, 0}, {0, 0, radii.x / radii.z}}};
    char defines[128];
    snprintf(defines, sizeof defines, "%s%s%s%s%s%s%s%s", plan->tier->defines,
             plan->order == OVER_RELIEF ? " RELIEF" : "", pass->towns.share > 0 ? " TOWNS" : "",
             pass->active && pass->shares.deck > 0 ? " CLOUD_DECK" : "",
             casts_shafts(pass, scene) ? " CLOUD_SHAFTS" : "", pass->hills.shades ? " HILL_SHAFTS" : "",
             scene->environment->clouds.middle > 0 ? " MIDDLE" : "",
             scene->environment->clouds.cirrus > 0 ? " CIRRUS" : "");
    es_drawing_use(drawing, scene->home, defines);
    if (pass->towns.share > 0) es_underlight_bind(&pass->towns, gpu, scene);
    es_projection_bind(gpu, &plan->grid);
    es_set_mat3(gpu, "camera_to_globe", es_compose(body_to_globe, scene->home->camera_to_body));
    es_set_vec4(gpu, "cloud_ground", es_scene_ground_height_m(scene) - scene->eye.height_m,
                plan->order == BEHIND_GROUND, scene->air.medium.radius_m + scene->eye.height_m,
                scene->eye.height_m);
    if (pass->sheeted) bind_sheets(pass, gpu, scene);
    if (pass->hills.shades) es_hill_shade_bind(&pass->hills, gpu);
    es_set_rgb(gpu, "ground_albedo", es_spectrum_rgb(scene->air.medium.ground_albedo));
    es_set_rgb(gpu, "lamplight", lamplight(scene));
    es_set_float(gpu, "cloud_top", pass->active ? scene->cloud_field->top : 0);
    es_set_float(gpu, "sample_dither", drawing->dither);
    es_set_float(gpu, "cloud_deck", pass->shares.deck);
    es_set_texture(gpu, "ground_range", &pass->ground_range.colour);
    es_set_texture(gpu, "marched", &pass->ground_range.colour); /* unread, but it may not be the target */
    es_set_int(gpu, "far_side", 0);
    fill(drawing, plan, &pass->marched);
    if (plan->order != OVER_RELIEF) return;
    es_set_texture(gpu, "marched", &pass->marched.colour);
    es_set_int(gpu, "far_side", 1);
    fill(drawing, plan, &pass->marched_far);
}

/* Where the sky is kept apart, they are laid over it there, and over only what else the frame holds. */
static void cover_sky_layer(const cloud_memory *pass, es_drawing *drawing, const cloud_plan *plan) {
    const es_target *marched = plan->order == OVER_RELIEF ? &pass->marched_far : &pass->marched;
    const double scale = plan->to_grid.z * drawing->sky->step;
    es_gpu_use(drawing->gpu, NULL, "cloud_cover.frag.glsl", "");
    es_set_texture(drawing->gpu, "marched", &marched->colour);
    es_set_vec3(drawing->gpu, "to_marched",
                (es_vec3){plan->to_grid.x - scale, plan->to_grid.y - scale, scale});
    const int step = drawing->sky->step;
    const es_pixel_box box = plan->frame_box;
    const es_pixel_box texels = {box.x / step, box.y / step, box.width / step + 3, box.height / step + 3};
    es_gpu_fill(drawing->gpu, (es_draw){.target = drawing->sky->target, .blend = ES_FILTER, .clip = &texels});
}

static void cover(const cloud_memory *pass, es_drawing *drawing, const cloud_plan *plan) {
    es_gpu *gpu = drawing->gpu;
    const bool apart = es_drawing_keeps_sky_apart(drawing);
    if (apart) cover_sky_layer(pass, drawing, plan);
    const es_pixel_box box = apart && plan->order == BEHIND_GROUND
                                 ? es_box_overlap(drawing->touched, plan->frame_box)
                                 : plan->frame_box;
    es_gpu_use(gpu, NULL, "cloud_cover.frag.glsl", plan->order == OVER_RELIEF ? "RELIEF" : "");
    es_set_texture(gpu, "marched", &pass->marched.colour);
    es_set_texture(gpu, "marched_far", &pass->marched_far.colour);
    es_set_texture(gpu, "ground_range", &pass->ground_range.colour);
    es_set_texture(gpu, "nearness", &pass->nearness.colour);
    es_set_vec3(gpu, "to_marched", plan->to_grid);
    es_drawing_fill(drawing, box);
}

static void draw(cloud_memory *pass, es_drawing *drawing, cloud_order order) {
    const es_scene *scene = drawing->scene;
    const es_projection *frame = &scene->projection;
    const double lowest = order == BEHIND_GROUND ? es_scene_lowest_sky(scene) : -ES_PI / 2;
    const es_cone sky = {es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)), ES_PI / 2 - lowest};
    const es_pixel_box box = es_cone_bounds(frame, sky);
    pass->to_draw = false;
    if (!box.width) return;
    const struct tier *tier = &TIERS[es_scene_cloud_quality(scene)];
    /* What the wind will smear needs less resolution, which pays for the instants that smear it. */
    const double for_shadows_alone = 3, own = scene->still ? tier->still_pixels : tier->pixels;
    const double pixels =
        fmax(pass->active || pass->sheeted ? own : for_shadows_alone, fmin(scene->cloud_blur_px / 16, 6));
    const es_projection grid = coarser(frame, box, pixels);
    const es_vec3 to_grid = {grid.axis_x - frame->axis_x / pixels, grid.axis_y - frame->axis_y / pixels,
                             1 / pixels};
    const es_pixel_box cells = {0, 0, cells_over(box.width, pixels), cells_over(box.height, pixels)};
    const es_pixel_box strip = {(int)floor(drawing->strip.x / pixels + to_grid.x) - MARGIN, 0,
                                cells_over(drawing->strip.width, pixels) + 1, cells.height};
    const cloud_plan plan = {order, tier, grid, es_box_overlap(cells, strip), box, to_grid};
    if (order == OVER_RELIEF) find_ground_range(pass, drawing, &plan);
    march(pass, drawing, &plan);
    es_gpu_pass_done(drawing->gpu, "clouds");
    cover(pass, drawing, &plan);
    es_gpu_pass_done(drawing->gpu, "cloud cover");
}

/* Just before the home's ground, if they are all behind it. */
static void draw_behind_ground(void *memory, es_drawing *drawing, es_body_plan *ground) {
    cloud_memory *pass = memory;
    const double highest_over_eye_m = fmax(ground->highest_m - drawing->scene->eye.height_m, 0);
    if (!ground->home) return;
    es_hill_shade_find(&pass->hills, drawing);
    pass->to_draw |= pass->hills.shades;
    const double bottom_m =
        pass->active ? pass->layer.bottom_m : pass->sheets.middle_m - drawing->scene->eye.height_m;
    const bool shafts = pass->hills.shades || casts_shafts(pass, drawing->scene);
    if (pass->to_draw && !shafts && bottom_m > highest_over_eye_m) draw(pass, drawing, BEHIND_GROUND);
}

static void draw_over_ground(void *memory, es_drawing *drawing) {
    cloud_memory *pass = memory;
    if (!pass->to_draw) return;
    const bool relief = es_terrain_was_drawn(drawing);
    if (relief) {
        const es_texture *frame = &drawing->target->colour;
        const es_pixel_box read = es_box_grown(drawing->strip, ES_RELIEF_MARGIN_PX);
        es_target_ensure(drawing->gpu, &pass->nearness, frame->width, frame->height, frame->format);
        es_terrain_draw_nearness(drawing->memory, drawing->gpu, drawing->scene,
                                 (es_draw){.target = &pass->nearness, .clip = &read});
    }
    draw(pass, drawing, relief ? OVER_RELIEF : OVER_SMOOTH_GROUND);
}

const es_pass es_clouds_pass = {.name = "clouds",
                                .fragment = "clouds.frag.glsl",
                                .inputs = ES_INPUTS_OF_SKY | ES_INPUT_CLOUDS,
                                .light = ES_LIGHT_SURFACE,
                                .blend = ES_FILTER,
                                .memory_size = sizeof(cloud_memory),
                                .prepare = prepare,
                                .draw_body = draw_behind_ground,
                                .draw_front = draw_over_ground};
