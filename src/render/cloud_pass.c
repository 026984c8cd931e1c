#include "render/cloud_pass.h"

#include <stdio.h>
#include <stdlib.h>

#include "atmosphere/radiance.h"
#include "render/air_view.h"
#include "render/projection_uniforms.h"
#include "render/stage.h"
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

void es_cloud_pass_release(es_cloud_pass *pass) {
    if (!pass->field) return;
    free(pass->field);
    glDeleteTextures(2, (GLuint[]){pass->voxels, pass->detail});
    es_target_release(&pass->marched);
    es_target_release(&pass->marched_far);
    es_target_release(&pass->ground_range);
    es_target_release(&pass->nearness);
    *pass = (es_cloud_pass){0};
}

static void run_out_of_memory(es_gpu *gpu) {
    if (gpu->error.status == ES_OK) (void)es_out_of_memory(&gpu->error);
}

const es_cloud_field *es_cloud_pass_field(es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene) {
    const es_cloud_settings *clouds = &scene->environment->clouds;
    es_cloud_layer layer;
    if (clouds->coverage <= 0 || clouds->quality == ES_CLOUDS_OFF) es_cloud_pass_release(pass);
    if (!es_scene_clouds(scene, &layer)) return NULL;
    if (!pass->field) pass->field = calloc(1, sizeof *pass->field);
    if (pass->field && es_cloud_field_shape(pass->field, clouds->seed, clouds->coverage)) return pass->field;
    run_out_of_memory(gpu);
    return NULL;
}

static void upload(GLuint *texture, int side, int levels, const void *codes) {
    const bool fresh = !*texture;
    if (fresh) glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_3D, *texture);
    if (fresh) {
        glTexStorage3D(GL_TEXTURE_3D, 1, GL_RGBA8, side, side, levels);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, levels == side ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, side, side, levels, GL_RGBA, GL_UNSIGNED_BYTE, codes);
}

static es_vec3 level_direction(const es_cloud_pass *pass, const es_scene *scene, const es_light *light) {
    return es_apply(pass->layer.globe_to_level, es_globe_direction(scene->home->body, light->direction));
}

/* Until the last cloud in sight has lost it, the star outshines any neighbour. */
static void aim_light(es_cloud_pass *pass, const es_scene *scene) {
    const double LAST_LIT = -0.1;
    const es_vec3 star = level_direction(pass, scene, &scene->home->star);
    pass->star_leads = star.z > LAST_LIT || es_luminance(scene->home->shine.lux) <= 0;
    const es_vec3 toward = pass->star_leads ? star : level_direction(pass, scene, &scene->home->shine);
    /* Rounded, and not kept from an earlier frame, so that a frame depends on nothing before it. */
    const double step = TIERS[es_scene_cloud_quality(scene)].light_step;
    const es_vec3 rounded = {round(toward.x / step), round(toward.y / step), round(toward.z / step)};
    pass->light = es_div(es_unit(rounded), pass->layer.voxel_m);
    pass->seen_trust = es_smoothstep(0.2, 0.08, toward.z) * es_smoothstep(0, 300, pass->layer.bottom_m);
    const es_vec3 source = (pass->star_leads ? scene->home->star : scene->home->shine).direction;
    const es_vec3 seen = es_scene_bend(scene, es_unapply(scene->home->icrf_to_body, source));
    pass->light_seen = pass->seen_trust > 0 ? es_scene_past_clouds(scene, seen) : 1;
}

void es_cloud_pass_prepare(es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene) {
    pass->active = es_cloud_pass_field(pass, gpu, scene) && es_scene_clouds(scene, &pass->layer);
    pass->to_draw = pass->active;
    if (!pass->active) return;
    es_cloud_field *field = pass->field;
    aim_light(pass, scene);
    if (!es_cloud_field_light(field, es_unit(pass->light))) run_out_of_memory(gpu);
    if (pass->noise_version != field->noise_version)
        upload(&pass->detail, ES_DETAIL_SIDE, ES_DETAIL_SIDE, field->noise.detail);
    if (pass->voxel_version != field->voxel_version)
        upload(&pass->voxels, ES_CLOUD_SIDE, ES_CLOUD_LEVELS, field->voxels);
    pass->noise_version = field->noise_version;
    pass->voxel_version = field->voxel_version;
    const double extinction = pass->layer.extinction;
    pass->shares =
        es_cloud_field_shares(field, extinction / es_length(pass->light), extinction * pass->layer.voxel_m.z);
    es_gpu_pass_done(gpu, "cloud volumes");
}

const char *es_cloud_pass_defines(const es_cloud_pass *pass, const es_scene *scene,
                                  const es_scene_body *subject) {
    if (!pass->active || subject != scene->home) return "";
    return es_scene_cloud_quality(scene) == ES_CLOUDS_HIGH ? "CLOUD_VOLUME CLOUD_FINE" : "CLOUD_VOLUME";
}

void es_cloud_pass_bind(const es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene,
                        const es_scene_body *subject) {
    if (!pass->active || subject != scene->home) return;
    const es_cloud_layer *layer = &pass->layer;
    const es_cloud_shares shares = pass->shares;
    es_set_sampler(gpu, "cloud_voxels", GL_TEXTURE_3D, pass->voxels);
    es_set_sampler(gpu, "cloud_detail", GL_TEXTURE_3D, pass->detail);
    es_set_mat3(gpu, "globe_to_cloud", layer->globe_to_level);
    es_set_vec3(gpu, "cloud_voxel_m", layer->voxel_m);
    es_set_vec3(gpu, "cloud_eye", layer->eye);
    es_set_vec3(gpu, "cloud_coarse", layer->coarse);
    es_set_vec3(gpu, "cloud_fine", layer->fine);
    es_set_vec4(gpu, "cloud_layer", layer->radius_m, scene->eye.height_m, layer->extinction, layer->presence);
    const es_vec3 light = es_unit(pass->light);
    es_set_vec4(gpu, "cloud_light", light.x, light.y, light.z, layer->extinction / es_length(pass->light));
    es_set_vec2(gpu, "cloud_sightline", pass->light_seen, pass->seen_trust);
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
                           .y_per_radian = frame->y_per_radian / pixels};
}

/* Lamps light a cloud from below with some ten times the glow that they give a clear zenith (Kyba et al.
 * 2011).
 */
static es_rgb lamplight(const es_scene *scene) {
    return es_rgb_scale(es_spectrum_rgb(es_lamp_spectrum()), 10 * scene->air.townglow_cd_m2);
}

typedef enum cloud_order { BEHIND_GROUND, OVER_SMOOTH_GROUND, OVER_RELIEF } cloud_order;

typedef struct cloud_drawing {
    cloud_order order;
    const struct tier *tier;
    es_projection grid;
    es_pixel_box box; /* the part of the grid that is needed */
    es_pixel_box frame_box;
    es_vec3 to_grid; /* from the frame's pixels: an offset and a scale */
} cloud_drawing;

static void fill(es_stage *stage, const cloud_drawing *drawing, es_target *target) {
    es_target_ensure(stage->gpu, target, drawing->grid.width, drawing->grid.height, stage->gpu->light_format);
    es_target_bind(target);
    es_stage_draw_box(stage, drawing->box);
}

static void find_ground_range(es_cloud_pass *pass, es_stage *stage, const cloud_drawing *drawing) {
    es_gpu_use(stage->gpu, "screen.vert.glsl", "cloud_range.frag.glsl", "");
    es_set_texture(stage->gpu, "nearness", &pass->nearness.colour);
    es_set_vec3(stage->gpu, "to_marched", drawing->to_grid);
    fill(stage, drawing, &pass->ground_range);
}

static void march(es_cloud_pass *pass, es_stage *stage, const cloud_drawing *drawing) {
    es_gpu *gpu = stage->gpu;
    const es_scene *scene = stage->scene;
    const es_vec3 radii = scene->home->body->radii_m;
    const es_mat3 body_to_globe = {{{1, 0, 0}, {0, radii.x / radii.y, 0}, {0, 0, radii.x / radii.z}}};
    char defines[64];
    snprintf(defines, sizeof defines, "%s%s", drawing->tier->defines,
             drawing->order == OVER_RELIEF ? " RELIEF" : "");
    es_stage_use(stage, "screen.vert.glsl", "cloud_march.frag.glsl", scene->home, defines);
    es_projection_bind(gpu, &drawing->grid);
    es_set_mat3(gpu, "camera_to_globe", es_compose(body_to_globe, scene->home->camera_to_body));
    es_set_vec2(gpu, "cloud_ground", es_scene_ground_height_m(scene) - scene->eye.height_m,
                drawing->order == BEHIND_GROUND);
    es_set_rgb(gpu, "ground_albedo", es_spectrum_rgb(scene->air.medium.ground_albedo));
    es_set_rgb(gpu, "lamplight", lamplight(scene));
    es_set_float(gpu, "cloud_top", pass->field->top);
    es_set_float(gpu, "cloud_deck", pass->shares.deck);
    es_set_texture(gpu, "ground_range", &pass->ground_range.colour);
    es_set_texture(gpu, "marched", &pass->ground_range.colour); /* unread, but it may not be the target */
    es_set_int(gpu, "far_side", 0);
    fill(stage, drawing, &pass->marched);
    if (drawing->order != OVER_RELIEF) return;
    es_set_texture(gpu, "marched", &pass->marched.colour);
    es_set_int(gpu, "far_side", 1);
    fill(stage, drawing, &pass->marched_far);
}

/* Where the sky is kept apart, they are laid over it there, and over only what else the frame holds. */
static void cover_sky_layer(const es_cloud_pass *pass, es_stage *stage, const cloud_drawing *drawing) {
    const es_target *marched = drawing->order == OVER_RELIEF ? &pass->marched_far : &pass->marched;
    const double scale = drawing->to_grid.z * stage->sky->step;
    es_target_bind(stage->sky->target);
    es_gpu_use(stage->gpu, "screen.vert.glsl", "cloud_cover.frag.glsl", "");
    es_set_texture(stage->gpu, "marched", &marched->colour);
    es_set_vec3(stage->gpu, "to_marched",
                (es_vec3){drawing->to_grid.x - scale, drawing->to_grid.y - scale, scale});
    glBlendFuncSeparate(GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE);
    const int step = stage->sky->step;
    const es_pixel_box box = drawing->frame_box;
    es_stage_draw_box(
        stage, (es_pixel_box){box.x / step, box.y / step, box.width / step + 3, box.height / step + 3});
}

static void cover(const es_cloud_pass *pass, es_stage *stage, const cloud_drawing *drawing,
                  es_pixel_box touched) {
    es_gpu *gpu = stage->gpu;
    const bool apart = stage->sky && stage->sky->texture;
    glEnable(GL_BLEND);
    if (apart) cover_sky_layer(pass, stage, drawing);
    const es_pixel_box box = apart && drawing->order == BEHIND_GROUND
                                 ? es_box_overlap(touched, drawing->frame_box)
                                 : drawing->frame_box;
    es_target_bind(stage->target);
    es_gpu_use(gpu, "screen.vert.glsl", "cloud_cover.frag.glsl",
               drawing->order == OVER_RELIEF ? "RELIEF" : "");
    es_set_texture(gpu, "marched", &pass->marched.colour);
    es_set_texture(gpu, "marched_far", &pass->marched_far.colour);
    es_set_texture(gpu, "ground_range", &pass->ground_range.colour);
    es_set_texture(gpu, "nearness", &pass->nearness.colour);
    es_set_vec3(gpu, "to_marched", drawing->to_grid);
    glBlendFuncSeparate(apart ? GL_DST_ALPHA : GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE);
    es_stage_draw_box(stage, box);
    es_stage_resume(stage);
}

static void draw(es_cloud_pass *pass, es_stage *stage, cloud_order order) {
    const es_scene *scene = stage->scene;
    const es_projection *frame = &scene->projection;
    const double lowest = order == BEHIND_GROUND ? es_scene_lowest_sky(scene) : -ES_PI / 2;
    const es_cone sky = {es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)), ES_PI / 2 - lowest};
    const es_pixel_box box = es_cone_bounds(frame, sky), touched = stage->touched;
    pass->to_draw = false;
    if (!box.width) return;
    const struct tier *tier = &TIERS[es_scene_cloud_quality(scene)];
    /* What the wind will smear needs less resolution, which pays for the instants that smear it. */
    const double pixels =
        fmax(scene->still ? tier->still_pixels : tier->pixels, fmin(scene->cloud_blur_px / 16, 6));
    const es_projection grid = coarser(frame, box, pixels);
    const cloud_drawing drawing = {
        order, tier,
        grid,  {0, 0, cells_over(box.width, pixels), cells_over(box.height, pixels)},
        box,   {grid.axis_x - frame->axis_x / pixels, grid.axis_y - frame->axis_y / pixels, 1 / pixels}};
    glDisable(GL_BLEND);
    if (order == OVER_RELIEF) find_ground_range(pass, stage, &drawing);
    march(pass, stage, &drawing);
    es_gpu_pass_done(stage->gpu, "clouds");
    cover(pass, stage, &drawing, touched);
    es_gpu_pass_done(stage->gpu, "cloud cover");
}

void es_cloud_pass_draw_behind(es_cloud_pass *pass, es_stage *stage, double highest_m) {
    const double highest_over_eye_m = fmax(highest_m - stage->scene->eye.height_m, 0);
    if (pass->to_draw && pass->layer.bottom_m > highest_over_eye_m) draw(pass, stage, BEHIND_GROUND);
}

void es_cloud_pass_draw(es_cloud_pass *pass, es_stage *stage, bool relief) {
    if (pass->to_draw) draw(pass, stage, relief ? OVER_RELIEF : OVER_SMOOTH_GROUND);
}
