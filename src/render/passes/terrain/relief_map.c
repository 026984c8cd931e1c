#include "render/passes/terrain/relief_map.h"

#include <stdio.h>

#include "base/random.h"
#include "render/passes/projection_uniforms.h"

/* The samples drawn at once. A taller block is a little faster, and costs a software driver 25 MB more. */
enum { BLOCK_WIDTH = 2048, BLOCK_HEIGHT = 512 };

typedef struct relief_work {
    es_relief_map *map;
    es_drawing *drawing;
    es_patch_atlas *atlas;
    int stride;
    const es_relief_view *view;
    const es_projection *frame;
    const es_materials *materials;
    int across, up; /* samples a pixel */
} relief_work;

static void upload(const relief_work *work, es_patch *patch) {
    if (patch && es_patch_atlas_upload(work->atlas, patch, work->map->selection.shadows_whole))
        work->map->contents = 0;
}

static void put(float to[4], es_vec3 vector, double last) {
    to[0] = (float)vector.x, to[1] = (float)vector.y, to[2] = (float)vector.z, to[3] = (float)last;
}

static es_quarter_instance instance_of(const relief_work *work, const es_chosen_quarter *chosen) {
    const es_relief_view *view = work->view;
    const es_patch *patch = chosen->patch;
    const es_vec3 from_eye_m = es_sub(patch->origin_m, view->ground.eye_m);
    double from_m = 0, to_m = 0;
    es_morph_range(&work->map->selection, &view->terrain, patch->grid.level, &from_m, &to_m);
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
static void list_instances(const relief_work *work) {
    es_relief_map *map = work->map;
    const es_projection *frame = work->frame;
    es_ground_view in_frame = work->view->ground;
    in_frame.projection = *frame;
    map->count = 0;
    es_extent all = {frame->width, frame->height, 0, 0};
    for (int index = 0; index < map->selection.count; index++) {
        const es_chosen_quarter *chosen = &map->selection.quarters[index];
        const es_extent extent = es_quarter_extent(&chosen->patch->quarters[chosen->quarter], &in_frame);
        if (!es_extent_meets(extent, 0, 0, frame->width, frame->height)) continue;
        upload(work, chosen->patch);
        upload(work, chosen->patch->parent);
        work->map->extents[work->map->count] = extent;
        work->map->instances[work->map->count++] = instance_of(work, chosen);
        all = (es_extent){fmin(all.left, extent.left), fmin(all.bottom, extent.bottom),
                          fmax(all.right, extent.right), fmax(all.top, extent.top)};
    }
    const double props_px = es_prop_cards_reach_px(work->drawing->scene, work->view);
    all = (es_extent){all.left - props_px, all.bottom - props_px, all.right + props_px, all.top + props_px};
    const int x = (int)fmax(all.left, 0), y = (int)fmax(all.bottom, 0);
    map->box = (es_pixel_box){x, y, (int)fmin(all.right + 1, frame->width) - x,
                              (int)fmin(all.top + 1, frame->height) - y};
    if (!work->map->count) map->box = (es_pixel_box){0};
}

static void use_program(const relief_work *work, const char *vertex, const char *fragment, const char *more) {
    char defines[192];
    snprintf(defines, sizeof defines, "%s %s %s %s", es_projection_defines(work->frame),
             work->view->from_afar ? "FROM_AFAR" : "", work->across == 1 ? "ONE_READ" : "", more);
    es_gpu_use(work->drawing->gpu, vertex, fragment, defines);
}

static void ensure_hits(es_relief_map *map, es_gpu *gpu, int width, int height) {
    if (map->hits.colour.width >= width && map->hits.colour.height >= height) return;
    width = (int)fmax(width, map->hits.colour.width), height = (int)fmax(height, map->hits.colour.height);
    es_target_ensure(gpu, &map->hits, width, height, ES_RGBA32UI);
    es_target_ensure_depth(gpu, &map->hits);
}

static void bind_block(const relief_work *work, es_pixel_box block, int half) {
    es_gpu *gpu = work->drawing->gpu;
    const es_projection *frame = work->frame;
    es_set_mat3(gpu, "body_to_camera", work->view->ground.body_to_camera);
    es_set_vec3(gpu, "per_radii", es_div((es_vec3){1, 1, 1}, work->view->radii_m));
    es_set_vec4(gpu, "to_clip", 2 * frame->x_per_radian / block.width, 2 * frame->y_per_radian / block.height,
                2 * (frame->axis_x - block.x) / block.width - 1,
                2 * (frame->axis_y - block.y) / block.height - 1);
    es_distortion_bind(gpu, &frame->distortion);
    es_set_float(gpu, "turn", half * ES_PI);
}

static void draw_props(const relief_work *work, const es_target *samples, es_pixel_box block, int half) {
    es_gpu *gpu = work->drawing->gpu;
    for (es_prop_kind kind = 0; kind < ES_PROP_KINDS; kind++) {
        if (!es_prop_cards_pick(&work->map->props, gpu, kind, block)) continue;
        char defines[128];
        snprintf(defines, sizeof defines, "%s%s", work->materials->defines, kind == ES_TREE ? " TREES" : "");
        use_program(work, "prop.vert.glsl", "prop.frag.glsl", defines);
        bind_block(work, block, half);
        es_materials_bind(work->materials, gpu, work->view);
        es_prop_cards_draw(&work->map->props, gpu, kind, work->view, samples);
    }
}

/* The whole sphere is drawn in halves, so that no triangle crosses its seam: 0 is ahead, and -1 and 1 behind.
 */
static int half_at(const es_projection *frame, double x) {
    return frame->kind == ES_EQUIRECT ? (int)lround((x - frame->axis_x) / frame->x_per_radian / ES_PI) : 0;
}

static void draw_triangles(const relief_work *work, es_pixel_box block, int count) {
    es_relief_map *map = work->map;
    es_gpu *gpu = work->drawing->gpu;
    es_target samples = map->hits;
    samples.colour.width = block.width * work->across, samples.colour.height = block.height * work->up;
    es_target_clear(gpu, &samples, NULL);
    const int last_half = half_at(work->frame, block.x + block.width - 0.5);
    for (int half = half_at(work->frame, block.x + 0.5); half <= last_half; half++) {
        use_program(work, "terrain.vert.glsl", "terrain.frag.glsl", "");
        bind_block(work, block, half);
        es_patch_atlas_draw(work->atlas, gpu, &samples, map->in_block, count);
        es_gpu_pass_done(gpu, "terrain mesh");
        draw_props(work, &samples, block, half);
        es_gpu_pass_done(gpu, "stones and trees");
    }
}

/* Triangles leave a hole round the nadir of the whole sphere, so its rows repeat the first that is clear. */
static int first_clear_row(const relief_work *work, es_pixel_box block) {
    const es_projection *frame = work->frame;
    const double hole = 2.5 * work->stride / work->map->selection.cells_away;
    const double row = frame->axis_y - (ES_PI / 2 - hole) * frame->y_per_radian - block.y;
    return frame->kind == ES_EQUIRECT ? (int)es_clamp(row, 0, block.height - 1) : 0;
}

static void draw_block(const relief_work *work, es_pixel_box block) {
    es_relief_map *map = work->map;
    es_gpu *gpu = work->drawing->gpu;
    int count = 0;
    for (int index = 0; index < work->map->count; index++)
        if (es_extent_meets(work->map->extents[index], block.x, block.y, block.width, block.height))
            work->map->in_block[count++] = work->map->instances[index];
    if (!count && !es_prop_cards_any(&map->props)) return;
    draw_triangles(work, block, count);
    char defines[128];
    snprintf(defines, sizeof defines, "%s%s", work->materials->defines,
             es_prop_cards_any(&map->props) ? " PROPS" : "");
    use_program(work, NULL, "terrain_resolve.frag.glsl", defines);
    es_projection_bind(gpu, work->frame);
    es_globe_view_bind(gpu, &work->materials->plan->grid_view, &work->view->terrain.body);
    es_materials_bind(work->materials, gpu, work->view);
    es_set_int(gpu, "samples", 1);
    es_set_float(gpu, "eye_excess", work->view->eye_excess);
    es_set_texture(gpu, "hollow_atlas", &work->atlas->hollow);
    es_set_texture(gpu, "hits", &map->hits.colour);
    es_set_texture(gpu, "relief_atlas", &work->atlas->relief);
    es_set_texture(gpu, "colour_atlas", &work->atlas->colour);
    es_set_vec2(gpu, "block_corner", block.x, block.y);
    es_set_vec2(gpu, "hits_a_pixel", work->across, work->up);
    es_set_int(gpu, "first_clear_row", first_clear_row(work, block));
    es_gpu_fill(gpu, (es_draw){.target = &map->pixels, .clip = &block});
    es_gpu_pass_done(gpu, "terrain textures");
}

/* A long exposure draws the same ground many times. */
static uint64_t contents_of(const relief_work *work) {
    const es_projection *frame = work->frame;
    const double view[] = {frame->kind,         frame->width, frame->height, frame->axis_x, frame->axis_y,
                           frame->y_per_radian, work->across, work->up,      work->stride};
    const uint64_t seed = es_hash_bytes(es_materials_key(work->materials) + work->view->terrain.settings.kind,
                                        view, sizeof view);
    return es_hash_bytes(seed, work->map->instances, work->map->count * sizeof(es_quarter_instance));
}

static void draw_blocks(relief_work *work, es_pixel_box columns) {
    es_relief_map *map = work->map;
    es_gpu *gpu = work->drawing->gpu;
    const es_projection *frame = work->frame;
    es_target_ensure(gpu, &map->pixels, frame->width, frame->height, ES_RGBA32UI);
    es_target_clear(gpu, &map->pixels, columns.width < frame->width ? &columns : NULL);
    const es_pixel_box box = es_box_overlap(map->box, columns);
    const int wide = (int)fmin(box.width, (double)BLOCK_WIDTH / work->across),
              tall = (int)fmin(box.height, (double)BLOCK_HEIGHT / work->up);
    if (box.width) ensure_hits(map, gpu, wide * work->across, tall * work->up);
    for (int y = box.y; y < box.y + box.height; y += tall)
        for (int x = box.x; x < box.x + box.width; x += wide)
            draw_block(work, (es_pixel_box){x, y, (int)fmin(wide, box.x + box.width - x),
                                            (int)fmin(tall, box.y + box.height - y)});
}

static es_patch_atlas *atlas_for(es_relief_map *map, const es_drawing *drawing,
                                 const es_patch_cache *patches) {
    es_patch_atlas *atlas = &map->atlases[es_patch_cache_index(drawing->scene->quality)];
    es_patch_atlas_ensure(atlas, drawing->gpu, patches);
    return atlas;
}

void es_relief_map_preload(es_relief_map *map, const es_drawing *drawing, const es_patch_cache *patches) {
    const es_patch_atlas *atlas = atlas_for(map, drawing, patches);
    for (int slot = 0; slot < patches->count; slot++)
        if (patches->patches[slot]->built && es_patch_atlas_upload(atlas, patches->patches[slot], false))
            map->contents = 0;
}

static relief_work work_of(es_relief_map *map, es_drawing *drawing, const es_relief_view *view,
                           const es_patch_cache *patches, const es_projection *frame) {
    return (relief_work){map,  drawing, atlas_for(map, drawing, patches), patches->stride,
                         view, frame,   .across = view->samples_across,   .up = view->samples_up};
}

void es_relief_map_list(es_relief_map *map, es_drawing *drawing, const es_relief_view *view,
                        const es_patch_cache *patches, const es_projection *frame) {
    const relief_work work = work_of(map, drawing, view, patches, frame);
    list_instances(&work);
    es_gpu_pass_done(drawing->gpu, "terrain patches");
}

void es_relief_map_draw(es_relief_map *map, es_drawing *drawing, const es_relief_view *view,
                        const es_patch_cache *patches, const es_projection *frame,
                        const es_materials *materials, int columns) {
    relief_work work = work_of(map, drawing, view, patches, frame);
    work.materials = materials;
    const uint64_t contents = contents_of(&work);
    const int first = contents == map->contents ? map->columns_drawn : 0;
    if (first == 0) es_prop_cards_gather(&map->props, drawing, view, &map->selection, frame);
    if (first < columns) draw_blocks(&work, (es_pixel_box){first, 0, columns - first, frame->height});
    map->contents = drawing->gpu->error.status == ES_OK ? contents : 0;
    map->columns_drawn = first < columns ? columns : first;
}
