/* The one loop that draws a picture's samples and keeps their mean. */
#include "render/frame.h"

#include "gpu/resample.h"
#include "render/passes/points/pass.h"
#include "render/passes/terrain/pass.h"

/* Strips keep to the tiles in which drivers rasterise. Any strip costs about as much as this many pixels
 * more. */
enum { STRIP_GRID_PX = 64, STRIP_COST_PX = 20000, MOST_MIRROR_PX = 1920 * 1200 };

static es_status find_scenes(es_frame *frame, es_accumulator *sum, es_sample sample, es_error *error) {
    es_status (*const scene_at)(es_frame *, const es_projection *, double, const es_scene *,
                                const es_scene **, es_error *) =
        sum == &frame->mirror ? es_frame_mirrored_scene : es_frame_scene;
    if (!sum->scene) ES_TRY(scene_at(frame, &sum->part, sample.from_s, NULL, &sum->scene, error));
    if (sum->sampler.streaks && !sum->next)
        ES_TRY(scene_at(frame, &sum->part, sample.to_s, sum->scene, &sum->next, error));
    return ES_OK;
}

static es_pixel_box next_strip(const es_accumulator *sum, double pixels) {
    const double width = ceil(pixels / sum->part.height / STRIP_GRID_PX) * STRIP_GRID_PX;
    return (es_pixel_box){sum->column, 0, (int)fmin(width, sum->part.width - sum->column), sum->part.height};
}

/* What the optics need of the picture's samples besides their light. */
static void serve_optics(es_frame *frame, const es_drawing *drawn) {
    es_frame_memory *memory = frame->memory;
    if (frame->blur.by_distance)
        es_terrain_draw_nearness(
            drawn->memory, memory->gpu, drawn->scene,
            (es_draw){.target = drawn->target, .blend = ES_REPLACE_ALPHA, .clip = &drawn->strip});
    if (frame->bursts_wanted)
        es_starbursts_gather(&memory->bursts, &frame->highlights, es_drawn_points(drawn->memory),
                             drawn->scene, &memory->whole.projection);
    frame->bursts_wanted = false;
    frame->readout.terrain_limited = drawn->terrain_limited;
    /* Each of several samples undoes what the last brought up to date, so another draft would be no better.
     */
    frame->unsettled = drawn->unsettled && frame->sampler.count == 1;
}

/* One mirror serves every tile and every sample of a picture, since both are means. */
static void begin_mirror(es_frame *frame) {
    const es_projection *whole = &frame->memory->whole.projection;
    const int shrink = (int)ceil(sqrt((double)whole->width * whole->height / MOST_MIRROR_PX));
    frame->mirror = (es_accumulator){.sampler = frame->sum.sampler,
                                     .part = es_projection_shrunk(*whole, shrink),
                                     .exposure = frame->sum.exposure,
                                     .mean = &frame->memory->mirror};
    frame->sum.scene = frame->sum.next = NULL;
}

static es_status draw_strip(es_frame *frame, es_budget *budget, es_error *error) {
    es_frame_memory *memory = frame->memory;
    const bool has_mirror = frame->mirror.mean && frame->mirror.exposure.scale == frame->sum.exposure.scale;
    es_accumulator *sum = has_mirror && !es_accumulated(&frame->mirror) ? &frame->mirror : &frame->sum;
    es_gpu *gpu = memory->gpu;
    const es_sample sample = es_sampler_at(&sum->sampler, sum->sample);
    ES_TRY(find_scenes(frame, sum, sample, error));
    es_target *target = sum->sample ? &memory->sample : sum->mean;
    es_target_ensure(gpu, target, sum->part.width, sum->part.height, gpu->light_format);
    es_drawing drawing = {.gpu = gpu,
                          .patience = frame->shot.patience,
                          .scene = sum->scene,
                          .later = sum->next,
                          .cache = memory->cache,
                          .exposure = &sum->exposure,
                          .target = target,
                          .strip = next_strip(sum, budget->pixels),
                          .sky = sum->sky_apart ? &frame->sky : NULL,
                          .dither = sample.dither,
                          .allowance = budget->patches,
                          .can_mirror = sum->mean == &memory->light && frame->kind == ES_STILL &&
                                        frame->shot.quality == ES_QUALITY_HIGH,
                          .is_mirror = sum == &frame->mirror,
                          .mirror = has_mirror ? &memory->mirror.colour : NULL,
                          .mirror_frame = &frame->mirror.part};
    es_frame_allow_withholding(frame);
    es_radiance_draw(&memory->radiance, &drawing);
    ES_TRY(es_frame_end_withholding(frame, error));
    if (drawing.pending && budget->needs_data) return es_fail(error, ES_PENDING, "finer data is on its way");
    frame->pending |= drawing.pending;
    budget->patches = drawing.allowance;
    budget->pixels -= (double)drawing.strip.width * drawing.strip.height + STRIP_COST_PX;
    if (drawing.wants_mirror) begin_mirror(frame);
    if (drawing.unfinished) {
        if (!drawing.wants_mirror) budget->pixels = 0;
        return ES_OK;
    }

    if (sum->mean == &memory->light) serve_optics(frame, &drawing);
    if (sum == &frame->mirror)
        es_terrain_draw_nearness(
            drawing.memory, gpu, drawing.scene,
            (es_draw){.target = target, .blend = ES_REPLACE_ALPHA, .clip = &drawing.strip});
    if (sum->sample) {
        es_copy(gpu, &target->colour, (es_draw){sum->mean, ES_AVERAGE, &drawing.strip, sample.weight});
        es_gpu_pass_done(gpu, "motion");
    }
    sum->column += drawing.strip.width;
    if (sum->column < sum->part.width) return ES_OK;
    sum->sample++, sum->column = 0;
    const bool follows_on = es_sampler_at(&sum->sampler, sum->sample).from_s == sample.to_s;
    sum->scene = follows_on ? sum->next : NULL, sum->next = NULL;
    return ES_OK;
}

es_status es_accumulate(es_frame *frame, es_budget *budget, es_error *error) {
    es_gpu *gpu = frame->memory->gpu;
    /* A probe's passes are timed as the meter's. */
    void (*on_pass)(void *, const char *) = gpu->on_pass;
    if (frame->sum.mean == &frame->memory->probe) gpu->on_pass = NULL;
    es_status status = ES_OK;
    while (status == ES_OK && !es_accumulated(&frame->sum) && budget->pixels > 0)
        status = draw_strip(frame, budget, error);
    gpu->on_pass = on_pass;
    return status;
}

void es_frame_begin_light(es_frame *frame, const es_projection *part, bool read) {
    const bool sky_apart = !read && frame->display_view == ES_DISPLAY_FINAL && frame->glare_share > 0 &&
                           frame->sampler.count == 1 && !es_blur_reach_px(&frame->blur) &&
                           frame->burnt.share == 0 && !es_frame_is_stretched(frame);
    frame->sum = (es_accumulator){.sampler = frame->sampler,
                                  .part = *part,
                                  .exposure = frame->exposure,
                                  .mean = &frame->memory->light,
                                  .sky_apart = sky_apart};
}

es_status es_frame_draw_light(es_frame *frame, const es_projection *part, bool read, es_error *error) {
    es_frame_begin_light(frame, part, read);
    return es_accumulate(frame, &ES_NO_LIMIT, error);
}
