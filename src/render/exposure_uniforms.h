/* The C side of exposure.glsl. */
#ifndef ES_RENDER_EXPOSURE_UNIFORMS_H
#define ES_RENDER_EXPOSURE_UNIFORMS_H

#include "camera/exposure.h"
#include "gpu/gpu.h"

/* The most that one draw may write. In half floats it leaves room for a few to be added together. */
static inline double es_light_ceiling(const es_gpu *gpu) {
    return gpu->light_format == GL_RGBA16F ? 8192 : 1e24;
}

static inline void es_exposure_bind(es_gpu *gpu, const es_exposure *exposure) {
    const double photosphere = exposure->surroundings_only ? 0 : exposure->photosphere;
    const bool own_photosphere = exposure->composite || exposure->surroundings_only;
    es_set_vec4(gpu, "exposure", exposure->scale, es_light_ceiling(gpu), own_photosphere, photosphere);
    es_set_float(gpu, "limb_emphasis", exposure->limb_emphasis);
    es_set_vec3(gpu, "diffuse_exposure",
                (es_vec3){exposure->composite ? fmax(exposure->diffuse_scale, 1e-9) : 0,
                          1 / ES_DIFFUSE_CEILING, exposure->veiling});
}

#endif
