/* Textures, the targets made of them, and reading those back. */
#include "gpu/gl.h"

#include "gpu/software.h"

#include <string.h>

#ifdef __EMSCRIPTEN__ /* WebGL2 has this in place of mapping */
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
#endif

enum { CUBE_FACES = 6 };

static const struct texel_format {
    GLenum stored, channels, type;
    size_t bytes; /* of a texel as it is given */
} FORMATS[] = {
    [ES_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [ES_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [ES_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [ES_RGB10] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4},
    [ES_RGB9E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 4},
    [ES_RGB16F] = {GL_RGB16F, GL_RGB, GL_FLOAT, 12},
    [ES_RGB32F] = {GL_RGB32F, GL_RGB, GL_FLOAT, 12},
    [ES_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16},
    [ES_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [ES_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
};

GLenum es_gl_texture_kind(const es_texture *texture) {
    static const GLenum KINDS[] = {[ES_TEXTURE_2D] = GL_TEXTURE_2D,
                                   [ES_TEXTURE_3D] = GL_TEXTURE_3D,
                                   [ES_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP};
    return KINDS[texture->kind];
}

static GLenum bind_to_edit(const es_texture *texture) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(es_gl_texture_kind(texture), texture->id);
    return es_gl_texture_kind(texture);
}

static void set_sampling(const es_gpu *gpu, const es_texture *texture) {
    static const GLenum AXES[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    const GLenum kind = es_gl_texture_kind(texture);
    /* A texture that cannot be filtered reads as black unless it is told not to try. */
    const bool unfiltered =
        texture->format == ES_RGBA32UI || (texture->format == ES_RGBA32F && gpu->light_format != ES_RGBA32F);
    const GLint filter = unfiltered ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, texture->levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    for (int axis = 0; axis < ES_COUNT(AXES); axis++)
        glTexParameteri(kind, AXES[axis], texture->repeats >> axis & 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void es_texture_ensure(es_gpu *gpu, es_texture *texture, es_texture wanted) {
    wanted.id = texture->id;
    wanted.levels += !wanted.levels;
    if (texture->id && memcmp(texture, &wanted, sizeof wanted) == 0) return;
    if ((wanted.width > gpu->largest_texture || wanted.height > gpu->largest_texture) &&
        gpu->error.status == ES_OK)
        es_describe(&gpu->error, ES_GRAPHICS,
                    "%dx%d is past this graphics driver's limit of %d pixels a side", wanted.width,
                    wanted.height, gpu->largest_texture);
    es_texture_release(gpu, texture);
    *texture = wanted;
    texture->id = es_gl_create(gpu, ES_GL_TEXTURE);
    if (!texture->id) return;
    const GLenum kind = bind_to_edit(texture), stored = FORMATS[wanted.format].stored;
    if (wanted.kind == ES_TEXTURE_3D)
        glTexStorage3D(kind, wanted.levels, stored, wanted.width, wanted.height, wanted.depth);
    else
        glTexStorage2D(kind, wanted.levels, stored, wanted.width, wanted.height);
    set_sampling(gpu, texture);
}

void es_texture_write(const es_texture *texture, int level, const void *texels) {
    const struct texel_format *format = &FORMATS[texture->format];
    const int width = (int)fmax(texture->width >> level, 1), height = (int)fmax(texture->height >> level, 1);
    const GLenum kind = bind_to_edit(texture);
    if (texture->kind == ES_TEXTURE_2D)
        glTexSubImage2D(kind, level, 0, 0, width, height, format->channels, format->type, texels);
    else if (texture->kind == ES_TEXTURE_3D)
        glTexSubImage3D(kind, level, 0, 0, 0, width, height, texture->depth, format->channels, format->type,
                        texels);
    else
        for (int face = 0; face < CUBE_FACES; face++)
            glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, 0, 0, width, height,
                            format->channels, format->type,
                            (const char *)texels + format->bytes * face * width * height);
}

void es_texture_write_box(const es_texture *texture, es_pixel_box box, const void *texels) {
    const struct texel_format *format = &FORMATS[texture->format];
    glTexSubImage2D(bind_to_edit(texture), 0, box.x, box.y, box.width, box.height, format->channels,
                    format->type, texels);
}

void es_texture_make_levels(const es_texture *texture) {
    glGenerateMipmap(bind_to_edit(texture));
}

void es_texture_of_floats(es_gpu *gpu, es_texture *texture, int width, int height, const float *rgba) {
    es_texture_ensure(gpu, texture,
                      (es_texture){.width = width, .height = height, .format = gpu->light_format});
    es_texture_write(texture, 0, rgba);
}

void es_texture_release(es_gpu *gpu, es_texture *texture) {
    es_gl_delete(gpu, ES_GL_TEXTURE, texture->id);
    *texture = (es_texture){0};
}

void es_target_ensure(es_gpu *gpu, es_target *target, int width, int height, es_texel_format format) {
    const es_texture *colour = &target->colour;
    if (target->framebuffer && colour->width == width && colour->height == height && colour->format == format)
        return;
    es_target_release(gpu, target);
    es_texture_ensure(gpu, &target->colour, (es_texture){.width = width, .height = height, .format = format});
    target->framebuffer = colour->id ? es_gl_create(gpu, ES_GL_FRAMEBUFFER) : 0;
    if (!target->framebuffer) return;
    es_target_bind(gpu, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour->id, 0);
}

void es_target_ensure_depth(es_gpu *gpu, es_target *target) {
    if (target->depth_buffer || !target->framebuffer) return;
    target->depth_buffer = es_gl_create(gpu, ES_GL_RENDERBUFFER);
    es_target_bind(gpu, target);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth_buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, target->colour.width, target->colour.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target->depth_buffer);
}

void es_target_clear(es_gpu *gpu, const es_target *target, const es_pixel_box *clip) {
    if (gpu->error.status != ES_OK) return;
    if (es_clears_by_drawing(gpu, target->colour.format)) {
        es_gpu_use(gpu, NULL, "zero.frag.glsl", "");
        es_gpu_fill(gpu, (es_draw){.target = target, .clip = clip});
        return;
    }
    es_gl_apply(gpu, (es_draw){.target = target, .clip = clip});
    if (target->colour.format == ES_RGBA32UI)
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    else
        glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    if (target->depth_buffer) glClearBufferfv(GL_DEPTH, 0, (const float[1]){1});
}

void es_target_release(es_gpu *gpu, es_target *target) {
    if (target->framebuffer) gpu->state.width = 0; /* deleting it unbinds it, and frees its name */
    es_gl_delete(gpu, ES_GL_FRAMEBUFFER, target->framebuffer);
    es_gl_delete(gpu, ES_GL_RENDERBUFFER, target->depth_buffer);
    es_texture_release(gpu, &target->colour);
    *target = (es_target){0};
}

void es_target_read(es_gpu *gpu, const es_target *target, es_pixel_box box, void *pixels) {
    es_target_bind(gpu, target);
    glReadPixels(box.x, box.y, box.width, box.height, GL_RGBA, FORMATS[target->colour.format].type, pixels);
}

void es_readback_cancel(es_readback *readback) {
    if (readback->fence) glDeleteSync(readback->fence);
    readback->fence = NULL;
}

bool es_readback_begin(es_gpu *gpu, es_readback *readback, const es_target *target) {
    es_readback_cancel(readback);
    if (!readback->buffer) readback->buffer = es_gl_create(gpu, ES_GL_BUFFER);
    if (!readback->buffer) return true;
    readback->bytes = FORMATS[ES_RGBA8].bytes * target->colour.width * target->colour.height;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)readback->bytes, NULL, GL_STREAM_READ);
    es_target_read(gpu, target, es_target_box(target), NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    return readback->fence != NULL;
}

bool es_readback_arrived(es_readback *readback, void *pixels) {
    if (!readback->fence) return false;
    const GLenum state = glClientWaitSync(readback->fence, 0, 0);
    if (state == GL_TIMEOUT_EXPIRED) return false;
    es_readback_cancel(readback);
    if (state == GL_WAIT_FAILED) return false;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
#ifdef __EMSCRIPTEN__
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback->bytes, pixels);
    const bool copied = true;
#else
    const void *mapped =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback->bytes, GL_MAP_READ_BIT);
    if (mapped) memcpy(pixels, mapped, readback->bytes);
    const bool copied = mapped && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
#endif
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return copied;
}
