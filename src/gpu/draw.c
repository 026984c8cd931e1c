/* Draws, and the state that each one asks for. A call into WebGL is costly, so only changes are sent. */
#include "gpu/gl.h"

#include "gpu/software.h"

/* The factors of the drawn colour and of the target's, and then of their alphas. */
static const GLenum FACTORS[][4] = {
    [ES_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
    [ES_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [ES_OVER_ZEROING] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ZERO},
    [ES_OVER_KEEPING] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [ES_UNDER] = {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE},
    [ES_MIX] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [ES_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
    [ES_FILTER] = {GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE},
    [ES_FILTER_COVERED] = {GL_DST_ALPHA, GL_SRC_ALPHA, GL_ZERO, GL_ONE},
    [ES_AVERAGE] = {GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA,
                    GL_ONE_MINUS_CONSTANT_ALPHA},
};

static void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

static void set_blend(es_blend blend) {
    const bool blends = blend != ES_REPLACE && blend != ES_REPLACE_ALPHA, colour = blend != ES_REPLACE_ALPHA;
    const GLenum *factors = FACTORS[blend];
    enable(GL_BLEND, blends);
    if (blends) glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    glColorMask(colour, colour, colour, GL_TRUE);
}

static void set_depth_test(bool on) {
    enable(GL_DEPTH_TEST, on);
    enable(GL_CULL_FACE, on);
}

void es_gl_reset_draw_state(es_gpu *gpu) {
    gpu->state = (struct es_gl_state){.blend = ES_REPLACE};
    set_blend(ES_REPLACE);
    set_depth_test(false);
    glDisable(GL_SCISSOR_TEST);
}

void es_target_bind(es_gpu *gpu, const es_target *target) {
    struct es_gl_state *state = &gpu->state;
    const int width = target->colour.width, height = target->colour.height;
    if (state->framebuffer == target->framebuffer && state->width == width && state->height == height) return;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    state->framebuffer = target->framebuffer, state->width = width, state->height = height;
}

void es_gl_apply(es_gpu *gpu, es_draw draw) {
    struct es_gl_state *state = &gpu->state;
    const bool clipped = draw.clip, depth_tested = draw.target->depth_buffer;
    es_target_bind(gpu, draw.target);
    if (state->blend != draw.blend) set_blend(draw.blend);
    if (state->clipped != clipped) enable(GL_SCISSOR_TEST, clipped);
    if (state->depth_tested != depth_tested) set_depth_test(depth_tested);
    state->blend = draw.blend, state->clipped = clipped, state->depth_tested = depth_tested;
    if (clipped) glScissor(draw.clip->x, draw.clip->y, draw.clip->width, draw.clip->height);
    if (draw.blend == ES_AVERAGE) glBlendColor(0, 0, 0, (float)draw.weight);
}

/* False where there is nothing to draw, or nothing to draw it with. */
static bool begin_draw(es_gpu *gpu, es_draw draw, GLuint vertex_array) {
    if (!gpu->current || gpu->error.status != ES_OK || (draw.clip && !draw.clip->width)) return false;
    es_gl_apply(gpu, draw);
    glBindVertexArray(vertex_array);
    return true;
}

void es_gpu_fill(es_gpu *gpu, es_draw draw) {
    if (begin_draw(gpu, draw, gpu->empty_vertex_array)) glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool ensure_mesh(es_gpu *gpu, es_mesh *mesh) {
    if (!mesh->vertex_array) mesh->vertex_array = es_gl_create(gpu, ES_GL_VERTEX_ARRAY);
    if (!mesh->item_buffer) mesh->item_buffer = es_gl_create(gpu, ES_GL_BUFFER);
    return mesh->vertex_array && mesh->item_buffer;
}

void es_mesh_write(es_gpu *gpu, es_mesh *mesh, const es_item_layout *layout, const void *items, int count) {
    mesh->layout = layout;
    /* WebGL2 takes a length of 0 to mean all the rest of the heap. */
    if (!count || !ensure_mesh(gpu, mesh)) return;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->item_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * layout->bytes), items, GL_STREAM_DRAW);
}

void es_mesh_write_indices(es_gpu *gpu, es_mesh *mesh, const unsigned short *indices, int count) {
    if (!mesh->index_buffer) mesh->index_buffer = es_gl_create(gpu, ES_GL_BUFFER);
    if (!mesh->index_buffer || !ensure_mesh(gpu, mesh)) return;
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    mesh->index_count = count;
}

/* GLES 3.0 has no first instance, so the inputs themselves begin at the `first` item. */
static void point_at_items(const es_mesh *mesh, int first, bool instanced) {
    const es_item_layout *layout = mesh->layout;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->item_buffer);
    for (int location = 0; location < ES_MOST_ATTRIBUTES && layout->attributes[location].floats; location++) {
        const size_t offset = first * layout->bytes + layout->attributes[location].offset;
        const void *as_pointer = (const void *)offset; // NOLINT(performance-no-int-to-ptr): GL takes it so
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, layout->attributes[location].floats, GL_FLOAT, GL_FALSE,
                              (GLsizei)layout->bytes, as_pointer);
        glVertexAttribDivisor(location, instanced);
    }
}

void es_gpu_draw_items(es_gpu *gpu, es_draw draw, const es_mesh *mesh, es_primitive primitive, int corners,
                       int first, int count) {
    static const GLenum MODES[] = {
        [ES_POINTS] = GL_POINTS, [ES_TRIANGLES] = GL_TRIANGLES, [ES_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP};
    if (count <= 0 || !begin_draw(gpu, draw, mesh->vertex_array)) return;
    point_at_items(mesh, first, corners > 0);
    if (corners)
        glDrawArraysInstanced(MODES[primitive], 0, corners, count);
    else
        glDrawArrays(MODES[primitive], 0, count);
}

void es_gpu_draw_instances(es_gpu *gpu, es_draw draw, es_mesh *mesh, const es_item_layout *layout,
                           const void *items, int count) {
    if (count <= 0 || !begin_draw(gpu, draw, mesh->vertex_array)) return;
    const int batch = es_instances_a_flush(gpu, count);
    for (int first = 0; first < count; first += batch) {
        const int drawn = count - first < batch ? count - first : batch;
        if (first) glFlush();
        es_mesh_write(gpu, mesh, layout, (const char *)items + first * layout->bytes, drawn);
        if (!first) point_at_items(mesh, 0, true);
        glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL, drawn);
    }
}
