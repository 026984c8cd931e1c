#include "render/live.h"

#include "gpu/resample.h"

/* A frame of refinement does more when the last was quicker than the first of these, and less past the
 * second. A browser reports a finished frame up to two refreshes late, so the first cannot be much less. */
static const double QUICK_S = 0.04, SLOW_S = 0.07, PACE_STEP = 1.5;
static const double FIRST_PACE_PX = 8e4, LEAST_PACE_PX = 2e4;

/* Patches made in a frame. Two near worlds can evict each other's, so the number doubles while a still
 * stalls. */
enum { PATCHES_A_FRAME = 24, STALLS_TO_DOUBLE = 80, MOST_DOUBLINGS = 16 };

static es_status draw_draft(es_live *live, es_frame_memory *memory, const es_shot *shot,
                            const es_target *output, double elapsed_s, es_error *error) {
    es_frame frame;
    live->begun = false;
    live->refinement = ES_UNREFINED;
    es_status status = es_frame_begin(&frame, memory, shot, ES_DRAFT, !live->meter.no_fences, error);
    if (status == ES_OK) status = es_draw_draft(&frame, &live->meter, output, elapsed_s, error);
    if (status == ES_OK) live->readout = frame.readout;
    return es_frame_end(&frame, status, error);
}

static es_status begin_still(es_live *live, es_frame_memory *memory, const es_shot *shot, es_error *error) {
    es_shot fine = *shot;
    fine.quality = ES_QUALITY_HIGH;
    if (live->readout.meter == ES_METER_HELD) fine.metered_cd_m2 = live->readout.metered_cd_m2;
    ES_TRY(es_frame_begin(&live->still, memory, &fine, ES_STILL, !live->meter.no_fences, error));
    live->begun = true;
    live->stalls = 0;
    live->stalled = false;
    return ES_OK;
}

static es_budget next_budget(es_live *live, const es_gpu *gpu, double last_frame_s) {
    const bool quick = last_frame_s > 0 && last_frame_s < QUICK_S;
    const double step = last_frame_s > SLOW_S ? 1 / PACE_STEP : quick ? PACE_STEP : 1;
    live->pace_px =
        es_clamp(live->pace_px ? live->pace_px * step : FIRST_PACE_PX, LEAST_PACE_PX, gpu->pixels_a_frame);
    const int doublings = (int)fmin((double)live->stalls / STALLS_TO_DOUBLE, MOST_DOUBLINGS);
    return (es_budget){.pixels = live->pace_px, .patches = PATCHES_A_FRAME << doublings, .needs_data = true};
}

static void show_still(es_live *live) {
    es_frame *still = &live->still;
    if (live->readout.meter == ES_METER_HELD) {
        still->readout.meter = ES_METER_HELD;
        es_readout_describe(&still->readout, &still->shot.lens);
    }
    es_live_meter_adopt(&live->meter, still);
    es_frame_develop(still, &still->memory->whole.projection, NULL, ES_SAMPLES_8, &live->held);
    live->readout = still->readout;
    live->refinement = ES_REFINED;
    live->begun = false;
}

static es_status refine(es_live *live, es_frame_memory *memory, const es_shot *shot, double elapsed_s,
                        es_error *error) {
    /* Only a frame that spent its pixels says how many there is time for. */
    const bool timed = live->begun && live->kept_pace;
    live->refinement = ES_REFINING;
    if (!live->begun) ES_TRY(begin_still(live, memory, shot, error));
    live->still.shot.patience = shot->patience;
    es_budget budget = next_budget(live, memory->gpu, timed ? elapsed_s : 0);
    if (live->stalled) budget.pixels = LEAST_PACE_PX; /* most likely this strip will be drawn again too */
    const es_status status = es_frame_take(&live->still, &memory->whole.projection, true, &budget, error);
    const bool stalled = status != ES_OK || budget.patches <= 0;
    live->kept_pace = !stalled && !live->stalled;
    live->stalled = stalled;
    live->stalls += stalled && !memory->withheld;
    if (status == ES_PENDING) live->refinement = ES_AWAITING_DATA;
    if (status == ES_OK && live->still.phase == ES_EXPOSED) show_still(live);
    return status;
}

es_status es_live_draw(es_live *live, es_frame_memory *memory, const es_shot *shot, es_live_change change,
                       unsigned framebuffer, double elapsed_s, es_error *error) {
    es_gpu *gpu = memory->gpu;
    const es_target screen = es_host_target(framebuffer, shot->width, shot->height);
    const bool goes_on = change != ES_MOVED || live->refinement == ES_UNREFINED;
    memory->withheld = memory->withheld && goes_on && shot->patience.awaits && !es_gpu_poll_shaders(gpu);
    if (memory->withheld) return es_fail(error, ES_PENDING, "a shader is being compiled");
    es_gpu_begin_frame(gpu);
    es_status status = ES_OK;
    if (change == ES_MOVED) {
        status = draw_draft(live, memory, shot, &screen, elapsed_s, error);
        es_target_bind(gpu, &screen);
        return status;
    }
    if (live->refinement == ES_UNREFINED) {
        const bool past_white = shot->display.headroom > 1;
        es_target_ensure(gpu, &live->held, shot->width, shot->height,
                         past_white ? gpu->light_format : ES_RGBA8);
        status = draw_draft(live, memory, shot, &live->held, elapsed_s, error);
        if (status == ES_OK && live->readout.settled) live->refinement = ES_REFINING;
    } else if (live->refinement != ES_REFINED || change == ES_AGED) {
        status = refine(live, memory, shot, elapsed_s, error);
    }
    if (status == ES_OK || (status == ES_PENDING && !memory->withheld))
        es_copy(gpu, &live->held.colour, (es_draw){.target = &screen});
    const es_status shown = es_gpu_finish_frame(gpu, status == ES_OK || status == ES_PENDING ? error : NULL);
    if (shown != ES_OK || (status != ES_OK && status != ES_PENDING)) live->refinement = ES_UNREFINED;
    return shown != ES_OK && (status == ES_OK || status == ES_PENDING) ? shown : status;
}
