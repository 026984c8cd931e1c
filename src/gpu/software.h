/* Every workaround for software drivers. None changes a pixel. */
#ifndef ES_GPU_SOFTWARE_H
#define ES_GPU_SOFTWARE_H

#include "gpu/gl.h"

/* A software driver holds some 5 MB for each variant of a large shader, and every world brings new ones. */
enum { ES_VARIANTS_KEPT = 10 };

/* Mesa's software driver, by its GL_RENDERER string. */
bool es_is_llvmpipe(const char *driver);
bool es_is_software(const char *driver);

/* A host with a fixed time step cannot tell us that frames are slow, so llvmpipe is known to be. */
double es_pixels_a_frame(const es_gpu *gpu);

/* How many of `count` instances to draw between flushes. llvmpipe makes triangles on one core, and fills them
 * on the others only once they are flushed. */
int es_instances_a_flush(const es_gpu *gpu, int count);

/* llvmpipe gathers a fragment shader's uniforms lane by lane, at about the cost of a texture read for every
 * twelve numbers, but reads a flat input for almost nothing. So this rewrites the sources of the linked
 * `program` to forward its uniforms from the vertex shader, and a frame is a fifth faster. False, leaving
 * them as they were, if there is nothing to gain or no memory. */
bool es_forward_uniforms(const es_gpu *gpu, GLuint program, char **vertex, char **fragment);

/* llvmpipe clears wide texels with a call of memcpy for each, which is slower than shading them. */
bool es_clears_by_drawing(const es_gpu *gpu, es_texel_format format);

#endif
