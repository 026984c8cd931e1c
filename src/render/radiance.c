#include "render/radiance.h"

#include <stdlib.h>

#include "astro/world.h"
#include "render/backdrop_pass.h"
#include "render/bent_star_pass.h"
#include "render/body_pass.h"
#include "render/comet_pass.h"
#include "render/corona_pass.h"
#include "render/deep_sky_pass.h"
#include "render/point_pass.h"
#include "render/projection_uniforms.h"
#include "render/skybox_pass.h"

struct es_radiance {
    es_stage stage;
    es_backdrop_pass backdrop;
    es_deep_sky_pass deep_sky;
    es_point_pass points;
    es_comet_pass comets;
    es_body_pass bodies;
    es_cloud_pass clouds;
    es_skybox_pass skybox;
};

es_radiance *es_radiance_create(void) {
    es_radiance *radiance = calloc(1, sizeof *radiance);
    if (radiance) radiance->stage.air = es_air_pass_create();
    if (radiance && radiance->stage.air) return radiance;
    free(radiance);
    return NULL;
}

void es_radiance_destroy(es_radiance *radiance) {
    if (!radiance) return;
    es_air_pass_destroy(radiance->stage.air);
    es_backdrop_pass_release(&radiance->backdrop);
    es_deep_sky_pass_release(&radiance->deep_sky);
    es_point_pass_release(&radiance->points);
    es_comet_pass_release(&radiance->comets);
    es_body_pass_release(&radiance->bodies);
    es_cloud_pass_release(&radiance->clouds);
    es_skybox_pass_release(&radiance->skybox);
    free(radiance);
}

void es_radiance_lend_obstacles(es_radiance *radiance, es_gpu *gpu, es_scene *scene) {
    scene->cloud_field = es_cloud_pass_field(&radiance->clouds, gpu, scene);
    es_body_pass_lend_ground(&radiance->bodies, gpu, scene);
}

bool es_radiance_settled(const es_radiance *radiance) {
    return !radiance->stage.unsettled;
}

bool es_radiance_budget_bound(const es_radiance *radiance) {
    return radiance->bodies.budget_bound;
}

/* Far to near, each disc over the points behind it. */
static void draw_points_and_bodies(es_radiance *radiance) {
    es_stage *stage = &radiance->stage;
    const es_scene *scene = stage->scene;
    const es_points *points = &radiance->points.points;
    int drawn = 0;
    for (int rank = 0; rank < scene->body_count; rank++) {
        const int index = scene->far_to_near[rank];
        const es_scene_body *body = &scene->bodies[index];
        const es_pixel_box box = body->resolved ? es_body_bounds(scene, body) : (es_pixel_box){0};
        if (!box.width || (stage->exposure->surroundings_only && body != scene->home)) continue;
        es_point_pass_draw(&radiance->points, stage, drawn, points->behind[index]);
        es_gpu_pass_done(stage->gpu, "stars");
        drawn = points->behind[index];
        es_body_pass_draw(&radiance->bodies, stage, body, box);
        es_bent_star_pass_draw(stage, body, box);
        if (stage->sky) stage->sky->glaring = es_box_union(stage->sky->glaring, box);
        es_gpu_pass_done(stage->gpu, body == scene->home ? "ground" : "bodies");
    }
    es_point_pass_draw(&radiance->points, stage, drawn, points->count);
    es_gpu_pass_done(stage->gpu, "stars");
}

static void draw_clouds(es_radiance *radiance) {
    es_stage *stage = &radiance->stage;
    es_cloud_pass *clouds = &radiance->clouds;
    const bool relief = clouds->to_draw && radiance->bodies.relief.fade > 0;
    if (relief) {
        const es_texture *frame = &stage->target->colour;
        es_target_ensure(stage->gpu, &clouds->nearness, frame->width, frame->height, frame->format);
        glDisable(GL_BLEND);
        es_target_bind(&clouds->nearness);
        es_body_pass_draw_nearness(&radiance->bodies, stage->gpu, stage->scene);
    }
    es_cloud_pass_draw(clouds, stage, relief);
}

/* More than a few points are taken to be everywhere. So is the deep sky, which shows only among many. */
static es_pixel_box bounds_of_points(const es_radiance *radiance) {
    enum { FEW = 16, REACH_PX = 32 };
    const es_points *points = &radiance->points.points;
    const es_texture *frame = &radiance->stage.target->colour;
    if (points->count > FEW) return (es_pixel_box){0, 0, frame->width, frame->height};
    es_pixel_box box = {0};
    for (const es_point *point = points->items; point < points->items + points->count; point++) {
        const int reach =
            REACH_PX + (int)fminf(hypotf(point->end_x - point->x, point->end_y - point->y), 1e5F);
        box = es_box_union(
            box, (es_pixel_box){(int)point->x - reach, (int)point->y - reach, 2 * reach, 2 * reach});
    }
    return box;
}

static void draw_scene(es_radiance *radiance, const es_scene *later) {
    es_stage *stage = &radiance->stage;
    es_gpu *gpu = stage->gpu;
    const es_scene *scene = stage->scene;
    if (scene->home) es_air_pass_prepare(stage->air, gpu, scene, scene->home);
    es_gpu_pass_done(gpu, "air");
    es_cloud_pass_prepare(&radiance->clouds, gpu, scene);
    es_point_pass_prepare(&radiance->points, stage, later);
    es_gpu_pass_done(gpu, "stars");

    es_target_bind(stage->target);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    es_backdrop_pass_draw(&radiance->backdrop, stage, radiance->points.points.complete_vmag);
    es_gpu_pass_done(gpu, "sky");
    stage->touched = bounds_of_points(radiance);
    es_stage_resume(stage);
    if (es_shows_diffuse_sky(stage->exposure)) es_deep_sky_pass_draw(&radiance->deep_sky, stage);
    es_corona_pass_draw(stage);
    es_comet_pass_draw(&radiance->comets, stage);
    es_gpu_pass_done(gpu, "deep sky");
    draw_points_and_bodies(radiance);
    draw_clouds(radiance);
}

static void black_out_past_the_sphere(es_stage *stage) {
    const es_projection *frame = &stage->scene->projection;
    if (frame->kind != ES_FISHEYE ||
        hypot(frame->whole_width, frame->whole_height) < ES_TAU * frame->y_per_radian)
        return;
    es_stage_resume(stage);
    es_gpu_use(stage->gpu, "screen.vert.glsl", "past_the_sphere.frag.glsl", "");
    es_projection_bind(stage->gpu, frame);
    es_gpu_draw_screen(stage->gpu);
}

es_status es_radiance_draw(es_radiance *radiance, es_gpu *gpu, const es_scene *scene, const es_scene *later,
                           const es_exposure *exposure, const es_target *target, es_sky_layer *sky,
                           es_error *error) {
    es_stage *stage = &radiance->stage;
    *stage = (es_stage){.gpu = gpu,
                        .scene = scene,
                        .exposure = exposure,
                        .target = target,
                        .sky = sky,
                        .air = stage->air,
                        .clouds = &radiance->clouds,
                        .pack = es_world_pack(scene->pose.observer.system->world),
                        .frame = stage->frame + 1};
    glDisable(GL_BLEND);
    radiance->bodies.relief.fade = 0;
    if (!exposure->surroundings_only) radiance->bodies.budget_bound = false;
    if (es_skybox_is_shown(&scene->environment->skybox))
        es_skybox_pass_draw(&radiance->skybox, stage);
    else
        draw_scene(radiance, later);
    black_out_past_the_sphere(stage);
    glDisable(GL_BLEND);

    if (gpu->error.status != ES_OK) return es_gpu_finish_frame(gpu, error);
    return stage->pending ? es_fail(error, ES_PENDING, "some of the data pack is still on its way") : ES_OK;
}

void es_radiance_draw_nearness(es_radiance *radiance, es_gpu *gpu, const es_scene *scene,
                               const es_target *target) {
    if (!scene->home || es_skybox_is_shown(&scene->environment->skybox)) return;
    es_target_bind(target);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    es_body_pass_draw_nearness(&radiance->bodies, gpu, scene);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/* The least of a rising series of levels that few enough points reach. */
static double bright_threshold(const es_points *points) {
    for (int step = 0;; step++) {
        const double threshold = 4 * pow(1.5, step);
        int count = 0;
        for (int index = points->faint_count; index < points->count; index++)
            count += es_point_luminance(&points->items[index]) > threshold;
        if (count <= ES_MOST_BRIGHT_POINTS) return threshold;
    }
}

int es_radiance_bright_points(const es_radiance *radiance, const es_scene *scene,
                              es_bright_point points[ES_MOST_BRIGHT_POINTS]) {
    if (es_skybox_is_shown(&scene->environment->skybox)) return 0;
    const es_points *all = &radiance->points.points;
    const double threshold = bright_threshold(all);
    int count = 0;
    for (int index = all->faint_count; index < all->count; index++) {
        const es_point *point = &all->items[index];
        if (!(es_point_luminance(point) > threshold)) continue;
        const es_vec3 seen =
            es_unapply(scene->pose.icrf_to_camera, (es_vec3){point->ray[0], point->ray[1], point->ray[2]});
        const double distance_m = point->body < 0 ? INFINITY : scene->bodies[point->body].sight.distance_m;
        const es_rgb share =
            es_scene_share_at_lens(scene, seen, 1 / scene->projection.y_per_radian, distance_m);
        if (es_luminance(share) <= 0) continue;
        points[count++] =
            (es_bright_point){point->x,
                              point->y,
                              {(float)(point->light[0] * share.r), (float)(point->light[1] * share.g),
                               (float)(point->light[2] * share.b)},
                              point->body};
    }
    return count;
}
