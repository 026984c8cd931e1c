#include "render/passes/sky_layer.h"

#include "gpu/resample.h"

void es_sky_layer_reduce(const es_sky_layer *sky, es_gpu *gpu, const es_texture *light, es_target *quarter) {
    const es_pixel_box box = sky->glaring;
    es_target_ensure(gpu, quarter, (light->width + 3) / 4, (light->height + 3) / 4, gpu->light_format);
    es_target_clear(gpu, quarter, NULL);
    if (box.width)
        es_reduce(gpu, light, 4, ES_EDGE_BLACK, quarter,
                  &(es_pixel_box){box.x / 4 - 1, box.y / 4 - 1, box.width / 4 + 4, box.height / 4 + 4});
    es_enlarge_use(gpu, sky->texture, sky->step / 4.0, 1);
    es_gpu_fill(gpu, (es_draw){.target = quarter, .blend = ES_UNDER});
}

void es_sky_layer_merge(const es_sky_layer *sky, es_gpu *gpu, const es_texture *glare, double kept,
                        es_target *merged) {
    es_target_ensure(gpu, merged, sky->texture->width, sky->texture->height, gpu->light_format);

    es_gpu_use(gpu, NULL, "sky_merge.frag.glsl", "");
    es_set_texture(gpu, "sky", sky->texture);
    es_set_texture(gpu, "glare", glare);
    es_set_vec3(gpu, "merging",
                (es_vec3){sky->step / 4.0 / glare->width, sky->step / 4.0 / glare->height, kept});
    es_gpu_fill(gpu, (es_draw){.target = merged});
}
