#include "render/chain.h"

#include "base/random.h"
#include "camera/sensor.h"
#include "render/reduce.h"

/* Enhanced needs no set-up, so a hand-held shutter is instant even through a telescope. */
static const double ENHANCED_INSTANT_S = 1.0 / 30;

static bool is_whole(const es_frame *frame, const es_projection *part) {
    return part == &frame->renderer->whole.projection;
}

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

static es_status plan_optics(es_frame *frame, bool live) {
    static const int MOST_INSTANTS[2][3] = {{16, 64, 256}, {4, 6, 8}};
    const es_shot *shot = frame->shot;
    const es_scene *whole = &frame->renderer->whole;
    frame->shutter = (es_shutter_plan){.instants = 1};
    if (frame->stage == ES_STAGE_RADIANCE || frame->stage == ES_STAGE_EXPOSED) return ES_OK;
    frame->glare_share = shot->processing.glare;
    frame->blur = es_blur_plan_of(&shot->lens, shot->height, nearest_ground_m(whole), shot->quality);
    if (frame->policy.source == ES_SET_BY_COMPOSITE && shot->lens.shutter_s <= ENHANCED_INSTANT_S)
        return ES_OK;
    es_pose soon;
    ES_TRY(shot->pose_at(shot->user, es_shutter_sample_s(shot->lens.shutter_s), &soon, frame->error));
    frame->shutter =
        es_shutter_plan_of(whole, &soon, shot->lens.shutter_s, MOST_INSTANTS[live][shot->quality]);
    return ES_OK;
}

static es_status build_scene(const es_frame *frame, double seconds, const es_projection *part,
                             es_scene *scene) {
    const es_shot *shot = frame->shot;
    const es_scene *whole = &frame->renderer->whole;
    if (seconds > 0 || scene == whole) {
        es_pose pose = whole->pose;
        ES_TRY(shot->pose_at(shot->user, seconds, &pose, frame->error));
        if (frame->live && scene == whole)
            es_scene_build_live(scene, &pose, part, shot->environment, shot->quality,
                                &frame->renderer->live.sights);
        else
            es_scene_build(scene, &pose, part, shot->environment, shot->quality);
    } else {
        es_scene_reframe(scene, whole, part);
    }
    if (shot->resolution > 0) scene->resolution = shot->resolution;
    scene->still = !frame->live;
    scene->cloud_blur_px = frame->shutter.cloud_px;
    es_radiance_lend_obstacles(frame->renderer->radiance, frame->renderer->gpu, scene);
    return ES_OK;
}

es_status es_frame_begin(es_frame *frame, es_renderer *renderer, const es_shot *shot, bool live,
                         es_error *error) {
    const bool can_meter = !live || !renderer->live.no_fences;
    *frame =
        (es_frame){.renderer = renderer,
                   .shot = shot,
                   .live = live,
                   .error = error,
                   .stage = shot->display.stage == ES_STAGE_BY_OUTPUT ? ES_STAGE_FINAL : shot->display.stage,
                   .policy = es_policy_resolve(&shot->lens, &shot->processing, &shot->display, &shot->staging,
                                               can_meter)};
    const es_projection whole = es_lens_projection(&shot->lens, shot->projection, shot->width, shot->height);
    ES_TRY(build_scene(frame, 0, &whole, &renderer->whole));
    if (frame->policy.composite) frame->subject = es_subject_of(&renderer->whole);
    frame->metered = frame->policy.source == ES_SET_BY_METER ||
                     (frame->policy.source == ES_SET_BY_COMPOSITE && frame->subject.air_share > 0);
    ES_TRY(plan_optics(frame, live));
    renderer->whole.cloud_blur_px = frame->shutter.cloud_px;
    es_gpu_pass_done(renderer->gpu, "scene");
    return ES_OK;
}

static es_status draw_radiance(es_frame *frame, const es_scene *scene, const es_scene *later,
                               const es_exposure *exposure, es_target *target, es_sky_layer *sky) {
    es_renderer *renderer = frame->renderer;
    es_target_ensure(renderer->gpu, target, scene->projection.width, scene->projection.height,
                     renderer->gpu->light_format);
    const es_status status = es_radiance_draw(renderer->radiance, renderer->gpu, scene, later, exposure,
                                              target, sky, frame->error);
    frame->pending |= status == ES_PENDING;
    renderer->readout.terrain_limited = es_radiance_budget_bound(renderer->radiance);
    glDisable(GL_BLEND);
    return status == ES_PENDING ? ES_OK : status;
}

/* The scene as the shutter opens, which is built again only for a part of the picture. */
static const es_scene *opening_scene(es_frame *frame, const es_projection *part) {
    if (is_whole(frame, part)) return &frame->renderer->whole;
    (void)build_scene(frame, 0, part, &frame->renderer->part[0]);
    return &frame->renderer->part[0];
}

es_status es_frame_draw_instant(es_frame *frame, const es_projection *part, const es_exposure *exposure,
                                es_target *target) {
    return draw_radiance(frame, opening_scene(frame, part), NULL, exposure, target, NULL);
}

/* Keeps `light` the mean of the instants so far. */
static void accumulate(es_renderer *renderer, int earlier) {
    es_target_bind(&renderer->light);
    es_enlarge_use(renderer->gpu, &renderer->instant.colour, 1, 0);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, 1.0F / (float)(earlier + 1));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    es_gpu_draw_screen(renderer->gpu);
    glDisable(GL_BLEND);
    es_gpu_pass_done(renderer->gpu, "motion");
}

es_status es_frame_draw_light(es_frame *frame, const es_projection *part, bool read) {
    es_renderer *renderer = frame->renderer;
    const es_scene *scene = opening_scene(frame, part);
    const bool sky_apart = !read && frame->stage == ES_STAGE_FINAL && frame->glare_share > 0 &&
                           frame->shutter.instants == 1 && !es_blur_reach_px(&frame->blur) &&
                           frame->burnt.share == 0;
    for (int instant = 0; instant < frame->shutter.instants; instant++) {
        const bool wanted = frame->shutter.streaks || instant + 1 < frame->shutter.instants;
        es_scene *later = wanted ? &renderer->part[(instant + 1) % 2] : NULL;
        const double seconds = frame->shot->lens.shutter_s * (instant + 1) / frame->shutter.instants;
        if (wanted) ES_TRY(build_scene(frame, seconds, part, later));
        es_target *target = instant ? &renderer->instant : &renderer->light;
        ES_TRY(draw_radiance(frame, scene, later, &frame->exposure, target, sky_apart ? &frame->sky : NULL));
        if (frame->blur.by_distance)
            es_radiance_draw_nearness(renderer->radiance, renderer->gpu, scene, target);
        if (frame->bursts_wanted)
            es_starbursts_gather(&renderer->bursts, &frame->highlights, renderer->radiance, scene,
                                 &renderer->whole.projection);
        frame->bursts_wanted = false;
        if (instant) accumulate(renderer, instant);
        scene = later;
    }
    return ES_OK;
}

es_glare_setup es_frame_glare(const es_frame *frame) {
    return (es_glare_setup){frame->glare_share, &frame->renderer->whole.projection, &frame->highlights,
                            frame->sky.texture ? &frame->sky : NULL};
}

static uint32_t noise_seed(const es_frame *frame) {
    const es_instant at = frame->renderer->whole.pose.observer.at;
    return (uint32_t)es_hash(es_hash(frame->shot->seed, (uint64_t)(int64_t)at.day),
                             (uint64_t)llround(at.fraction * ES_DAY_S * 1e3));
}

/* Enhanced takes the green of the air and its night glow out of the sky, as a photographer would. */
static es_mat3 balance_of(const es_frame *frame) {
    const double night_mired = 25, night_tint = 0.16, air_tint = 0.04, night = frame->exposure.night;
    const es_processing *processing = &frame->shot->processing;
    return es_white_balance(1e6 / (1e6 / processing->white_balance_k + night * night_mired),
                            processing->tint + night * night_tint + frame->exposure.air_share * air_tint);
}

static const es_texture *draw_glare(es_frame *frame, const es_glare *wide, int x, int y) {
    es_renderer *renderer = frame->renderer;
    const es_texture *light = &renderer->light.colour;
    /* Only Enhanced keeps every star so faint that its wings outshine its glare. */
    if (!frame->policy.composite) frame->sky.glaring = (es_pixel_box){0, 0, light->width, light->height};
    const es_glare_setup setup = es_frame_glare(frame);
    const es_texture *glare = es_glare_draw(&renderer->glare, renderer->gpu, &setup, light, wide, x, y);
    if (setup.sky) es_sky_layer_merge(setup.sky, renderer->gpu, glare, 1 - setup.share, &renderer->merged);
    es_gpu_pass_done(renderer->gpu, "glare");
    return setup.sky ? &renderer->merged.colour : glare;
}

static void draw_overlay(es_frame *frame, const es_projection *part, GLuint framebuffer) {
    es_renderer *renderer = frame->renderer;
    const bool masked = frame->shot->overlay_behind_relief && renderer->whole.patches;
    if (masked) {
        es_radiance_draw_nearness(renderer->radiance, renderer->gpu, opening_scene(frame, part),
                                  &renderer->light);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    frame->shot->overlay(frame->shot->user, renderer->gpu, &renderer->whole, part,
                         masked ? &renderer->light.colour : NULL);
}

void es_frame_develop(es_frame *frame, const es_projection *part, const es_glare *wide,
                      es_sample_kind samples, GLuint framebuffer) {
    es_renderer *renderer = frame->renderer;
    es_gpu *gpu = renderer->gpu;
    const es_shot *shot = frame->shot;
    const int x = (int)lround(renderer->whole.projection.axis_x - part->axis_x);
    const int y = (int)lround(renderer->whole.projection.axis_y - part->axis_y);
    es_blur_draw(&renderer->blur, gpu, &frame->blur, &renderer->light);
    if (frame->burnt.share > 0) {
        const es_pixel_box box = frame->burnt.box;
        es_blur_soften(&renderer->blur, gpu, (es_pixel_box){box.x - x, box.y - y, box.width, box.height},
                       frame->burnt.share, &renderer->light);
    }
    es_starbursts_draw(&renderer->bursts, gpu, &renderer->light, x, y);
    const es_texture *glare = frame->glare_share > 0 ? draw_glare(frame, wide, x, y) : NULL;
    const double electrons =
        es_sensor_electrons(&shot->lens, shot->height, frame->exposure.scale, frame->policy.source);
    const es_display_setup display = {.stage = frame->stage,
                                      .policy = frame->policy,
                                      .samples = samples,
                                      .scale = frame->exposure.scale,
                                      .glare_share = frame->glare_share,
                                      .sky_step = frame->sky.texture ? frame->sky.step : 0,
                                      .electrons = shot->processing.noise ? electrons : 0,
                                      .compression = frame->exposure.compression,
                                      .balance = balance_of(frame),
                                      .seed = noise_seed(frame)};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, part->width, part->height);
    es_display_draw(&renderer->display, gpu, &display, &renderer->light.colour, glare, x, y);
    es_gpu_pass_done(gpu, "display");
    if (shot->overlay && frame->stage == ES_STAGE_FINAL) draw_overlay(frame, part, framebuffer);
}

es_status es_frame_end(es_frame *frame, es_status status) {
    const es_status drawn = es_gpu_finish_frame(frame->renderer->gpu, status == ES_OK ? frame->error : NULL);
    if (status != ES_OK || drawn != ES_OK) return status != ES_OK ? status : drawn;
    return frame->pending
               ? es_fail(frame->error, ES_PENDING, "some of the picture's data is still on its way")
               : ES_OK;
}
