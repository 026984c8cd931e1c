#include "render/skybox_pass.h"

/* Levels that are too large for the driver are left out. */
static void hold(struct es_held_skybox *held, es_gpu *gpu, const es_skybox_image *image) {
    if (held->image == image && held->version == image->version) return;
    const uint32_t *texels = image->texels;
    for (int level = 0, first = 0; level < image->levels; level++) {
        const int width = es_level_side(image->width, level), height = es_level_side(image->height, level);
        if (width > gpu->largest_texture) first = level + 1;
        if (level == first) {
            es_texture_ensure(gpu, &held->texture, width, height, image->levels - first, GL_RGB9_E5);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        }
        if (level >= first)
            glTexSubImage2D(GL_TEXTURE_2D, level - first, 0, 0, width, height, GL_RGB,
                            GL_UNSIGNED_INT_5_9_9_9_REV, texels);
        texels += (size_t)width * height;
    }
    held->image = image;
    held->version = image->version;
}

static void add_image(struct es_held_skybox *held, es_stage *stage, const es_skybox_image *image,
                      double share) {
    es_gpu *gpu = stage->gpu;
    const es_scene *scene = stage->scene;
    const es_skybox *skybox = &scene->environment->skybox;
    hold(held, gpu, image);
    const double level = log2(held->texture.width / (ES_TAU * scene->projection.y_per_radian));
    es_stage_use(stage, "screen.vert.glsl", "skybox.frag.glsl", NULL, level < -0.5 ? "MAGNIFIED" : "");
    const double heading = skybox->heading_deg * ES_DEGREE;
    const es_mat3 horizon_to_map = {
        {{sin(heading), cos(heading), 0}, {cos(heading), -sin(heading), 0}, {0, 0, 1}}};
    const es_mat3 camera_to_horizon =
        es_compose(scene->pose.observer.icrf_to_horizon, es_transpose(scene->pose.icrf_to_camera));
    es_set_mat3(gpu, "camera_to_map", es_compose(horizon_to_map, camera_to_horizon));
    es_set_texture(gpu, "skybox", &held->texture);
    es_set_float(gpu, "skybox_level", level);
    es_set_rgb(gpu, "skybox_scale",
               es_rgb_scale(skybox->tint, fmin(share * image->scale * exp2(skybox->stops), 1e20)));
    es_gpu_draw_screen(gpu);
}

void es_skybox_pass_draw(es_skybox_pass *pass, es_stage *stage) {
    const es_skybox *skybox = &stage->scene->environment->skybox;
    const double blend = !skybox->images[1].texels ? 0 : !skybox->images[0].texels ? 1 : skybox->blend;
    es_stage_resume(stage);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    if (blend < 1) add_image(&pass->held[0], stage, &skybox->images[0], 1 - blend);
    if (blend > 0) add_image(&pass->held[1], stage, &skybox->images[1], blend);
    glDisable(GL_BLEND);
    es_gpu_pass_done(stage->gpu, "skybox");
}

void es_skybox_pass_release(es_skybox_pass *pass) {
    for (int slot = 0; slot < ES_SKYBOX_SLOTS; slot++) es_texture_release(&pass->held[slot].texture);
    *pass = (es_skybox_pass){0};
}
