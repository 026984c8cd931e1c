/* Galaxies and nebulae. */
#include <stdlib.h>

#include "astro/catalogue/deep_sky_light.h"
#include "render/passes/drawing.h"

enum { PICTURES_KEPT = 24 };

typedef struct deep_sky_memory {
    es_texture atlas;
    struct {
        es_texture texture;
        int object;
        unsigned last_drawn;
    } pictures[PICTURES_KEPT];
} deep_sky_memory;

/* An `object` of -1 is the atlas. */
static bool load_picture(es_texture *texture, es_drawing *drawing, const es_deep_sky *sky, int object) {
    const int width = object < 0 ? ES_DEEP_SKY_ATLAS_WIDTH : (int)sky->objects[object].size;
    const int height = object < 0 ? ES_DEEP_SKY_ATLAS_HEIGHT : width;
    uint8_t *pixels = es_drawing_allocate(drawing, (size_t)4 * width * height);
    if (!pixels) return false;
    es_error error;
    const es_status status = object < 0 ? es_deep_sky_atlas(drawing->pack, pixels, &error)
                                        : es_deep_sky_picture(drawing->pack, sky, object, pixels, &error);
    if (es_drawing_accept(drawing, status, &error)) {
        const int levels = es_full_levels(object < 0 ? ES_DEEP_SKY_THUMBNAIL / 4 : width);
        es_texture_ensure(
            drawing->gpu, texture,
            (es_texture){.width = width, .height = height, .levels = levels, .format = ES_SRGBA8});
        es_texture_write(texture, 0, pixels);
        es_texture_make_levels(texture);
    }
    free(pixels);
    return status == ES_OK;
}

/* NULL while it is on its way. */
static const es_texture *own_picture(deep_sky_memory *pass, es_drawing *drawing, const es_deep_sky *sky,
                                     int object) {
    int slot = 0;
    for (int other = 0; other < PICTURES_KEPT; other++) {
        if (pass->pictures[other].texture.id && pass->pictures[other].object == object) {
            pass->pictures[other].last_drawn = drawing->number;
            return &pass->pictures[other].texture;
        }
        if (pass->pictures[other].last_drawn < pass->pictures[slot].last_drawn) slot = other;
    }
    if (!load_picture(&pass->pictures[slot].texture, drawing, sky, object)) return NULL;
    pass->pictures[slot].object = object;
    pass->pictures[slot].last_drawn = drawing->number;
    return &pass->pictures[slot].texture;
}

static bool bind_picture(deep_sky_memory *pass, es_drawing *drawing, const es_deep_sky *sky, int index,
                         double size_px) {
    es_gpu *gpu = drawing->gpu;
    const es_deep_sky_object *object = &sky->objects[index];
    const es_texture *own =
        size_px > 1.5 * ES_DEEP_SKY_THUMBNAIL ? own_picture(pass, drawing, sky, index) : NULL;
    if (!own && !pass->atlas.id && !load_picture(&pass->atlas, drawing, sky, -1)) return false;
    const es_texture *texture = own ? own : &pass->atlas;
    const int side = own ? own->width : ES_DEEP_SKY_THUMBNAIL, columns = texture->width / side;
    const int column = own ? 0 : index % columns, row = own ? 0 : index / columns;
    es_set_texture(gpu, "picture", texture);
    es_set_vec4(gpu, "picture_place", (column + 0.5) * side / texture->width,
                (row + 0.5) * side / texture->height, 0.5 * side / texture->width, log2(side / size_px));
    es_set_float(gpu, "picture_aspect", (double)texture->width / texture->height);
    es_set_float(gpu, "picture_white",
                 (own ? object->white_cd_m2 : object->thumbnail_white_cd_m2) *
                     drawing->scene->environment->starlight);
    return true;
}

static es_mat3 camera_to_picture(const es_scene *scene, const es_deep_sky_object *object, es_vec3 apparent,
                                 double radius) {
    const es_vec3 forward = apparent;
    const es_vec3 right = es_add_scaled(object->right, forward, -es_dot(object->right, forward));
    const es_vec3 up = es_add_scaled(object->up, forward, -es_dot(object->up, forward));
    const es_mat3 icrf_to_picture = {
        {es_scale(right, 1 / es_dot(right, right)), es_scale(up, 1 / es_dot(up, up)), forward}};
    return es_compose(es_compose(icrf_to_picture, es_transpose(scene->pose.icrf_to_camera)),
                      es_scene_unbending(scene, apparent, radius));
}

static void draw(void *memory, es_drawing *drawing) {
    if (!es_look_shows_diffuse(drawing->exposure)) return;
    deep_sky_memory *pass = memory;
    const es_scene *scene = drawing->scene;
    es_deep_sky sky;
    es_error error;
    if (!es_drawing_accept(drawing, es_deep_sky_open(drawing->pack, &sky, &error), &error)) return;
    const es_cone frame = es_projection_cone(&scene->projection, 0);
    const es_vec3 axis = es_unapply(scene->pose.icrf_to_camera, frame.axis);
    bool begun = false;
    for (int index = 0; index < sky.count; index++) {
        const es_deep_sky_object *object = &sky.objects[index];
        const double half_side = es_length(object->right),
                     size_px = 2 * half_side * scene->projection.y_per_radian;
        const double radius = M_SQRT2 * half_side, refraction = 0.02;
        if (size_px < 1 || es_angle(axis, object->centre) > frame.half_angle + radius + refraction) continue;
        const es_vec3 apparent = es_aberrate(&scene->pose.observer, object->centre);
        const es_vec3 seen = es_apply(scene->pose.icrf_to_camera, es_scene_bend(scene, apparent));
        const es_pixel_box box = es_cone_bounds(&scene->projection, (es_cone){seen, radius});
        if (!es_box_overlap(box, drawing->strip).width) continue;
        if (!begun) es_drawing_use(drawing, NULL, scene->projection.y_per_radian > 2000 ? "MAGNIFIED" : "");
        begun = true;
        es_set_mat3(drawing->gpu, "camera_to_picture", camera_to_picture(scene, object, apparent, half_side));
        if (bind_picture(pass, drawing, &sky, index, size_px)) es_drawing_fill(drawing, box);
    }
}

const es_pass es_deep_sky_pass = {.name = "deep sky",
                                  .fragment = "deep_sky.frag.glsl",
                                  .inputs = ES_INPUTS_OF_SKY,
                                  .light = ES_LIGHT_DIFFUSE,
                                  .blend = ES_OVER,
                                  .memory_size = sizeof(deep_sky_memory),
                                  .draw_sky = draw};
