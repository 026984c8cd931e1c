/* Towns' lamps, as points on the ground that is drawn. From far over them a map takes their place. */
#include <stdlib.h>

#include "base/grow.h"
#include "base/number.h"
#include "places/lamps.h"
#include "render/passes/body_plan.h"
#include "render/passes/globe/pass.h"
#include "render/passes/points/pass.h"
#include "render/passes/terrain/pass.h"
#include "scene/scene_air.h"

static const double POLE_M = 8;
static const double NEAREST_M = 400; /* a nearer lamp would need its pole and its street */
static const es_rgb SODIUM = {1.75F, 0.86F, 0.17F}, DIODE = {1.12F, 0.99F, 0.74F};

typedef struct lamp_memory {
    es_lamps lamps;
    es_town_eye eye; /* that they were gathered for */
    bool complete;
    es_points points; /* each one's ray is as long as its distance */
    es_pixel_box box;
    es_mesh mesh;
    es_target nearness;
} lamp_memory;

static void hold_lamps(lamp_memory *pass, es_drawing *drawing, es_town_eye eye) {
    /* From a mountain the towns lie far below, however near its own ground is. */
    eye.ground_m = fmax(eye.ground_m - 1500, 0.5 * eye.ground_m);
    eye = es_town_eye_rounded(eye);
    if (pass->complete && es_town_eye_is_near(eye, pass->eye, !drawing->scene->still)) return;
    es_error error;
    pass->eye = eye;
    pass->complete = es_drawing_accept(drawing,
                                       es_lamps_gather(&pass->lamps, drawing->pack, eye.latitude,
                                                       eye.longitude, eye.height_m - eye.ground_m, &error),
                                       &error);
}

/* False for one that is in the water, hidden by its neighbours or out of the frame. */
static bool place_lamp(const es_drawing *drawing, const es_drawn_ground *ground, const es_lamp *lamp,
                       double share, es_point *point) {
    const es_scene *scene = drawing->scene;
    const es_scene_body *home = scene->home;
    const es_vec3 place = es_place_of_level(home->body, lamp->up);
    double height_m = es_scene_ground_height_m(scene);
    if (ground->tree && !es_drawn_land_at(ground, place, &height_m)) return false;
    const es_vec3 apart_m =
        es_sub(es_add_scaled(es_mul(place, home->body->radii_m), lamp->up, height_m + POLE_M), home->eye_m);
    const es_vec3 ray_m = es_unapply(home->camera_to_body, apart_m);
    const double range_m = es_length(apart_m), sine = -es_dot(apart_m, lamp->up) / range_m;
    es_image_point image;
    if (!es_project(&scene->projection, es_scale(ray_m, 1 / range_m), &image) || !(image.x >= 0) ||
        !(image.y >= 0) || image.x >= scene->projection.width || image.y >= scene->projection.height)
        return false;
    const double lux = share * es_lights_switched_on(es_dot(lamp->up, home->star.direction)) *
                       es_smoothstep(NEAREST_M, 2 * NEAREST_M, range_m) *
                       es_lamp_unscreened(lamp, fmax(sine, 0)) * lamp->lumens * es_town_intensity(sine) /
                       es_square(range_m);
    const es_rgb light = es_rgb_scale(es_rgb_mix(SODIUM, DIODE, lamp->whiteness),
                                      es_look_lamp(drawing->exposure, lux / image.solid_angle));
    *point = (es_point){.x = (float)image.x,
                        .y = (float)image.y,
                        .end_x = (float)image.x,
                        .end_y = (float)image.y,
                        .light = {light.r, light.g, light.b},
                        .ray = {(float)ray_m.x, (float)ray_m.y, (float)ray_m.z}};
    return lux > 0;
}

static void place_lamps(lamp_memory *pass, es_drawing *drawing, const es_body_plan *plan, double share) {
    enum { REACH_PX = 32 };
    es_points *points = &pass->points;
    es_drawn_ground ground = {0};
    if (plan->terrain) es_terrain_drawn_ground(drawing, &ground);
    es_point *items = es_grow(points->items, &points->capacity, pass->lamps.count + 1, sizeof *items);
    if (!items) {
        es_gpu_out_of_memory(drawing->gpu);
        return;
    }
    points->items = items;
    for (const es_lamp *lamp = pass->lamps.items; lamp < pass->lamps.items + pass->lamps.count; lamp++) {
        es_point *point = &items[points->count];
        if (!place_lamp(drawing, &ground, lamp, share, point)) continue;
        points->count++;
        pass->box = es_box_union(pass->box, (es_pixel_box){(int)point->x - REACH_PX, (int)point->y - REACH_PX,
                                                           2 * REACH_PX, 2 * REACH_PX});
    }
    es_mesh_write(drawing->gpu, &pass->mesh, &es_point_layout, items, points->count);
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    lamp_memory *pass = memory;
    const es_scene *scene = drawing->scene;
    es_gpu *gpu = drawing->gpu;
    if (!plan->home || drawing->exposure->surroundings_only) return;
    es_town_eye eye;
    const double from_orbit = es_scene_towns_from_orbit(scene),
                 share = es_scene_towns(scene, &eye) + from_orbit;
    if (from_orbit > 0 &&
        es_dot(es_scene_up(scene), scene->star->sight.apparent) > sin(es_body_plan_dip(plan)))
        return;
    if (share == 0) return;
    if (drawing->strip.x == 0) {
        pass->points.count = 0;
        pass->box = (es_pixel_box){0};
        hold_lamps(pass, drawing, eye);
        place_lamps(pass, drawing, plan, share);
    }
    const es_pixel_box read = es_box_overlap(pass->box, es_box_grown(drawing->strip, ES_RELIEF_MARGIN_PX));
    if (!pass->points.count || !read.width) return;
    es_target_ensure(gpu, &pass->nearness, scene->projection.width, scene->projection.height,
                     gpu->light_format);
    es_terrain_draw_nearness(drawing->memory, gpu, scene,
                             (es_draw){.target = &pass->nearness, .clip = &read});
    static const char *const defines[2][2] = {{"LAMPS", "LAMPS WINGS"},
                                              {"LAMPS CLOUD_MAP", "LAMPS WINGS CLOUD_MAP"}};
    const es_appearance *maps = plan->cloud_share > 0 ? es_globe_appearance(drawing, plan) : NULL;
    const bool clouded = maps && maps->shown[ES_MAP_CLOUDS];
    es_drawing_use(drawing, scene->home, defines[clouded][drawing->exposure->wings.share > 0]);
    if (clouded) {
        es_appearance_bind_maps(maps, gpu, false);
        es_set_mat3(gpu, "camera_to_body", scene->home->camera_to_body);
        es_set_vec3(gpu, "eye_m", scene->home->eye_m);
        es_set_vec2(gpu, "lamp_clouds", scene->environment->clouds.coverage, plan->own_cloud_share);
    }
    es_points_bind(drawing);
    es_set_float(gpu, "lamp_eye_m", scene->eye.height_m);
    es_set_texture(gpu, "ground_nearness", &pass->nearness.colour);
    es_gpu_draw_items(gpu, es_drawing_into_frame(drawing), &pass->mesh, ES_POINTS, 0, 0, pass->points.count);
    drawing->touched = es_box_union(drawing->touched, es_box_overlap(pass->box, drawing->strip));
}

static void release(void *memory) {
    lamp_memory *pass = memory;
    free(pass->lamps.items);
    es_points_release(&pass->points);
}

const es_pass es_lamps_pass = {.name = "lamps",
                               .vertex = "point.vert.glsl",
                               .fragment = "point.frag.glsl",
                               .inputs = ES_INPUT_AIR,
                               .light = ES_LIGHT_POINT,
                               .blend = ES_OVER,
                               .memory_size = sizeof(lamp_memory),
                               .draw_body = draw,
                               .release = release};
