/* The little of GLES 3.0 that every pass needs: programs, uniforms, textures and targets. */
#ifndef ES_GPU_GPU_H
#define ES_GPU_GPU_H

#include <stdbool.h>
#include <stddef.h>

#include <GLES3/gl3.h>

#include "base/colour.h"
#include "base/vector.h"
#include "earthshine/status.h"

typedef struct es_program es_program;

/* The first failure sticks in `error` and later draws do nothing, so a frame is checked once, at its end. */
typedef struct es_gpu {
    GLenum light_format; /* RGBA32F where that can be blended and filtered, else RGBA16F */
    int largest_texture;
    bool is_llvmpipe; /* Mesa's software driver, for which some work is arranged differently */
    es_error error;

    /* Told the name of each pass that has just been issued. A benchmark waits and reads its clock here. */
    void (*on_pass)(void *user, const char *name);
    void *on_pass_user;

    es_program *programs, *current;
    unsigned frame; /* how many have been finished */
    GLuint empty_vertex_array;
} es_gpu;

/* Needs a current context. `half_float` behaves as if the 32-bit float extensions were missing. */
es_status es_gpu_open(es_gpu *gpu, bool half_float, es_error *error);
void es_gpu_close(es_gpu *gpu);

/* Returns and clears the first failure since the last call. */
es_status es_gpu_finish_frame(es_gpu *gpu, es_error *error);
void es_gpu_pass_done(es_gpu *gpu, const char *name);

/* Makes a program current, compiling it on first use. Shaders are named by file, begin without a version or
 * a precision, and may `#include "name.glsl"`, each file counting once. `defines` is "NAME NAME=VALUE ...".
 * The names must be literals. Software drivers run both sides of a branch, so prefer a define to a uniform
 * for anything costly. */
void es_gpu_use(es_gpu *gpu, const char *vertex, const char *fragment, const char *defines);

/* Uniforms of the current program, by a name that must be a string literal. Unused ones are ignored. */
void es_set_int(es_gpu *gpu, const char *name, int value);
void es_set_float(es_gpu *gpu, const char *name, double value);
void es_set_vec2(es_gpu *gpu, const char *name, double x, double y);
void es_set_vec3(es_gpu *gpu, const char *name, es_vec3 value);
void es_set_rgb(es_gpu *gpu, const char *name, es_rgb value);
void es_set_vec4(es_gpu *gpu, const char *name, double x, double y, double z, double w);
void es_set_vec4s(es_gpu *gpu, const char *name, const float *values, int count);
void es_set_mat3(es_gpu *gpu, const char *name, es_mat3 value);
/* Binds the texture to a unit of its own. `kind` is GL_TEXTURE_2D, GL_TEXTURE_3D and so on. */
void es_set_sampler(es_gpu *gpu, const char *name, GLenum kind, GLuint texture);

/* Zero is an empty one. Linear filtering, clamped at the edges. */
typedef struct es_texture {
    GLuint id;
    int width, height, levels;
    GLenum format;
} es_texture;

/* Keeps the storage if it already fits, and leaves it bound on a unit that no sampler uses. */
void es_texture_ensure(es_gpu *gpu, es_texture *texture, int width, int height, int levels, GLenum format);
/* A whole one-level table from RGBA floats, stored in `light_format`. */
void es_texture_of_floats(es_gpu *gpu, es_texture *texture, int width, int height, const float *rgba);
/* Writes part of the first level: floats for GL_RGBA32F, or else bytes in one channel for GL_R8, or in four.
 */
void es_texture_write(const es_texture *texture, int x, int y, int width, int height, const void *pixels);
/* How many levels take a side down to one texel. */
static inline int es_full_levels(int side) {
    return ilogb(side) + 1;
}
void es_texture_release(es_texture *texture);
void es_set_texture(es_gpu *gpu, const char *name, const es_texture *texture);

/* Something to draw into. Zero is an empty one. */
typedef struct es_target {
    es_texture colour;
    GLuint framebuffer;
} es_target;

void es_target_ensure(es_gpu *gpu, es_target *target, int width, int height, GLenum format);
/* Binds it with a viewport over all of it. */
void es_target_bind(const es_target *target);
void es_target_release(es_target *target);

/* Binds an array buffer and fills it for this frame's draws. */
void es_gpu_stream(GLuint buffer, const void *items, size_t bytes);

/* Feeds a shader's input with `count` floats from the bound array buffer. Sizes are in bytes. */
void es_gpu_attribute(int location, int count, size_t stride, size_t offset);

/* With "screen.vert.glsl": covers the viewport. Use the scissor for a part of it. */
void es_gpu_draw_screen(es_gpu *gpu);

#endif
