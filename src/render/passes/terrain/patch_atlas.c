#include "render/passes/terrain/patch_atlas.h"

#include <stdlib.h>

enum { COLUMNS = 31, INDEX_ROW = 32 };

static const es_item_layout QUARTER = {sizeof(es_quarter_instance),
                                       {{4, offsetof(es_quarter_instance, in_camera)},
                                        {4, offsetof(es_quarter_instance, from_eye)},
                                        {4, offsetof(es_quarter_instance, from_centre)},
                                        {4, offsetof(es_quarter_instance, lengths)}}};

int es_patch_atlas_room(const es_gpu *gpu) {
    return gpu->largest_texture / ES_PATCH_TEXELS * COLUMNS;
}

/* One quarter's triangles, with a ring of skirt that has no corners. */
static void make_mesh(es_patch_atlas *atlas, es_gpu *gpu) {
    uint16_t indices[6 * INDEX_ROW * INDEX_ROW];
    const int last = atlas->mesh_cells + 1;
    int count = 0;
    for (int y = 0; y <= last; y++)
        for (int x = 0; x <= last; x++) {
            if (x % last == 0 && y % last == 0) continue;
            const int corners[6] = {0, 1, INDEX_ROW + 1, 0, INDEX_ROW + 1, INDEX_ROW};
            for (int corner = 0; corner < 6; corner++)
                indices[count++] = (uint16_t)(y * INDEX_ROW + x + corners[corner]);
        }
    es_mesh_write_indices(gpu, &atlas->mesh, indices, count);
}

void es_patch_atlas_ensure(es_patch_atlas *atlas, es_gpu *gpu, const es_patch_cache *cache) {
    const int rows = (cache->capacity + COLUMNS - 1) / COLUMNS, cells = ES_PATCH_CELLS / 2 / cache->stride,
              side = 2 * cells + 1;
    if (atlas->mesh_cells != cells) {
        atlas->mesh_cells = cells;
        make_mesh(atlas, gpu);
    }
    es_texture_ensure(gpu, &atlas->vertices,
                      (es_texture){.width = COLUMNS * side, .height = rows * side, .format = ES_RGBA32F});
    const es_texture texels = {
        .width = COLUMNS * ES_PATCH_TEXELS, .height = rows * ES_PATCH_TEXELS, .format = ES_RGBA8};
    es_texture_ensure(gpu, &atlas->relief, texels);
    es_texture_ensure(gpu, &atlas->colour, texels);
    es_texture_ensure(gpu, &atlas->hollow,
                      (es_texture){.width = texels.width, .height = texels.height, .format = ES_R8});
}

static void write_slot(const es_texture *texture, int slot, const void *texels) {
    const int side = texture->width / COLUMNS;
    es_texture_write_box(texture, (es_pixel_box){slot % COLUMNS * side, slot / COLUMNS * side, side, side},
                         texels);
}

bool es_patch_atlas_upload(const es_patch_atlas *atlas, es_patch *patch, bool with_shadows) {
    if (!patch->payload && !(patch->relief_changed && with_shadows)) return false;
    write_slot(&atlas->relief, patch->slot, patch->relief);
    patch->relief_changed = false;
    if (!patch->payload) return true;
    write_slot(&atlas->vertices, patch->slot, patch->payload->vertices);
    write_slot(&atlas->colour, patch->slot, patch->payload->colour);
    write_slot(&atlas->hollow, patch->slot, patch->payload->hollow);
    free(patch->payload);
    patch->payload = NULL;
    return true;
}

void es_patch_atlas_draw(es_patch_atlas *atlas, es_gpu *gpu, const es_target *target,
                         const es_quarter_instance *instances, int count) {
    es_set_texture(gpu, "vertex_atlas", &atlas->vertices);
    es_set_int(gpu, "mesh_cells", atlas->mesh_cells);
    es_gpu_draw_instances(gpu, (es_draw){.target = target}, &atlas->mesh, &QUARTER, instances, count);
}
