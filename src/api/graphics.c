#include "api/graphics.h"

#include <string.h>

#include "astro/world.h"

es_status es_graphics_open(es_graphics *graphics, bool half_float, es_error *error) {
    if (graphics->renderer && graphics->half_float == half_float) return ES_OK;
    es_graphics_close(graphics);
    ES_TRY(es_gpu_open(&graphics->gpu, half_float, error));
    graphics->half_float = half_float;
    graphics->renderer = es_renderer_create(&graphics->gpu, &graphics->cache);
    if (graphics->renderer) return ES_OK;
    es_gpu_close(&graphics->gpu);
    return es_out_of_memory(error);
}

void es_graphics_close(es_graphics *graphics) {
    if (!graphics->renderer) return;
    es_lighting_cache_destroy(graphics->lighting);
    es_renderer_destroy(graphics->renderer);
    es_scene_cache_release(&graphics->cache);
    es_overlay_pass_release(&graphics->overlay_pass);
    es_overlay_release(&graphics->overlay);
    es_gpu_close(&graphics->gpu);
    memset(graphics, 0, sizeof *graphics);
}

static es_status pose_at(void *user, double seconds, es_pose *pose, es_error *error) {
    const es_observatory *observatory = ((const es_graphics *)user)->observatory;
    const es_instant at = es_instant_after(observatory->settings.time, seconds);
    const es_status status = es_world_prepare(observatory->system.world, at, error);
    *pose = es_observatory_pose(observatory, at);
    return status == ES_PENDING ? ES_OK : status;
}

static void draw_overlay(void *user, const es_target *output, const es_scene *whole,
                         const es_projection *tile, const es_texture *ground) {
    es_graphics *graphics = user;
    es_gpu *gpu = &graphics->gpu;
    graphics->overlay_built &= graphics->overlay_opacity > 0;
    if (graphics->overlay_opacity <= 0) return;
    if (graphics->overlay_stale) {
        es_error error;
        if (whole->still) es_overlay_forget(&graphics->overlay);
        const es_status status = es_overlay_build(&graphics->overlay, graphics->observatory, whole, &error);
        graphics->overlay_built = true;
        graphics->overlay_stale = false;
        graphics->overlay_pending = status == ES_PENDING;
        if (status != ES_OK && status != ES_PENDING) gpu->error = error;
    }
    es_overlay_pass_draw(&graphics->overlay_pass, gpu, output, &graphics->overlay, tile, ground,
                         graphics->overlay_opacity);
}

es_status es_graphics_outcome(const es_graphics *graphics, es_status drawn, es_error *error) {
    drawn = es_pack_check(es_world_pack(graphics->observatory->system.world), drawn, error);
    return drawn == ES_OK && graphics->overlay_pending
               ? es_fail(error, ES_PENDING, "the labels' data is on its way")
               : drawn;
}

es_shot es_graphics_shot(es_graphics *graphics, const es_observatory *observatory) {
    const es_settings *settings = &observatory->settings;
    graphics->observatory = observatory;
    graphics->overlay_built &= es_overlay_is_wanted(settings);
    graphics->overlay_stale = true;
    graphics->overlay_pending = false;
    graphics->overlay_opacity = 1;
    return (es_shot){.lens = settings->lens,
                     .sensor = settings->sensor,
                     .processing = settings->processing,
                     .display = settings->display,
                     .environment = &settings->environment,
                     .projection = settings->projection,
                     .width = settings->width,
                     .height = settings->height,
                     .quality = settings->quality,
                     .seed = (uint64_t)settings->seed,
                     .user = graphics,
                     .pose_at = pose_at,
                     .overlay = es_overlay_is_wanted(settings) ? draw_overlay : NULL,
                     .overlay_behind_relief = es_overlay_has_lines(settings)};
}
