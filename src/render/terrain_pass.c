#include "render/terrain_pass.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "render/projection_uniforms.h"
#include "terrain/patches/palette.h"

/* The samples drawn at once. A taller block is a little faster, and costs a software driver 25 MB more. */
enum { NOTES_WIDTH = 2048, NOTES_HEIGHT = 512 };

typedef struct drawing {
    es_terrain_pass *pass;
    es_stage *stage;
    const es_relief_view *view;
    const es_projection *frame;
    int count;
    es_quarter_instance *instances, *in_block;
    es_extent *extents;
    int across, up; /* samples a pixel */
} drawing;

static void upload(es_terrain_pass *pass, es_patch *patch) {
    if (patch && es_patch_atlas_upload(&pass->atlas, patch, pass->selection.shadows_whole)) pass->drawn = 0;
}

static void put(float to[4], es_vec3 vector, double last) {
    to[0] = (float)vector.x, to[1] = (float)vector.y, to[2] = (float)vector.z, to[3] = (float)last;
}

static es_quarter_instance instance_of(const drawing *work, const es_chosen_quarter *chosen) {
    const es_relief_view *view = work->view;
    const es_patch *patch = chosen->patch;
    const es_vec3 from_eye_m = es_sub(patch->origin_m, view->ground.eye_m);
    double from_m = 0, to_m = 0;
    es_morph_range(&work->pass->selection, &view->terrain, patch->grid.level, &from_m, &to_m);
    const double range = es_length(es_div(from_eye_m, view->radii_m)) -
                         (view->from_afar ? es_length(es_div(view->ground.eye_m, view->radii_m)) : 0);
    es_quarter_instance one;
    put(one.in_camera, es_apply(view->ground.body_to_camera, from_eye_m), patch->slot);
    put(one.from_eye, from_eye_m, patch->parent ? patch->parent->slot : 0);
    put(one.from_centre, es_div(patch->origin_m, view->radii_m),
        16 * patch->grid.face + 8 * (patch->row & 1) + 4 * (patch->column & 1) + chosen->quarter);
    put(one.lengths, (es_vec3){from_m, patch->parent ? 1 / (to_m - from_m) : 0, range},
        0.7 * es_grid_spacing(patch->grid.level) * view->terrain.radius_m);
    return one;
}

/* Also finds the box that they fall in. */
static void list_instances(drawing *work) {
    es_terrain_pass *pass = work->pass;
    const es_projection *frame = work->frame;
    es_ground_view in_frame = work->view->ground;
    in_frame.projection = *frame;
    es_extent all = {frame->width, frame->height, 0, 0};
    for (int index = 0; index < pass->selection.count; index++) {
        const es_chosen_quarter *chosen = &pass->selection.quarters[index];
        const es_extent extent = es_quarter_extent(&chosen->patch->quarters[chosen->quarter], &in_frame);
        if (!es_extent_meets(extent, 0, 0, frame->width, frame->height)) continue;
        upload(pass, chosen->patch);
        upload(pass, chosen->patch->parent);
        work->extents[work->count] = extent;
        work->instances[work->count++] = instance_of(work, chosen);
        all = (es_extent){fmin(all.left, extent.left), fmin(all.bottom, extent.bottom),
                          fmax(all.right, extent.right), fmax(all.top, extent.top)};
    }
    const int x = (int)fmax(all.left, 0), y = (int)fmax(all.bottom, 0);
    pass->box = (es_pixel_box){x, y, (int)fmin(all.right + 1, frame->width) - x,
                               (int)fmin(all.top + 1, frame->height) - y};
    if (!work->count) pass->box = (es_pixel_box){0};
}

static void use_program(const drawing *work, const char *vertex, const char *fragment) {
    char defines[64];
    snprintf(defines, sizeof defines, "%s %s %s", es_projection_defines(work->frame),
             work->view->from_afar ? "FROM_AFAR" : "", work->across == 1 ? "ONE_READ" : "");
    es_gpu_use(work->stage->gpu, vertex, fragment, defines);
}

static void ensure_notes(es_terrain_pass *pass, es_gpu *gpu, int width, int height) {
    if (pass->notes.colour.width >= width && pass->notes.colour.height >= height) return;
    width = (int)fmax(width, pass->notes.colour.width), height = (int)fmax(height, pass->notes.colour.height);
    es_target_ensure(gpu, &pass->notes, width, height, GL_RGBA32UI);
    if (!pass->depth) glGenRenderbuffers(1, &pass->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, pass->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, pass->depth);
}

static void draw_triangles(const drawing *work, es_pixel_box block, int count) {
    es_terrain_pass *pass = work->pass;
    es_gpu *gpu = work->stage->gpu;
    const es_projection *frame = work->frame;
    es_target_bind(&pass->notes);
    glViewport(0, 0, block.width * work->across, block.height * work->up);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    glClearBufferfv(GL_DEPTH, 0, (const float[1]){1});
    use_program(work, "terrain.vert.glsl", "terrain.frag.glsl");

    es_set_mat3(gpu, "body_to_camera", work->view->ground.body_to_camera);
    es_set_vec3(gpu, "per_radii", es_div((es_vec3){1, 1, 1}, work->view->radii_m));
    es_set_vec4(gpu, "to_clip", 2 * frame->x_per_radian / block.width, 2 * frame->y_per_radian / block.height,
                2 * (frame->axis_x - block.x) / block.width - 1,
                2 * (frame->axis_y - block.y) / block.height - 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    /* The whole sphere is drawn in halves, so that no triangle crosses its seam. */
    const int sides = frame->kind == ES_EQUIRECT;
    for (int half = -sides; half <= sides; half++) {
        es_set_float(gpu, "turn", half * ES_PI);
        es_patch_atlas_draw(&pass->atlas, gpu, work->in_block, count);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    es_gpu_pass_done(gpu, "terrain mesh");
}

/* Triangles leave a hole round the nadir of the whole sphere, so its rows repeat the first that is clear. */
static int first_clear_row(const drawing *work, es_pixel_box block) {
    const es_projection *frame = work->frame;
    const double hole = 2.5 * work->pass->cache.stride / work->pass->selection.cells_away;
    const double row = frame->axis_y - (ES_PI / 2 - hole) * frame->y_per_radian - block.y;
    return frame->kind == ES_EQUIRECT ? (int)es_clamp(row, 0, block.height - 1) : 0;
}

static void draw_block(const drawing *work, es_pixel_box block) {
    es_terrain_pass *pass = work->pass;
    es_gpu *gpu = work->stage->gpu;
    int count = 0;
    for (int index = 0; index < work->count; index++)
        if (es_extent_meets(work->extents[index], block.x, block.y, block.width, block.height))
            work->in_block[count++] = work->instances[index];
    if (!count) return;
    draw_triangles(work, block, count);
    es_target_bind(&pass->relief);
    use_program(work, "screen.vert.glsl", "terrain_resolve.frag.glsl");
    es_set_texture(gpu, "notes", &pass->notes.colour);
    es_set_texture(gpu, "relief_atlas", &pass->atlas.relief);
    es_set_texture(gpu, "colour_atlas", &pass->atlas.colour);
    es_set_vec2(gpu, "block_corner", block.x, block.y);
    es_set_vec2(gpu, "samples", work->across, work->up);
    es_set_int(gpu, "first_clear_row", first_clear_row(work, block));
    es_stage_draw_box(work->stage, block);
    es_gpu_pass_done(gpu, "terrain textures");
}

/* A long exposure draws the same ground many times. */
static bool is_drawn(const drawing *work) {
    const es_projection *frame = work->frame;
    const double view[] = {frame->kind,   frame->width,        frame->height, frame->axis_x,
                           frame->axis_y, frame->y_per_radian, work->across,  work->up};
    const uint64_t seed = es_hash_bytes(work->view->terrain.settings.kind, view, sizeof view);
    const uint64_t hash = es_hash_bytes(seed, work->instances, work->count * sizeof(es_quarter_instance));
    const bool same = hash == work->pass->drawn;
    work->pass->drawn = hash;
    return same;
}

static void draw_blocks(drawing *work) {
    es_terrain_pass *pass = work->pass;
    es_gpu *gpu = work->stage->gpu;
    const es_projection *frame = work->frame;
    es_target_ensure(gpu, &pass->relief, frame->width, frame->height, GL_RGBA32UI);
    es_target_bind(&pass->relief);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    glDisable(GL_BLEND);
    const es_pixel_box box = pass->box;
    const int wide = (int)fmin(box.width, (double)NOTES_WIDTH / work->across),
              tall = (int)fmin(box.height, (double)NOTES_HEIGHT / work->up);
    if (work->count) ensure_notes(pass, gpu, wide * work->across, tall * work->up);
    for (int y = box.y; y < box.y + box.height; y += tall)
        for (int x = box.x; x < box.x + box.width; x += wide)
            draw_block(work, (es_pixel_box){x, y, (int)fmin(wide, box.x + box.width - x),
                                            (int)fmin(tall, box.y + box.height - y)});
}

void es_terrain_pass_shape(es_terrain_pass *pass, const es_gpu *gpu, es_quality quality) {
    es_relief_shape_cache(&pass->cache, quality, es_patch_atlas_room(gpu));
}

void es_terrain_pass_draw(es_terrain_pass *pass, es_stage *stage, const es_relief_view *view,
                          const es_projection *frame) {
    es_terrain_pass_shape(pass, stage->gpu, stage->scene->quality);
    es_patch_atlas_ensure(&pass->atlas, stage->gpu, &pass->cache);
    es_ground_view ground = view->ground;
    ground.budget = (int)(view->budget_share * pass->cache.usual);
    es_patch_tree *tree = es_patch_tree_of(&pass->cache, &view->terrain);
    if (!es_select_patches(&pass->selection, &pass->cache, tree, &ground))
        (void)es_out_of_memory(&stage->gpu->error);
    pass->shadow_share = es_smoothstep(0.45, 0.15, es_angle(tree->cast.direction, ground.light.direction));
    stage->unsettled |= !pass->selection.shadows_whole || tree->cast.key != ground.light.key;

    const size_t most = (size_t)pass->selection.count + 1;
    drawing work = {pass, stage, view, frame, .across = view->samples_across, .up = view->samples_up};
    work.instances = es_stage_allocate(stage, 2 * most * sizeof(es_quarter_instance));
    work.extents = es_stage_allocate(stage, most * sizeof(es_extent));
    if (work.instances && work.extents) {
        work.in_block = work.instances + most;
        list_instances(&work);
        es_gpu_pass_done(stage->gpu, "terrain patches");
        if (!is_drawn(&work)) draw_blocks(&work);
    }
    if (stage->gpu->error.status != ES_OK) pass->drawn = 0;
    free(work.instances);
    free(work.extents);
}

void es_terrain_pass_bind(const es_terrain_pass *pass, es_gpu *gpu, const es_relief_view *view, int step) {
    es_set_texture(gpu, "relief_map", &pass->relief.colour);
    es_set_vec2(gpu, "relief_columns", 1.0 / step, step > 1);
    es_set_float(gpu, "relief_fade", view->fade);
    es_set_float(gpu, "eye_excess", view->eye_excess);
    es_set_float(gpu, "cell_range", 1.5 * pass->selection.cells_away);
    const es_body *body = &view->terrain.body;
    es_set_rgb(gpu, "land_albedo", es_land_albedo(body));
    es_set_rgb(gpu, "sea_albedo", es_sea_albedo(body));
    es_set_float(gpu, "own_coast", view->terrain.dem_level >= 0);
    es_set_vec2(gpu, "shadow_light", pass->shadow_share * (view->shadows == ES_SHADOWS_OF_STAR),
                pass->shadow_share * (view->shadows == ES_SHADOWS_OF_NEIGHBOUR));
}

void es_terrain_pass_release(es_terrain_pass *pass) {
    es_patch_cache_release(&pass->cache);
    es_patch_atlas_release(&pass->atlas);
    es_target_release(&pass->notes);
    es_target_release(&pass->relief);
    glDeleteRenderbuffers(1, &pass->depth);
}
