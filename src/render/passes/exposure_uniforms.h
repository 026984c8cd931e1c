/* The C side of exposure.glsl. */
#ifndef ES_RENDER_PASSES_EXPOSURE_UNIFORMS_H
#define ES_RENDER_PASSES_EXPOSURE_UNIFORMS_H

#include "camera/exposure.h"
#include "gpu/gpu.h"

/* The most that one draw may write. In half floats it leaves room for a few to be added together. */
static inline double es_light_ceiling(const es_gpu *gpu) {
    return gpu->light_format == ES_RGBA16F ? 8192 : 1e24;
}

/* Whether the exposure can show light as faint as a nebula's. */
static inline bool es_shows_diffuse_sky(const es_exposure *exposure) {
    return exposure->composite ? exposure->diffuse_scale > 0 : exposure->faintest_cd_m2 < 0.1;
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
