#include "gpu/gpu.h"

#include <string.h>

#include "gpu/program.h"

static bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; index++)
        if (strstr((const char *)glGetStringi(GL_EXTENSIONS, index), name)) return true;
    return false;
}

es_status es_gpu_open(es_gpu *gpu, bool half_float, es_error *error) {
    *gpu = (es_gpu){0};
    if (!glGetString(GL_VERSION)) return es_fail(error, ES_GRAPHICS, "no OpenGL ES 3.0 context is current");
    const bool floats = has_extension("EXT_color_buffer_float");
    if (!floats && !has_extension("EXT_color_buffer_half_float"))
        return es_fail(error, ES_GRAPHICS,
                       "this graphics driver cannot draw in floating point "
                       "(EXT_color_buffer_float): update it, or try another browser");
    const bool full = floats && has_extension("EXT_float_blend") && has_extension("OES_texture_float_linear");
    gpu->light_format = full && !half_float ? GL_RGBA32F : GL_RGBA16F;
    gpu->is_llvmpipe = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_texture);
    glGenVertexArrays(1, &gpu->empty_vertex_array);
    return ES_OK;
}

void es_gpu_close(es_gpu *gpu) {
    es_programs_release(gpu->programs);
    glDeleteVertexArrays(1, &gpu->empty_vertex_array);
    *gpu = (es_gpu){0};
}

es_status es_gpu_finish_frame(es_gpu *gpu, es_error *error) {
    const es_status status = gpu->error.status;
    gpu->error.status = ES_OK;
    gpu->frame++;
    /* Samplers leave their own unit active, and hosts expect the first. */
    glActiveTexture(GL_TEXTURE0);
#ifndef __EMSCRIPTEN__ /* in a browser glGetError waits for the GPU */
    const GLenum fault = glGetError();
    if (status == ES_OK && fault == GL_OUT_OF_MEMORY)
        return es_fail(error, ES_NO_MEMORY, "the graphics driver ran out of memory: try a smaller size");
    if (status == ES_OK && fault != GL_NO_ERROR)
        return es_fail(error, ES_GRAPHICS, "the graphics driver reported error 0x%04x", fault);
#endif
    return status == ES_OK ? ES_OK : es_fail(error, status, "%s", gpu->error.message);
}

void es_gpu_pass_done(es_gpu *gpu, const char *name) {
    if (gpu->on_pass) gpu->on_pass(gpu->on_pass_user, name);
}

void es_texture_ensure(es_gpu *gpu, es_texture *texture, int width, int height, int levels, GLenum format) {
    glActiveTexture(GL_TEXTURE0);
    if (texture->id && texture->width == width && texture->height == height && texture->levels == levels &&
        texture->format == format) {
        glBindTexture(GL_TEXTURE_2D, texture->id);
        return;
    }
    if ((width > gpu->largest_texture || height > gpu->largest_texture) && gpu->error.status == ES_OK)
        es_describe(&gpu->error, ES_GRAPHICS,
                    "%dx%d is past this graphics driver's limit of %d pixels a side", width, height,
                    gpu->largest_texture);
    es_texture_release(texture);
    *texture = (es_texture){.width = width, .height = height, .levels = levels, .format = format};
    glGenTextures(1, &texture->id);
    glBindTexture(GL_TEXTURE_2D, texture->id);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    /* A texture that cannot be filtered reads as black unless it is told not to try. */
    const bool unfiltered = format == GL_RGBA32UI || (format == GL_RGBA32F && gpu->light_format != format);
    const GLint filter = unfiltered ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void es_texture_of_floats(es_gpu *gpu, es_texture *texture, int width, int height, const float *rgba) {
    es_texture_ensure(gpu, texture, width, height, 1, gpu->light_format);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT, rgba);
}

void es_texture_write(const es_texture *texture, int x, int y, int width, int height, const void *pixels) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture->id);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, texture->format == GL_R8 ? GL_RED : GL_RGBA,
                    texture->format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

void es_texture_release(es_texture *texture) {
    if (texture->id) glDeleteTextures(1, &texture->id);
    *texture = (es_texture){0};
}

void es_set_texture(es_gpu *gpu, const char *name, const es_texture *texture) {
    es_set_sampler(gpu, name, GL_TEXTURE_2D, texture->id);
}

void es_target_ensure(es_gpu *gpu, es_target *target, int width, int height, GLenum format) {
    const es_texture *colour = &target->colour;
    if (target->framebuffer && colour->width == width && colour->height == height && colour->format == format)
        return;
    es_target_release(target);
    es_texture_ensure(gpu, &target->colour, width, height, 1, format);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour->id, 0);
}

void es_target_bind(const es_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->colour.width, target->colour.height);
}

void es_target_release(es_target *target) {
    if (target->framebuffer) glDeleteFramebuffers(1, &target->framebuffer);
    es_texture_release(&target->colour);
    *target = (es_target){0};
}

void es_gpu_stream(GLuint buffer, const void *items, size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    /* WebGL2 takes a length of 0 to mean all the rest of the heap. */
    if (bytes) glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
}

void es_gpu_attribute(int location, int count, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

void es_gpu_draw_screen(es_gpu *gpu) {
    if (!gpu->current) return;
    glBindVertexArray(gpu->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
