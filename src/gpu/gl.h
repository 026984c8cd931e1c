/* What the files of this folder share. Nothing outside it includes GL. */
#ifndef ES_GPU_GL_H
#define ES_GPU_GL_H

#include <GLES3/gl3.h>

#include "gpu/gpu.h"

/* Samplers take the units from 1 up, and textures are edited on unit 0. WebGL2 promises 32. */
enum { ES_TEXTURE_UNITS = 24 };

typedef enum es_gl_kind {
    ES_GL_TEXTURE,
    ES_GL_FRAMEBUFFER,
    ES_GL_RENDERBUFFER,
    ES_GL_BUFFER,
    ES_GL_VERTEX_ARRAY,
} es_gl_kind;

/* A new object that the GPU owns, or 0 when out of memory. */
GLuint es_gl_create(es_gpu *gpu, es_gl_kind kind);
/* Accepts 0. */
void es_gl_delete(es_gpu *gpu, es_gl_kind kind, GLuint id);

GLenum es_gl_texture_kind(const es_texture *texture);

/* Sets what a draw or a clear says, as far as that differs from `gpu->state`. */
void es_gl_apply(es_gpu *gpu, es_draw draw);
/* Turns off blending, clipping and the depth test, whatever `gpu->state` says of them. */
void es_gl_reset_draw_state(es_gpu *gpu);

/* Deletes `first` and every program after it. */
void es_programs_release(es_program *first);

#endif
