#include "gpu/resample.h"

void es_copy(es_gpu *gpu, const es_texture *source, es_draw draw) {
    es_gpu_use(gpu, NULL, "copy.frag.glsl", "");
    es_set_texture(gpu, "source", source);
    es_gpu_fill(gpu, draw);
}

void es_reduce(es_gpu *gpu, const es_texture *source, int factor, es_edge edge, es_target *smaller,
               const es_pixel_box *clip) {
    es_target_ensure(gpu, smaller, (source->width + factor - 1) / factor,
                     (source->height + factor - 1) / factor, gpu->light_format);
    es_gpu_use(gpu, NULL, "reduce.frag.glsl", factor == 4 ? "QUARTER" : "");
    es_set_texture(gpu, "source", source);
    es_set_vec4(gpu, "size", source->width, source->height, 1.0 / source->width, 1.0 / source->height);
    es_set_float(gpu, "least_cover", edge == ES_EDGE_REPEATED);
    es_gpu_fill(gpu, (es_draw){.target = smaller, .clip = clip});
}

void es_enlarge_place(es_gpu *gpu, const es_texture *source, double factor, int border) {
    const double across = 1.0 / source->width, down = 1.0 / source->height;
    es_set_vec4(gpu, "placing", across / factor, down / factor, across * border, down * border);
}

void es_enlarge_use(es_gpu *gpu, const es_texture *source, double factor, int border) {
    es_gpu_use(gpu, NULL, "enlarge.frag.glsl", "");
    es_set_texture(gpu, "source", source);
    es_enlarge_place(gpu, source, factor, border);
}
