/* The C side of projection.glsl. */
#ifndef ES_RENDER_PASSES_PROJECTION_UNIFORMS_H
#define ES_RENDER_PASSES_PROJECTION_UNIFORMS_H

#include "camera/projection.h"
#include "gpu/gpu.h"

static inline const char *es_projection_defines(const es_projection *projection) {
    static const char *const NAMES[][2] = {[ES_RECTILINEAR] = {"", "WARPED"},
                                           [ES_FISHEYE] = {"FISHEYE", "FISHEYE WARPED"},
                                           [ES_EQUIRECT] = {"EQUIRECT", "EQUIRECT"},
                                           [ES_STEREOGRAPHIC] = {"STEREOGRAPHIC", "STEREOGRAPHIC WARPED"}};
    return NAMES[projection->kind][projection->distortion.held > 0];
}

static inline void es_distortion_bind(es_gpu *gpu, const es_distortion *distortion) {
    es_set_vec4(gpu, "distortion", distortion->k[0], distortion->k[1], distortion->k[2], distortion->held);
}

static inline void es_projection_bind(es_gpu *gpu, const es_projection *projection) {
    es_distortion_bind(gpu, &projection->distortion);
    es_set_vec4(gpu, "projection", projection->axis_x, projection->axis_y, 1 / projection->x_per_radian,
                1 / projection->y_per_radian);
}

#endif
