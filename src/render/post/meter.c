#include "render/post/meter.h"

#include <stdlib.h>

/*  False when out of memory. */
static bool draw_bins(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    es_readback_cancel(&pass->readback);
    const int width = (light->width + ES_METER_STRIDE - 1) / ES_METER_STRIDE;
    const int height = (light->height + ES_METER_STRIDE - 1) / ES_METER_STRIDE;
    if (pass->count != width * height) {
        free(pass->samples);
        pass->samples = calloc((size_t)width * height, sizeof *pass->samples);
        pass->count = pass->samples ? width * height : 0;
    }
    if (!pass->samples) {
        es_gpu_out_of_memory(gpu);
        return false;
    }
    es_target_ensure(gpu, &pass->bins, width, height, ES_RGBA8);
    es_gpu_use(gpu, NULL, "meter.frag.glsl", "");
    es_set_texture(gpu, "light", light);
    es_set_vec2(gpu, "binning", log2(scale) + ES_METER_FLOOR_STOPS, 1 / ES_METER_BIN_STOPS);
    es_gpu_fill(gpu, (es_draw){.target = &pass->bins});
    return true;
}

void es_meter_pass_read(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    if (draw_bins(pass, gpu, light, scale))
        es_target_read(gpu, &pass->bins, es_target_box(&pass->bins), pass->samples);
}

bool es_meter_pass_begin(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale) {
    return !draw_bins(pass, gpu, light, scale) || es_readback_begin(gpu, &pass->readback, &pass->bins);
}

bool es_meter_pass_arrived(es_meter_pass *pass) {
    return es_readback_arrived(&pass->readback, pass->samples);
}

void es_meter_pass_release(es_meter_pass *pass) {
    es_readback_cancel(&pass->readback);
    free(pass->samples);
    *pass = (es_meter_pass){0};
}
