#include "api/studio.h"

#include <string.h>

#include "astro/world.h"

es_status es_studio_open(es_studio *studio, bool half_float, es_error *error) {
    if (studio->renderer && studio->half_float == half_float) return ES_OK;
    es_studio_close(studio);
    ES_TRY(es_gpu_open(&studio->gpu, half_float, error));
    studio->half_float = half_float;
    studio->renderer = es_renderer_create(&studio->gpu, &studio->cache);
    if (studio->renderer) return ES_OK;
    es_gpu_close(&studio->gpu);
    return es_out_of_memory(error);
}

void es_studio_close(es_studio *studio) {
    if (!studio->renderer) return;
    es_lighting_cache_destroy(studio->lighting);
    es_renderer_destroy(studio->renderer);
    es_scene_cache_release(&studio->cache);
    es_overlay_pass_release(&studio->overlay_pass);
    es_overlay_release(&studio->overlay);
    es_gpu_close(&studio->gpu);
    memset(studio, 0, sizeof *studio);
}

static es_status pose_at(void *user, double seconds, es_pose *pose, es_error *error) {
    const es_observatory *observatory = ((const es_studio *)user)->observatory;
    const es_instant at = es_instant_after(observatory->settings.time, seconds);
    const es_status status = es_world_prepare(observatory->system.world, at, error);
    *pose = es_observatory_pose(observatory, at);
    return status == ES_PENDING ? ES_OK : status;
}

static void draw_overlay(void *user, const es_target *output, const es_scene *whole,
                         const es_projection *tile, const es_texture *ground) {
    es_studio *studio = user;
    es_gpu *gpu = &studio->gpu;
    if (studio->overlay_stale) {
        es_error error;
        if (whole->still) es_overlay_forget(&studio->overlay);
        const es_status status = es_overlay_build(&studio->overlay, studio->observatory, whole, &error);
        studio->overlay_built = true;
        studio->overlay_stale = false;
        studio->overlay_pending = status == ES_PENDING;
        if (status != ES_OK && status != ES_PENDING) gpu->error = error;
    }
    if (studio->overlay_opacity > 0)
        es_overlay_pass_draw(&studio->overlay_pass, gpu, output, &studio->overlay, tile, ground,
                             studio->overlay_opacity);
}

es_status es_studio_outcome(const es_studio *studio, es_status drawn, es_error *error) {
    drawn = es_pack_check(es_world_pack(studio->observatory->system.world), drawn, error);
    return drawn == ES_OK && studio->overlay_pending
               ? es_fail(error, ES_PENDING, "the labels' data is on its way")
               : drawn;
}

es_shot es_studio_shot(es_studio *studio, const es_observatory *observatory) {
    const es_settings *settings = &observatory->settings;
    studio->observatory = observatory;
    studio->overlay_built &= es_overlay_is_wanted(settings);
    studio->overlay_stale = true;
    studio->overlay_pending = false;
    studio->overlay_opacity = 1;
    return (es_shot){.lens = settings->lens,
                     .processing = settings->processing,
                     .display = settings->display,
                     .environment = &settings->environment,
                     .projection = settings->projection,
                     .width = settings->width,
                     .height = settings->height,
                     .quality = settings->quality,
                     .seed = (uint64_t)settings->seed,
                     .user = studio,
                     .pose_at = pose_at,
                     .overlay = es_overlay_is_wanted(settings) ? draw_overlay : NULL,
                     .overlay_behind_relief =
                         settings->layers.traces || (settings->layers.figures & ES_FIGURE_LINES)};
}
