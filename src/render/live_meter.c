#include "render/live_meter.h"

#include <string.h>

#include "base/random.h"

/* While the view moves, a probe is drawn no more often than either of these: a slow device can least afford
 * one in every frame. */
static const double PROBE_INTERVAL_S = 0.1;
enum { PROBE_INTERVAL_FRAMES = 5 };

/* Changes with anything that changes the light in the frame. */
static uint64_t fingerprint(const es_frame *frame) {
    const es_scene *scene = &frame->memory->whole;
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

static void take_reading(const es_frame *frame, es_live_meter *live) {
    if (!es_meter_pass_arrived(&live->metering)) return;
    const double cd_m2 = es_frame_reading(frame, live->metering.samples, live->metering.count);
    const bool accepted = es_meter_accept(&live->meter, live->begun_generation, cd_m2);
    /* A frame exposed for something else may have clipped, so only one near its own reading is final. */
    if (accepted) live->read_shot = fabs(log2(cd_m2 / live->begun_cd_m2)) < 1 ? live->begun_shot : 0;
}

static es_status expose_draft(es_frame *frame, es_live_meter *live, double elapsed_s, es_error *error) {
    const es_shot *shot = &frame->shot;
    const es_metering *metering = &frame->policy.metering;
    if (frame->policy.source != live->source || !frame->metered) es_meter_reset(&live->meter);
    live->source = frame->policy.source;
    if (!frame->metered || shot->metered_cd_m2 > 0) {
        es_frame_expose(frame, shot->metered_cd_m2, ES_METER_METERED);
        return ES_OK;
    }
    take_reading(frame, live);
    if (!live->meter.calibrated || live->no_fences) {
        /* One small probe, waited for, so that a cut never shows a black or a white frame. */
        if (live->provisional_cd_m2 <= 0) live->provisional_cd_m2 = 1;
        ES_TRY(es_frame_probe(frame, &live->provisional_cd_m2, error));
        if (metering->as_an_eye) {
            es_frame_expose(frame, live->provisional_cd_m2, ES_METER_CALIBRATING);
            return ES_OK;
        }
        es_meter_accept(&live->meter, live->meter.generation, live->provisional_cd_m2);
        live->read_shot = fingerprint(frame);
    }
    const bool held = shot->display.hold && metering->as_an_eye;
    if (!held) es_meter_adapt(&live->meter, elapsed_s, metering->rate);
    live->provisional_cd_m2 = live->meter.adapted_cd_m2;
    es_frame_expose(frame, live->meter.adapted_cd_m2, held ? ES_METER_HELD : ES_METER_METERED);
    return ES_OK;
}

/* Reads the frame itself or, where the policy says so, a probe now and then. */
static es_status begin_reading(es_frame *frame, es_live_meter *live, uint64_t shot, double elapsed_s,
                               es_error *error) {
    es_frame_memory *memory = frame->memory;
    const bool probed = frame->policy.metering.probed, at_rest = shot == live->last_shot;
    live->since_reading_s += elapsed_s;
    const bool due = live->since_reading_s >= PROBE_INTERVAL_S &&
                     memory->gpu->frame - live->reading_frame >= PROBE_INTERVAL_FRAMES;
    live->last_shot = shot;
    if (live->metering.readback.fence || live->no_fences || frame->readout.meter == ES_METER_HELD)
        return ES_OK;
    if (probed && (live->read_shot == shot || (!at_rest && !due))) return ES_OK;
    if (probed) es_frame_begin_probe(frame, live->provisional_cd_m2);
    ES_TRY(es_accumulate(frame, &ES_NO_LIMIT, error));
    live->no_fences = !es_meter_pass_begin(&live->metering, memory->gpu, &frame->sum.mean->colour,
                                           frame->sum.exposure.scale);
    live->since_reading_s = 0;
    live->reading_frame = memory->gpu->frame;
    live->begun_shot = shot;
    live->begun_generation = live->meter.generation;
    live->begun_cd_m2 = live->provisional_cd_m2;
    es_gpu_pass_done(memory->gpu, "meter");
    return ES_OK;
}

static bool meter_settled(const es_live_meter *live, const es_readout *readout, uint64_t shot) {
    if (readout->meter == ES_METER_CALIBRATING) return false;
    return readout->meter == ES_METER_HELD || live->no_fences ||
           (live->read_shot == shot && live->meter.adapted_cd_m2 == live->meter.latest_cd_m2);
}

/* The histogram's samples are binned as if an exposed 1 were 1 cd/m2. */
static void take_chart(es_live_meter *live) {
    if (!es_meter_pass_arrived(&live->charting)) return;
    es_meter_histogram(live->charting.samples, live->charting.count, 1, live->histogram);
    live->charted_frame = live->charting_frame;
}

static void chart(es_frame *frame, es_live_meter *live, uint64_t shot) {
    es_frame_memory *memory = frame->memory;
    take_chart(live);
    if (!live->histogram_wanted || live->no_fences) return;
    live->histogram_wanted = false;
    const uint64_t exposed =
        es_hash_bytes(shot + frame->policy.source, &frame->exposure.scale, sizeof(double));
    /* The host collects it, so no frame is drawn for its sake: a running clock would then never rest. */
    if (live->charted_frame == exposed || live->charting.readback.fence) return;
    live->charting_frame = exposed;
    live->no_fences = !es_meter_pass_begin(&live->charting, memory->gpu, &memory->light.colour, 1);
}

es_status es_draw_draft(es_frame *frame, es_live_meter *live, const es_target *output, double elapsed_s,
                        es_error *error) {
    const es_projection *whole = &frame->memory->whole.projection;
    ES_TRY(expose_draft(frame, live, elapsed_s, error));
    const bool meters = frame->metered && frame->shot.metered_cd_m2 <= 0,
               reads = meters && !frame->policy.metering.probed;
    ES_TRY(es_frame_draw_light(frame, whole, reads || live->histogram_wanted, error));
    const uint64_t shot = fingerprint(frame) + frame->pending;
    frame->readout.settled = !frame->unsettled && (!meters || meter_settled(live, &frame->readout, shot));
    chart(frame, live, shot);
    if (reads) ES_TRY(begin_reading(frame, live, shot, elapsed_s, error));
    es_frame_allow_withholding(frame);
    es_frame_develop(frame, whole, NULL, ES_SAMPLES_8, output);
    ES_TRY(es_frame_end_withholding(frame, error));
    return meters && !reads ? begin_reading(frame, live, shot, elapsed_s, error) : ES_OK;
}

void es_live_meter_adopt(es_live_meter *live, const es_frame *still) {
    if (still->metered)
        live->meter.adapted_cd_m2 = live->meter.latest_cd_m2 = live->provisional_cd_m2 = still->cd_m2;
    es_meter_pass_read(&live->charting, still->memory->gpu, &still->memory->light.colour, 1 / still->gain);
    es_meter_histogram(live->charting.samples, live->charting.count, 1, live->histogram);
    live->charted_frame = 0;
}

void es_live_meter_histogram(es_live_meter *live, float shares[ES_METER_BINS]) {
    take_chart(live);
    live->histogram_wanted = true;
    memcpy(shares, live->histogram, sizeof live->histogram);
}

void es_live_meter_release(es_live_meter *live) {
    es_meter_pass_release(&live->metering);
    es_meter_pass_release(&live->charting);
}
