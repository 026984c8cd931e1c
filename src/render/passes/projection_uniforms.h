/* The C side of projection.glsl. */
#ifndef ES_RENDER_PASSES_PROJECTION_UNIFORMS_H
#define ES_RENDER_PASSES_PROJECTION_UNIFORMS_H

#include "camera/projection.h"
#include "gpu/gpu.h"

static inline const char *es_projection_defines(const es_projection *projection) {
    static const char *const NAMES[] = {[ES_RECTILINEAR] = "",
                                        [ES_FISHEYE] = "FISHEYE",
                                        [ES_EQUIRECT] = "EQUIRECT",
                                        [ES_STEREOGRAPHIC] = "STEREOGRAPHIC"};
    return NAMES[projection->kind];
}

static inline void es_projection_bind(es_gpu *gpu, const es_projection *projection) {
    es_set_vec4(gpu, "projection", projection->axis_x, projection->axis_y, 1 / projection->x_per_radian,
                1 / projection->y_per_radian);
}

#endif
