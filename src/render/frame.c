#include "render/frame.h"

#include "scene/star_limits.h"

enum { MOST_DRAFT_EXPOSURES = 8 };

/* The least distance of the ground in the frame, taking it as level with room for slopes. */
static double nearest_ground_m(const es_scene *scene) {
    if (!scene->pose.on_ground) return INFINITY;
    const es_projection *projection = &scene->projection;
    const es_vec3 up = es_apply(scene->pose.icrf_to_camera, scene->pose.observer.icrf_to_horizon.row[2]);
    double steepest = projection->kind == ES_EQUIRECT ? 1 : -1;
    for (int row = 0; row <= 4; row++)
        for (int column = 0; column <= 4; column++) {
            const es_vec3 ray =
                es_unproject(projection, column * projection->width / 4.0, row * projection->height / 4.0);
            steepest = fmax(steepest, -es_dot(ray, up));
        }
    const double height_m = fmax(scene->eye.height_m - scene->pose.ground.height_m, 0.01);
    return steepest > 0 ? height_m / fmin(1, 1.1 * steepest) : INFINITY;
}

static es_status plan_optics(es_frame *frame, es_error *error) {
    static const int MOST_SAMPLES[][3] = {
        [ES_DRAFT] = {4, 6, 8}, [ES_STILL] = {16, 64, 256}}; /* by quality */
    const es_shot *shot = &frame->shot;
    const es_scene *whole = &frame->memory->whole;
    if (!es_frame_has_optics(frame)) return ES_OK;
    frame->glare_share = shot->processing.glare;
    frame->blur = es_blur_plan_of(&shot->lens, shot->height, nearest_ground_m(whole), shot->quality);
    es_blur_add_seeing(&frame->blur, es_seeing_px(&shot->lens, whole));
    frame->flaws = es_flaws_of(&shot->lens, whole);
    /* A stack is divided by a flat frame before it is stretched. */
    if (es_frame_is_stretched(frame)) frame->flaws.vignetting = (es_vec3){0};
    const int exposures =
        (int)fmin(shot->processing.exposures, frame->kind == ES_DRAFT ? MOST_DRAFT_EXPOSURES : INT_MAX);
    if (exposures <= 1 && shot->lens.shutter_s <= frame->policy.camera.instant_s) return ES_OK;
    es_pose soon;
    ES_TRY(shot->pose_at(shot->user, es_shutter_trial_s(shot->lens.shutter_s), &soon, error));
    frame->sampler =
        es_sampler_of(whole, &soon, shot->lens.shutter_s, MOST_SAMPLES[frame->kind][shot->quality]);
    if (exposures > 1)
        frame->sampler =
            es_sampler_repeated(&frame->sampler, exposures,
                                shot->processing.every_s * (shot->processing.exposures - 1) / (exposures - 1),
                                MOST_SAMPLES[frame->kind][shot->quality]);
    return ES_OK;
}

static es_status finish_scene(const es_frame *frame, es_scene *scene, es_error *error) {
    if (frame->shot.resolution > 0) scene->resolution = frame->shot.resolution;
    scene->still = frame->kind == ES_STILL;
    scene->cloud_blur_px = frame->sampler.cloud_px;
    scene->shutter_s = frame->sampler.shutter_s;
    /* A small copy for the meter or the glare needs the stars' light, and not each of them. */
    const es_projection *whole = &frame->memory->whole.projection;
    const double asked_vmag = frame->shot.environment->faintest_vmag;
    const bool asked = !isnan(asked_vmag) && scene->projection.y_per_radian == whole->y_per_radian;
    scene->faintest_vmag = asked ? fmin(asked_vmag, es_deepest_vmag(whole)) : NAN;
    return es_scene_use_cache(scene, frame->memory->cache, error);
}

static es_status build_whole_scene(const es_frame *frame, es_error *error) {
    const es_shot *shot = &frame->shot;
    es_scene *whole = &frame->memory->whole;
    const es_projection projection =
        es_lens_projection(&shot->lens, shot->projection, shot->width, shot->height);
    es_pose pose = whole->pose;
    ES_TRY(shot->pose_at(shot->user, 0, &pose, error));
    es_sight_memory *sights = frame->kind == ES_DRAFT ? &frame->memory->cache->sights : NULL;
    ES_TRY(es_scene_build_live(whole, &pose, &projection, shot->environment, shot->quality, sights, error));
    return finish_scene(frame, whole, error);
}

es_status es_frame_scene(es_frame *frame, const es_projection *part, double seconds, const es_scene *kept,
                         const es_scene **scene, es_error *error) {
    const es_shot *shot = &frame->shot;
    const es_scene *whole = *scene = &frame->memory->whole;
    if (seconds == 0 && part->width == shot->width && part->height == shot->height) return ES_OK;
    es_scene *built = &frame->memory->part[kept == &frame->memory->part[0]];
    *scene = built;
    if (seconds == 0) {
        ES_TRY(es_scene_reframe(built, whole, part, error));
    } else {
        es_pose pose = whole->pose;
        ES_TRY(shot->pose_at(shot->user, seconds, &pose, error));
        ES_TRY(es_scene_build(built, &pose, part, shot->environment, shot->quality, error));
    }
    built->open_s = seconds;
    return finish_scene(frame, built, error);
}

es_status es_frame_mirrored_scene(es_frame *frame, const es_projection *part, double seconds,
                                  const es_scene *kept, const es_scene **scene, es_error *error) {
    const es_shot *shot = &frame->shot;
    es_scene *built = &frame->memory->part[kept == &frame->memory->part[0]];
    es_pose pose = frame->memory->whole.pose;
    *scene = built;
    ES_TRY(shot->pose_at(shot->user, seconds, &pose, error));
    pose.icrf_to_camera = es_mirrored_camera(&pose);
    ES_TRY(es_scene_build(built, &pose, part, shot->environment, shot->quality, error));
    built->open_s = seconds;
    return finish_scene(frame, built, error);
}

es_status es_frame_begin(es_frame *frame, es_frame_memory *memory, const es_shot *shot, es_frame_kind kind,
                         bool can_meter, es_error *error) {
    *frame = (es_frame){
        .memory = memory,
        .shot = *shot,
        .kind = kind,
        .display_view = shot->display.view == ES_DISPLAY_BY_OUTPUT ? ES_DISPLAY_FINAL : shot->display.view,
        .policy =
            es_policy_resolve(&shot->lens, &shot->processing, &shot->display, &shot->override, can_meter),
        .sampler = ES_ONE_SAMPLE};
    if (shot->lens.optics.town_filter && frame->display_view != ES_DISPLAY_RADIANCE) {
        memory->filtered = *shot->environment;
        memory->filtered.townlight_blocked = es_lens_townlight_blocked(&shot->lens);
        frame->shot.environment = &memory->filtered;
    }
    es_patch_cache *patches = &memory->cache->patches[es_patch_cache_index(shot->quality)];
    patches->rationed = kind == ES_DRAFT && shot->patience.delegates, patches->asked = 0;
    ES_TRY(build_whole_scene(frame, error));
    frame->subject = es_subject_of(&memory->whole);
    frame->metered = es_look_is_metered(&frame->policy, &frame->subject);
    ES_TRY(plan_optics(frame, error));
    memory->whole.cloud_blur_px = frame->sampler.cloud_px;
    memory->whole.shutter_s = frame->sampler.shutter_s;
    es_gpu_pass_done(memory->gpu, "scene");
    return ES_OK;
}

void es_frame_allow_withholding(es_frame *frame) {
    frame->memory->gpu->may_withhold = frame->shot.patience.awaits != ES_AWAIT_NOTHING;
}

es_status es_frame_end_withholding(es_frame *frame, es_error *error) {
    es_gpu *gpu = frame->memory->gpu;
    gpu->may_withhold = false;
    frame->memory->withheld |= gpu->error.status == ES_PENDING;
    return gpu->error.status == ES_OK ? ES_OK : es_gpu_finish_frame(gpu, error);
}

es_status es_frame_end(es_frame *frame, es_status status, es_error *error) {
    const es_status drawn = es_gpu_finish_frame(frame->memory->gpu, status == ES_OK ? error : NULL);
    if (status != ES_OK || drawn != ES_OK) return status != ES_OK ? status : drawn;
    return frame->pending ? es_fail(error, ES_PENDING, "some of the picture's data is still on its way")
                          : ES_OK;
}
