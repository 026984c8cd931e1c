#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "atmosphere/environment.h"
#include "base/random.h"
#include "render/chain.h"

/* Enhanced is no eye: it follows the light closely, so that a time-warped dusk is never black. */
static const double ENHANCED_RATE = 20, ENHANCED_READING_INTERVAL_S = 0.1;
/* A slow device can least afford a probe in every frame. */
enum { ENHANCED_READING_FRAMES = 5 };

es_renderer *es_renderer_create(es_gpu *gpu) {
    es_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->gpu = gpu;
    renderer->radiance = es_radiance_create();
    renderer->live.provisional_cd_m2 = 1;
    if (renderer->radiance) return renderer;
    free(renderer);
    return NULL;
}

void es_renderer_destroy(es_renderer *renderer) {
    if (!renderer) return;
    es_radiance_destroy(renderer->radiance);
    es_target *targets[] = {&renderer->light, &renderer->instant, &renderer->probe, &renderer->output,
                            &renderer->merged};
    for (int index = 0; index < ES_COUNT(targets); index++) es_target_release(targets[index]);
    es_blur_release(&renderer->blur);
    es_starbursts_release(&renderer->bursts);
    es_glare_release(&renderer->glare);
    es_glare_release(&renderer->wide_glare);
    es_display_release(&renderer->display);
    es_meter_pass_release(&renderer->waited);
    es_meter_pass_release(&renderer->live.metering);
    es_meter_pass_release(&renderer->live.charting);
    free(renderer);
}

void es_renderer_cut(es_renderer *renderer) {
    es_meter_reset(&renderer->live.meter);
}

void es_renderer_lend(es_renderer *renderer, es_scene *scene) {
    es_radiance_lend_obstacles(renderer->radiance, renderer->gpu, scene);
}

const es_readout *es_renderer_readout(const es_renderer *renderer) {
    return &renderer->readout;
}

const es_scene *es_renderer_scene(const es_renderer *renderer) {
    return &renderer->whole;
}

/* Changes with anything that changes the light in the frame. */
static uint64_t fingerprint(const es_frame *frame) {
    const es_scene *scene = &frame->renderer->whole;
    const es_observer *eye = &scene->pose.observer;
    const double view[] = {eye->at.day,
                           eye->at.fraction,
                           eye->offset_m.x,
                           eye->offset_m.y,
                           eye->offset_m.z,
                           eye->anchor,
                           scene->projection.kind,
                           scene->projection.width,
                           scene->projection.height,
                           scene->projection.y_per_radian};
    const uint64_t hash =
        es_hash_bytes(es_hash_bytes(1, view, sizeof view), &scene->pose.icrf_to_camera, sizeof(es_mat3));
    return es_hash_bytes(hash, scene->environment, sizeof *scene->environment);
}

static void take_reading(const es_frame *frame) {
    es_live *live = &frame->renderer->live;
    if (!es_meter_pass_arrived(&live->metering)) return;
    const double cd_m2 = es_frame_reading(frame, &live->metering);
    const bool accepted = es_meter_accept(&live->meter, live->begun_generation, cd_m2);
    /* A frame exposed for something else may have clipped, so only one near its own reading is the last word.
     */
    if (accepted) live->read_shot = fabs(log2(cd_m2 / live->begun_cd_m2)) < 1 ? live->begun_shot : 0;
}

static es_status expose_live(es_frame *frame, double elapsed_s) {
    es_live *live = &frame->renderer->live;
    const es_shot *shot = frame->shot;
    const bool enhanced = frame->policy.source == ES_SET_BY_COMPOSITE;
    if (frame->policy.source != live->source || !frame->metered) es_meter_reset(&live->meter);
    live->source = frame->policy.source;
    if (!frame->metered || shot->metered_cd_m2 > 0) {
        es_frame_expose(frame, shot->metered_cd_m2, ES_METER_METERED);
        return ES_OK;
    }
    take_reading(frame);
    if (!live->meter.calibrated || live->no_fences) {
        /* One small probe, waited for, so that a cut never shows a black or a white frame. */
        ES_TRY(es_frame_probe(frame, &live->provisional_cd_m2));
        if (!enhanced) {
            es_frame_expose(frame, live->provisional_cd_m2, ES_METER_CALIBRATING);
            return ES_OK;
        }
        es_meter_accept(&live->meter, live->meter.generation, live->provisional_cd_m2);
        live->read_shot = fingerprint(frame);
    }
    const bool held = shot->display.hold && !enhanced;
    if (!held)
        es_meter_adapt(&live->meter, elapsed_s, enhanced ? ENHANCED_RATE : shot->processing.adaptation_rate);
    live->provisional_cd_m2 = live->meter.adapted_cd_m2;
    es_frame_expose(frame, live->meter.adapted_cd_m2, held ? ES_METER_HELD : ES_METER_METERED);
    return ES_OK;
}

/* Automatic reads the frame itself. Enhanced's frame is a composite, so it reads a probe now and then. */
static es_status begin_reading(es_frame *frame, uint64_t shot, double elapsed_s) {
    es_renderer *renderer = frame->renderer;
    es_live *live = &renderer->live;
    const bool probed = frame->policy.composite, at_rest = shot == live->last_shot;
    live->since_reading_s += elapsed_s;
    const bool due = live->since_reading_s >= ENHANCED_READING_INTERVAL_S &&
                     renderer->gpu->frame - live->reading_frame >= ENHANCED_READING_FRAMES;
    live->last_shot = shot;
    if (live->metering.fence || live->no_fences || renderer->readout.meter == ES_METER_HELD) return ES_OK;
    if (probed && (live->read_shot == shot || (!at_rest && !due))) return ES_OK;
    double scale = frame->exposure.scale;
    if (probed) ES_TRY(es_frame_draw_probe(frame, live->provisional_cd_m2, &scale));
    const es_target *read = probed ? &renderer->probe : &renderer->light;
    live->no_fences = !es_meter_pass_begin(&live->metering, renderer->gpu, &read->colour, scale);
    live->since_reading_s = 0;
    live->reading_frame = renderer->gpu->frame;
    live->begun_shot = shot;
    live->begun_generation = live->meter.generation;
    live->begun_cd_m2 = live->provisional_cd_m2;
    es_gpu_pass_done(renderer->gpu, "meter");
    return ES_OK;
}

static bool meter_settled(const es_live *live, const es_readout *readout, uint64_t shot) {
    if (readout->meter == ES_METER_CALIBRATING) return false;
    return readout->meter == ES_METER_HELD || live->no_fences ||
           (live->read_shot == shot && live->meter.adapted_cd_m2 == live->meter.latest_cd_m2);
}

/* The histogram's samples are binned as if an exposed 1 were 1 cd/m2. */
static void take_chart(es_live *live) {
    if (!es_meter_pass_arrived(&live->charting)) return;
    es_meter_histogram(live->charting.samples, live->charting.count, 1, live->histogram);
    live->charted_frame = live->charting_frame;
}

static void chart(es_frame *frame, uint64_t shot) {
    es_renderer *renderer = frame->renderer;
    es_live *live = &renderer->live;
    take_chart(live);
    if (!live->histogram_wanted || live->no_fences) return;
    live->histogram_wanted = false;
    const uint64_t exposed =
        es_hash_bytes(shot + frame->policy.source, &frame->exposure.scale, sizeof(double));
    if (live->charted_frame == exposed) return;
    renderer->readout.settled = false;
    if (live->charting.fence) return;
    live->charting_frame = exposed;
    live->no_fences = !es_meter_pass_begin(&live->charting, renderer->gpu, &renderer->light.colour, 1);
}

void es_renderer_histogram(es_renderer *renderer, float shares[ES_METER_BINS]) {
    take_chart(&renderer->live);
    renderer->live.histogram_wanted = true;
    memcpy(shares, renderer->live.histogram, sizeof renderer->live.histogram);
}

static es_status draw_live(es_frame *frame, GLuint framebuffer, double elapsed_s) {
    es_renderer *renderer = frame->renderer;
    const es_projection *whole = &renderer->whole.projection;
    ES_TRY(expose_live(frame, elapsed_s));
    const bool reads = frame->metered && frame->shot->metered_cd_m2 <= 0;
    ES_TRY(es_frame_draw_light(frame, whole,
                               (reads && !frame->policy.composite) || renderer->live.histogram_wanted));
    const uint64_t shot = fingerprint(frame) + frame->pending;
    renderer->readout.settled = es_radiance_settled(renderer->radiance) &&
                                (!reads || meter_settled(&renderer->live, &renderer->readout, shot));
    chart(frame, shot);
    if (reads && !frame->policy.composite) ES_TRY(begin_reading(frame, shot, elapsed_s));
    es_frame_develop(frame, whole, NULL, ES_SAMPLES_8, framebuffer);
    if (reads && frame->policy.composite) ES_TRY(begin_reading(frame, shot, elapsed_s));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return ES_OK;
}

es_status es_renderer_draw(es_renderer *renderer, const es_shot *shot, GLuint framebuffer, double elapsed_s,
                           es_error *error) {
    es_frame frame;
    ES_TRY(es_frame_begin(&frame, renderer, shot, true, error));
    return es_frame_end(&frame, draw_live(&frame, framebuffer, elapsed_s));
}
