/* The context: what it can do, the objects in it, and the beginning and end of a frame. */
#include "gpu/gl.h"

#include <string.h>

#include "base/grow.h"
#include "gpu/software.h"

typedef struct es_gl_object {
    es_gl_kind kind;
    GLuint id;
} es_gl_object;

static const struct {
    void (*create)(GLsizei, GLuint *);
    void (*destroy)(GLsizei, const GLuint *);
} KINDS[] = {[ES_GL_TEXTURE] = {glGenTextures, glDeleteTextures},
             [ES_GL_FRAMEBUFFER] = {glGenFramebuffers, glDeleteFramebuffers},
             [ES_GL_RENDERBUFFER] = {glGenRenderbuffers, glDeleteRenderbuffers},
             [ES_GL_BUFFER] = {glGenBuffers, glDeleteBuffers},
             [ES_GL_VERTEX_ARRAY] = {glGenVertexArrays, glDeleteVertexArrays}};

GLuint es_gl_create(es_gpu *gpu, es_gl_kind kind) {
    es_gl_object *objects =
        es_grow(gpu->objects, &gpu->object_capacity, gpu->object_count + 1, sizeof *objects);
    if (!objects) {
        es_gpu_out_of_memory(gpu);
        return 0;
    }
    gpu->objects = objects;
    es_gl_object *made = &objects[gpu->object_count++];
    *made = (es_gl_object){.kind = kind};
    KINDS[kind].create(1, &made->id);
    return made->id;
}

void es_gl_delete(es_gpu *gpu, es_gl_kind kind, GLuint id) {
    for (int index = gpu->object_count - 1; id && index >= 0; index--) {
        if (gpu->objects[index].kind != kind || gpu->objects[index].id != id) continue;
        KINDS[kind].destroy(1, &id);
        gpu->objects[index] = gpu->objects[--gpu->object_count];
        return;
    }
}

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
    gpu->light_format = full && !half_float ? ES_RGBA32F : ES_RGBA16F;
    gpu->driver = (const char *)glGetString(GL_RENDERER);
    gpu->is_llvmpipe = es_is_llvmpipe(gpu->driver);
    gpu->is_slow = es_is_software(gpu->driver);
    gpu->compiles_aside = has_extension("KHR_parallel_shader_compile");
    gpu->pixels_a_frame = es_pixels_a_frame(gpu);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_texture);
    gpu->empty_vertex_array = es_gl_create(gpu, ES_GL_VERTEX_ARRAY);
    if (gpu->error.status != ES_OK) return es_gpu_finish_frame(gpu, error);
    es_gpu_begin_frame(gpu);
    return ES_OK;
}

void es_gpu_close(es_gpu *gpu) {
    es_programs_release(gpu->programs);
    for (int index = 0; index < gpu->object_count; index++)
        KINDS[gpu->objects[index].kind].destroy(1, &gpu->objects[index].id);
    free(gpu->objects);
    *gpu = (es_gpu){0};
}

/* The first of the errors that are waiting; a driver may keep one of each kind. */
static GLenum take_errors(void) {
#ifdef __EMSCRIPTEN__ /* in a browser glGetError waits for the GPU */
    return GL_NO_ERROR;
#else
    enum { MOST_ERRORS = 16 };
    const GLenum first = glGetError();
    for (int taken = 0; first != GL_NO_ERROR && taken < MOST_ERRORS && glGetError() != GL_NO_ERROR;) taken++;
    return first;
#endif
}

/* What is newer than GLES 3.0 is an error on a driver that lacks it, which take_errors then discards. */
static void disable_newer_state(void) {
#ifndef __EMSCRIPTEN__
    enum { SAMPLE_MASK = 0x8E51, SAMPLE_SHADING = 0x8C36 };
    glDisable(SAMPLE_MASK);
    glDisable(SAMPLE_SHADING);
    glDisable(GL_PRIMITIVE_RESTART_FIXED_INDEX); /* which WebGL2 does not let be switched */
#endif
}

void es_gpu_begin_frame(es_gpu *gpu) {
    static const GLenum UNUSED[] = {GL_STENCIL_TEST,       GL_DITHER,          GL_POLYGON_OFFSET_FILL,
                                    GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE};
    static const GLenum SKIPS[] = {GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,  GL_PACK_ROW_LENGTH,
                                   GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};
    for (int index = 0; index < ES_COUNT(UNUSED); index++) glDisable(UNUSED[index]);
    disable_newer_state();
    for (int index = 0; index < ES_COUNT(SKIPS); index++) glPixelStorei(SKIPS[index], 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (int unit = 0; unit < ES_TEXTURE_UNITS; unit++) glBindSampler(unit, 0);
    glHint(GL_GENERATE_MIPMAP_HINT, GL_DONT_CARE);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_DONT_CARE);
    glBlendEquation(GL_FUNC_ADD);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glDepthRangef(0, 1);
    glFrontFace(GL_CCW);
    glCullFace(GL_BACK);
    es_gl_reset_draw_state(gpu);
    take_errors();
}

es_status es_gpu_finish_frame(es_gpu *gpu, es_error *error) {
    const es_status status = gpu->error.status;
    gpu->error.status = ES_OK;
    gpu->frame++;
    /* Hosts expect the first unit to be active, and nothing to blend or clip. */
    glActiveTexture(GL_TEXTURE0);
    es_gl_reset_draw_state(gpu);
    const GLenum fault = take_errors();
    if (status != ES_OK) return es_fail(error, status, "%s", gpu->error.message);
    if (fault == GL_OUT_OF_MEMORY)
        return es_fail(error, ES_NO_MEMORY, "the graphics driver ran out of memory: try a smaller size");
    if (fault != GL_NO_ERROR)
        return es_fail(error, ES_GRAPHICS, "the graphics driver reported error 0x%04x", fault);
    return ES_OK;
}

void es_gpu_pass_done(es_gpu *gpu, const char *name) {
    if (gpu->on_pass) gpu->on_pass(gpu->on_pass_user, name);
}

void es_gpu_wait(void) {
    glFinish();
}

void es_gpu_out_of_memory(es_gpu *gpu) {
    if (gpu->error.status == ES_OK) (void)es_out_of_memory(&gpu->error);
}

void es_gpu_withhold(es_gpu *gpu) {
    if (gpu->error.status == ES_OK) es_describe(&gpu->error, ES_PENDING, "the frame is not ready");
}
