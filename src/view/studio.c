#include "view/studio.h"

#include <string.h>

#include "universe/world.h"

es_status es_studio_open(es_studio *studio, bool half_float, es_error *error) {
    if (studio->renderer && studio->half_float == half_float) return ES_OK;
    es_studio_close(studio);
    ES_TRY(es_gpu_open(&studio->gpu, half_float, error));
    studio->half_float = half_float;
    studio->renderer = es_renderer_create(&studio->gpu);
    if (studio->renderer) return ES_OK;
    es_gpu_close(&studio->gpu);
    return es_out_of_memory(error);
}

void es_studio_close(es_studio *studio) {
    if (!studio->renderer) return;
    es_renderer_destroy(studio->renderer);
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

es_shot es_studio_shot(es_studio *studio, const es_observatory *observatory) {
    const es_settings *settings = &observatory->settings;
    studio->observatory = observatory;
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
                     .pose_at = pose_at};
}
