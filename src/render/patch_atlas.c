#include "render/patch_atlas.h"

#include <stdlib.h>

enum { COLUMNS = 31, INDEX_ROW = 32, QUARTERS_A_FLUSH = 96 };

int es_patch_atlas_room(const es_gpu *gpu) {
    return gpu->largest_texture / ES_PATCH_TEXELS * COLUMNS;
}

/* One quarter's triangles, with a ring of skirt that has no corners. */
static void make_mesh(es_patch_atlas *atlas) {
    uint16_t indices[6 * INDEX_ROW * INDEX_ROW];
    const int last = atlas->mesh_cells + 1;
    atlas->index_count = 0;
    for (int y = 0; y <= last; y++)
        for (int x = 0; x <= last; x++) {
            if (x % last == 0 && y % last == 0) continue;
            const int corners[6] = {0, 1, INDEX_ROW + 1, 0, INDEX_ROW + 1, INDEX_ROW};
            for (int corner = 0; corner < 6; corner++)
                indices[atlas->index_count++] = (uint16_t)(y * INDEX_ROW + x + corners[corner]);
        }
    if (!atlas->vertex_array) {
        glGenVertexArrays(1, &atlas->vertex_array);
        glGenBuffers(1, &atlas->instance_buffer);
        glGenBuffers(1, &atlas->index_buffer);
    }
    glBindVertexArray(atlas->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, atlas->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(atlas->index_count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, atlas->instance_buffer);
    for (int location = 0; location < 4; location++) {
        es_gpu_attribute(location, 4, sizeof(es_quarter_instance), location * sizeof(float[4]));
        glVertexAttribDivisor(location, 1);
    }
}

void es_patch_atlas_ensure(es_patch_atlas *atlas, es_gpu *gpu, const es_patch_cache *cache) {
    const int rows = (cache->capacity + COLUMNS - 1) / COLUMNS, cells = ES_PATCH_CELLS / 2 / cache->stride,
              side = 2 * cells + 1;
    if (atlas->mesh_cells != cells) {
        atlas->mesh_cells = cells;
        make_mesh(atlas);
    }
    es_texture_ensure(gpu, &atlas->vertices, COLUMNS * side, rows * side, 1, GL_RGBA32F);
    es_texture_ensure(gpu, &atlas->relief, COLUMNS * ES_PATCH_TEXELS, rows * ES_PATCH_TEXELS, 1, GL_RGBA8);
    es_texture_ensure(gpu, &atlas->colour, COLUMNS * ES_PATCH_TEXELS, rows * ES_PATCH_TEXELS, 1, GL_RGBA8);
}

static void write_slot(const es_texture *texture, int slot, const void *texels) {
    const int side = texture->width / COLUMNS;
    es_texture_write(texture, slot % COLUMNS * side, slot / COLUMNS * side, side, side, texels);
}

bool es_patch_atlas_upload(const es_patch_atlas *atlas, es_patch *patch, bool with_shadows) {
    if (!patch->payload && !(patch->relief_changed && with_shadows)) return false;
    write_slot(&atlas->relief, patch->slot, patch->relief);
    patch->relief_changed = false;
    if (!patch->payload) return true;
    write_slot(&atlas->vertices, patch->slot, patch->payload->vertices);
    write_slot(&atlas->colour, patch->slot, patch->payload->colour);
    free(patch->payload);
    patch->payload = NULL;
    return true;
}

void es_patch_atlas_draw(const es_patch_atlas *atlas, es_gpu *gpu, const es_quarter_instance *instances,
                         int count) {
    if (!gpu->current) return;
    es_set_texture(gpu, "vertex_atlas", &atlas->vertices);
    es_set_int(gpu, "mesh_cells", atlas->mesh_cells);
    glBindVertexArray(atlas->vertex_array);
    /* llvmpipe makes triangles on one core, and fills them on the others only once they are flushed. */
    const int batch = gpu->is_llvmpipe ? QUARTERS_A_FLUSH : count;
    for (int first = 0; first < count; first += batch) {
        const int drawn = count - first < batch ? count - first : batch;
        if (first) glFlush();
        es_gpu_stream(atlas->instance_buffer, instances + first, drawn * sizeof *instances);
        glDrawElementsInstanced(GL_TRIANGLES, atlas->index_count, GL_UNSIGNED_SHORT, NULL, drawn);
    }
}

void es_patch_atlas_release(es_patch_atlas *atlas) {
    es_texture_release(&atlas->vertices);
    es_texture_release(&atlas->relief);
    es_texture_release(&atlas->colour);
    glDeleteBuffers(1, &atlas->instance_buffer);
    glDeleteBuffers(1, &atlas->index_buffer);
    glDeleteVertexArrays(1, &atlas->vertex_array);
    *atlas = (es_patch_atlas){0};
}
