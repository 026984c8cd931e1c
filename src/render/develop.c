/* From a frame's light, through the optics, to the display. */
#include "render/frame.h"

#include "astro/stars/starlight.h"
#include "base/random.h"
#include "camera/sensor.h"
#include "render/illuminant.h"
#include "render/passes/terrain/pass.h"
#include "render/post/stretch.h"

static bool is_quick(const es_frame *frame) {
    return frame->kind == ES_DRAFT && frame->shot.quality != ES_QUALITY_HIGH && frame->memory->gpu->is_slow;
}

es_glare_setup es_frame_glare(const es_frame *frame) {
    return (es_glare_setup){frame->glare_share, &frame->memory->whole.projection, &frame->highlights,
                            frame->sky.texture ? &frame->sky : NULL, is_quick(frame)};
}

static uint32_t noise_seed(const es_frame *frame) {
    const es_instant at = frame->memory->whole.pose.observer.at;
    return (uint32_t)es_hash(es_hash(frame->shot.seed, (uint64_t)(int64_t)at.day),
                             (uint64_t)llround(at.fraction * ES_DAY_S * 1e3));
}

static es_mat3 balance_of(es_frame *frame) {
    const es_processing *processing = &frame->shot.processing;
    if (frame->shot.sensor.mosaic == ES_MONOCHROME) return es_identity();
    es_balance balance = {1e6 / processing->white_balance_k + frame->exposure.added_mired,
                          frame->exposure.added_tint};
    if (isnan(processing->white_balance_k))
        balance = es_balance_for(es_illuminant_of(&frame->memory->whole, frame->memory->radiance.memory));
    frame->readout.white = es_blackbody_rgb(1e6 / balance.mired);
    frame->readout.white.g *= exp2(processing->tint + balance.tint);
    return es_white_balance(1e6 / balance.mired, processing->tint + balance.tint);
}

static const es_texture *draw_glare(es_frame *frame, const es_glare *wide, int x, int y) {
    es_frame_memory *memory = frame->memory;
    const es_texture *light = &memory->light.colour;
    if (frame->policy.camera.points_glare)
        frame->sky.glaring = (es_pixel_box){0, 0, light->width, light->height};
    const es_glare_setup setup = es_frame_glare(frame);
    const es_texture *glare = es_glare_draw(&memory->glare, memory->gpu, &setup, light, wide, x, y);
    if (setup.sky) es_sky_layer_merge(setup.sky, memory->gpu, glare, 1 - setup.share, &memory->merged);
    es_gpu_pass_done(memory->gpu, "glare");
    return setup.sky ? &memory->merged.colour : glare;
}

static void draw_overlay(es_frame *frame, const es_projection *part, const es_target *output) {
    es_frame_memory *memory = frame->memory;
    const bool masked = frame->shot.overlay_behind_relief && memory->whole.patches;
    const es_scene *opening = NULL;
    if (masked && es_frame_scene(frame, part, 0, NULL, &opening, &memory->gpu->error) == ES_OK)
        es_terrain_draw_nearness(memory->radiance.memory, memory->gpu, opening,
                                 (es_draw){.target = &memory->light, .blend = ES_REPLACE_ALPHA});
    frame->shot.overlay(frame->shot.user, output, &memory->whole, part,
                        masked ? &memory->light.colour : NULL);
}

void es_frame_read_background(es_frame *frame) {
    es_frame_memory *memory = frame->memory;
    if (es_frame_is_stretched(frame))
        frame->background = es_background_of(memory->gpu, &memory->light.colour, &memory->background);
}

void es_frame_develop(es_frame *frame, const es_projection *part, const es_glare *wide,
                      es_sample_kind samples, const es_target *output) {
    es_frame_memory *memory = frame->memory;
    es_gpu *gpu = memory->gpu;
    const es_shot *shot = &frame->shot;
    const int x = (int)lround(memory->whole.projection.axis_x - part->axis_x);
    const int y = (int)lround(memory->whole.projection.axis_y - part->axis_y);
    if (!wide) es_frame_read_background(frame);
    es_blur_draw(&memory->blur, gpu, &frame->blur, &memory->light);
    if (frame->burnt.share > 0) {
        const es_pixel_box box = frame->burnt.box;
        es_blur_soften(&memory->blur, gpu, (es_pixel_box){box.x - x, box.y - y, box.width, box.height},
                       frame->burnt.share, &memory->light);
    }
    es_starbursts_draw(&memory->bursts, gpu, &memory->light, x, y);
    const es_texture *glare = frame->glare_share > 0 ? draw_glare(frame, wide, x, y) : NULL;
    const double scale = frame->exposure.scale * frame->gain;
    const double electrons =
        es_sensor_electrons(&shot->lens, &shot->sensor, shot->height, scale / frame->policy.additions,
                            frame->policy.camera.highest_iso);
    const es_noise_level noise =
        es_sensor_noise(&shot->sensor, electrons, shot->lens.shutter_s, shot->processing.stack);
    const es_display_setup display = {.view = frame->display_view,
                                      .policy = frame->policy,
                                      .samples = samples,
                                      .scale = scale,
                                      .gain = frame->gain,
                                      .glare_share = frame->glare_share,
                                      .sky_step = frame->sky.texture ? frame->sky.step : 0,
                                      .noise = shot->processing.noise ? noise : (es_noise_level){0},
                                      .mosaic = shot->sensor.mosaic,
                                      .flaws = frame->flaws,
                                      .stretched = es_frame_is_stretched(frame),
                                      .background = es_rgb_scale(frame->background, frame->gain),
                                      .compression = frame->exposure.compression,
                                      .balance = balance_of(frame),
                                      .seed = noise_seed(frame)};
    es_display_draw(&memory->display, gpu, &display, &memory->light.colour, glare, x, y, output);
    es_gpu_pass_done(gpu, "display");
    if (shot->overlay && frame->display_view == ES_DISPLAY_FINAL) draw_overlay(frame, part, output);
}
