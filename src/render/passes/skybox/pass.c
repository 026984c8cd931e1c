/* A user's pictures of the whole sphere, in place of the scene. */
#include "render/passes/drawing.h"

typedef struct held_image {
    es_texture texture;
    const es_skybox_image *image;
    unsigned version;
} held_image;

/* Levels that are too large for the driver are left out. */
static void hold(held_image *held, es_gpu *gpu, const es_skybox_image *image) {
    if (held->image == image && held->version == image->version) return;
    const uint32_t *texels = image->texels;
    for (int level = 0, first = 0; level < image->levels; level++) {
        const int width = es_level_side(image->width, level), height = es_level_side(image->height, level);
        if (width > gpu->largest_texture) first = level + 1;
        if (level == first)
            es_texture_ensure(gpu, &held->texture,
                              (es_texture){.width = width,
                                           .height = height,
                                           .levels = image->levels - first,
                                           .format = ES_RGB9E5,
                                           .repeats = ES_REPEAT_X});
        if (level >= first) es_texture_write(&held->texture, level - first, texels);
        texels += (size_t)width * height;
    }
    held->image = image;
    held->version = image->version;
}

static void add_image(held_image *held, es_drawing *drawing, const es_skybox_image *image, double share) {
    es_gpu *gpu = drawing->gpu;
    const es_scene *scene = drawing->scene;
    const es_skybox *skybox = &scene->environment->skybox;
    hold(held, gpu, image);
    const double level = log2(held->texture.width / (ES_TAU * scene->projection.y_per_radian));
    es_drawing_use(drawing, NULL, level < -0.5 ? "MAGNIFIED" : "");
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
    es_drawing_fill(drawing, drawing->strip);
}

static void draw(void *memory, es_drawing *drawing) {
    held_image *held = memory;
    const es_skybox *skybox = &drawing->scene->environment->skybox;
    const double blend = !skybox->images[1].texels ? 0 : !skybox->images[0].texels ? 1 : skybox->blend;
    if (blend < 1) add_image(&held[0], drawing, &skybox->images[0], 1 - blend);
    if (blend > 0) add_image(&held[1], drawing, &skybox->images[1], blend);
}

const es_pass es_skybox_pass = {.name = "skybox",
                                .use = ES_FOR_SKYBOX,
                                .fragment = "skybox.frag.glsl",
                                .inputs = ES_INPUT_PROJECTION,
                                .light = ES_LIGHT_SURFACE,
                                .blend = ES_OVER,
                                .memory_size = sizeof(held_image[ES_SKYBOX_SLOTS]),
                                .draw_sky = draw};
