#include "render/meter_pass.h"

#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__ /* WebGL2 has this in place of mapping */
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
#endif

static void drop_fence(es_meter_pass *pass) {
    if (pass->fence) glDeleteSync(pass->fence);
    pass->fence = NULL;
}

/* Leaves the bins bound. False when out of memory. */
static bool draw_bins(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    drop_fence(pass);
    const int width = (light->width + ES_METER_STRIDE - 1) / ES_METER_STRIDE;
    const int height = (light->height + ES_METER_STRIDE - 1) / ES_METER_STRIDE;
    if (pass->count != width * height) {
        free(pass->samples);
        pass->samples = calloc((size_t)width * height, sizeof *pass->samples);
        pass->count = pass->samples ? width * height : 0;
    }
    if (!pass->samples) {
        (void)es_out_of_memory(&gpu->error);
        return false;
    }
    es_target_ensure(gpu, &pass->bins, width, height, GL_RGBA8);
    es_target_bind(&pass->bins);
    es_gpu_use(gpu, "screen.vert.glsl", "meter.frag.glsl", "");
    es_set_texture(gpu, "light", light);
    es_set_vec2(gpu, "binning", log2(scale) + ES_METER_FLOOR_STOPS, 1 / ES_METER_BIN_STOPS);
    es_gpu_draw_screen(gpu);
    return true;
}

static void read_bins(const es_meter_pass *pass, void *into) {
    glReadPixels(0, 0, pass->bins.colour.width, pass->bins.colour.height, GL_RGBA, GL_UNSIGNED_BYTE, into);
}

void es_meter_pass_read(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    if (draw_bins(pass, gpu, light, scale)) read_bins(pass, pass->samples);
}

static GLsizeiptr bytes_of(const es_meter_pass *pass) {
    return pass->count * (GLsizeiptr)sizeof *pass->samples;
}

bool es_meter_pass_begin(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    if (!draw_bins(pass, gpu, light, scale)) return true;
    if (!pass->buffer) glGenBuffers(1, &pass->buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pass->buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, bytes_of(pass), NULL, GL_STREAM_READ);
    read_bins(pass, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    pass->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    return pass->fence != NULL;
}

bool es_meter_pass_arrived(es_meter_pass *pass) {
    if (!pass->fence) return false;
    const GLenum state = glClientWaitSync(pass->fence, 0, 0);
    if (state == GL_TIMEOUT_EXPIRED) return false;
    drop_fence(pass);
    if (state == GL_WAIT_FAILED) return false;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pass->buffer);
#ifdef __EMSCRIPTEN__
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, bytes_of(pass), pass->samples);
    const bool copied = true;
#else
    const void *mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes_of(pass), GL_MAP_READ_BIT);
    if (mapped) memcpy(pass->samples, mapped, bytes_of(pass));
    const bool copied = mapped && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
#endif
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return copied;
}

void es_meter_pass_release(es_meter_pass *pass) {
    drop_fence(pass);
    if (pass->buffer) glDeleteBuffers(1, &pass->buffer);
    es_target_release(&pass->bins);
    free(pass->samples);
    *pass = (es_meter_pass){0};
}
