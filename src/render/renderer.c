#include "render/renderer.h"

#include <stdlib.h>

#include "render/live.h"
#include "render/passes/terrain/patch_atlas.h"
#include "render/still.h"

struct es_renderer {
    es_frame_memory memory;
    es_live live;
    es_still_memory stills;
    es_readout readout;
    es_exposure exposure; /* of the last still */
    const es_frame *taking;
};

es_renderer *es_renderer_create(es_gpu *gpu, es_scene_cache *cache) {
    es_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->memory.gpu = gpu;
    renderer->memory.cache = cache;
    cache->most_patches = es_patch_atlas_room(gpu);
    if (es_radiance_open(&renderer->memory.radiance)) return renderer;
    es_renderer_destroy(renderer);
    return NULL;
}

void es_renderer_destroy(es_renderer *renderer) {
    if (!renderer) return;
    es_radiance_close(&renderer->memory.radiance);
    es_meter_pass_release(&renderer->memory.meter);
    es_scene_release(&renderer->memory.whole);
    for (int i = 0; i < ES_COUNT(renderer->memory.part); i++) es_scene_release(&renderer->memory.part[i]);
    es_live_meter_release(&renderer->live.meter);
    free(renderer);
}

es_status es_renderer_draw(es_renderer *renderer, const es_shot *shot, es_live_change change,
                           unsigned framebuffer, double elapsed_s, es_error *error) {
    const es_status status =
        es_live_draw(&renderer->live, &renderer->memory, shot, change, framebuffer, elapsed_s, error);
    renderer->readout = renderer->live.readout;
    return status;
}

es_refinement es_renderer_refinement(const es_renderer *renderer) {
    return renderer->live.refinement;
}

bool es_renderer_withheld(const es_renderer *renderer) {
    return renderer->memory.withheld;
}

void es_renderer_cut(es_renderer *renderer) {
    es_meter_reset(&renderer->live.meter.meter);
}

void es_renderer_histogram(es_renderer *renderer, float shares[ES_METER_BINS]) {
    es_live_meter_histogram(&renderer->live.meter, shares);
}

static es_status begin_still(es_renderer *renderer, es_frame *frame, const es_shot *shot, es_error *error) {
    renderer->live.begun = false;
    es_gpu_begin_frame(renderer->memory.gpu);
    return es_frame_begin(frame, &renderer->memory, shot, ES_STILL, true, error);
}

es_status es_renderer_photograph(es_renderer *renderer, const es_shot *shot, es_sample_kind samples,
                                 es_row_sink *sink, void *sink_user, es_error *error) {
    es_frame frame;
    es_status status = begin_still(renderer, &frame, shot, error);
    renderer->taking = &frame;
    if (status == ES_OK)
        status = es_still_photograph(&frame, &renderer->stills, samples, sink, sink_user, error);
    renderer->taking = NULL;
    renderer->readout = frame.readout;
    renderer->exposure = frame.exposure;
    return es_frame_end(&frame, status, error);
}

es_status es_renderer_meter(es_renderer *renderer, const es_shot *shot, double *cd_m2, es_error *error) {
    es_frame frame;
    es_status status = begin_still(renderer, &frame, shot, error);
    if (status == ES_OK) status = es_still_meter(&frame, cd_m2, error);
    return es_frame_end(&frame, status, error);
}

const es_readout *es_renderer_readout(const es_renderer *renderer) {
    return renderer->taking ? &renderer->taking->readout : &renderer->readout;
}

const es_exposure *es_renderer_exposure(const es_renderer *renderer) {
    return &renderer->exposure;
}

const es_scene *es_renderer_scene(const es_renderer *renderer) {
    return &renderer->memory.whole;
}
