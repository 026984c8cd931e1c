/* What the user has put on the ground: a horizon of their own, and a landmark's marker. */
#include <string.h>

#include "astro/sight.h"
#include "render/passes/terrain/pass.h"

/* A horizon's file has no distances. This gives it the haze of a wood across a field. */
static const double HORIZON_DISTANCE_M = 400;

/* Where the look lifts dark ground, the marker is lifted this much more, to stand out. Chosen by eye. */
static const double MARKER_FILL = 4;

typedef struct foreground_memory {
    es_target nearness;
    es_texture altitudes;
    char record[ES_RECORD_TEXT]; /* of the horizon that is in them */
} foreground_memory;

/* Rows: to the right, ahead and up, on the eye's east, north and up. */
static es_mat3 facing(double azimuth) {
    return (es_mat3){{{cos(azimuth), -sin(azimuth), 0}, {sin(azimuth), cos(azimuth), 0}, {0, 0, 1}}};
}

static es_mat3 camera_to_level(const es_scene *scene, double azimuth) {
    return es_compose(es_compose(facing(azimuth), scene->pose.observer.icrf_to_horizon),
                      es_transpose(scene->pose.icrf_to_camera));
}

/* False if none of the box is in the strip. */
static bool use_program(foreground_memory *pass, es_drawing *drawing, es_pixel_box box, const char *defines) {
    const es_scene *scene = drawing->scene;
    es_gpu *gpu = drawing->gpu;
    const int margin = 2;
    box = es_box_overlap((es_pixel_box){box.x, box.y - margin, box.width, box.height + 2 * margin},
                         drawing->strip);
    if (!box.width) return false;
    es_target_ensure(gpu, &pass->nearness, scene->projection.width, scene->projection.height,
                     gpu->light_format);
    es_terrain_draw_nearness(drawing->memory, gpu, scene, (es_draw){.target = &pass->nearness, .clip = &box});
    es_drawing_use(drawing, scene->home, defines);
    es_set_texture(gpu, "ground_nearness", &pass->nearness.colour);
    return true;
}

static void bind_place(es_drawing *drawing, double azimuth, es_place place, double distance_m) {
    const es_scene *scene = drawing->scene;
    const es_body *body = scene->home->body;
    const es_mat3 to_level = camera_to_level(scene, azimuth);
    es_gpu *gpu = drawing->gpu;
    es_set_mat3(gpu, "camera_to_level", to_level);
    es_set_mat3(gpu, "level_to_body", es_compose(scene->home->camera_to_body, es_transpose(to_level)));
    es_set_vec3(gpu, "foreground_point", es_div(es_place_position(body, place), body->radii_m));
    es_set_vec2(gpu, "foreground_place", place.height_m, distance_m);
}

static es_pixel_box bounds_of(const es_scene *scene, double azimuth, double altitude, double reach) {
    const es_vec3 axis =
        es_unapply(camera_to_level(scene, azimuth), (es_vec3){0, cos(altitude), sin(altitude)});
    return es_cone_bounds(&scene->projection, (es_cone){axis, reach});
}

static void draw_horizon(foreground_memory *pass, es_drawing *drawing, const es_own_horizon *horizon) {
    const es_scene *scene = drawing->scene;
    const es_pixel_box box = bounds_of(scene, 0, -ES_PI / 2, ES_PI / 2 + horizon->highest);
    if (!pass->altitudes.id || strcmp(pass->record, horizon->record) != 0) {
        es_texture_ensure(drawing->gpu, &pass->altitudes,
                          (es_texture){.width = ES_HORIZON_STEPS / 4, .height = 1, .format = ES_RGBA32F});
        es_texture_write(&pass->altitudes, 0, horizon->altitudes);
        memcpy(pass->record, horizon->record, sizeof pass->record);
    }
    if (!use_program(pass, drawing, box, "HORIZON")) return;
    bind_place(drawing, 0, scene->eye, HORIZON_DISTANCE_M);
    es_set_float(drawing->gpu, "foreground_fill", es_look_fill(drawing->exposure, 0) / 2);
    es_set_texture(drawing->gpu, "horizon_altitudes", &pass->altitudes);
    es_drawing_fill(drawing, box);
}

/* Its skirt may reach down to sea level. */
static void draw_marker(foreground_memory *pass, es_drawing *drawing, const es_marker *marker) {
    const es_scene *scene = drawing->scene;
    const es_bearing top = es_marker_bearing(marker, scene->home->body, scene->eye, scene->in_air);
    const double width_m = isnan(marker->width_m) ? marker->height_m / 6 : marker->width_m;
    const double depth_m = marker->height_m + fmax(marker->elevation_m, 0) + width_m;
    const double range_m = top.distance_m / cos(top.altitude);
    const es_pixel_box box = bounds_of(scene, top.azimuth, top.altitude,
                                       1.2 * depth_m < range_m ? asin(1.2 * depth_m / range_m) : ES_PI);
    if (top.distance_m < width_m / 2 + 1 || !use_program(pass, drawing, box, "")) return;
    es_place middle = es_marker_top(marker);
    middle.height_m -= marker->height_m / 2;
    bind_place(drawing, top.azimuth, middle, top.distance_m);
    es_set_float(drawing->gpu, "foreground_fill", MARKER_FILL * es_look_fill(drawing->exposure, 0));
    es_set_vec3(drawing->gpu, "marker_shape",
                (es_vec3){top.distance_m * tan(top.altitude), marker->height_m, width_m});
    es_drawing_fill(drawing, box);
}

static void draw(void *memory, es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    const es_observer *eye = &scene->pose.observer;
    const es_marker *marker = &scene->environment->marker;
    if (!scene->home || !es_is_earth(es_system_object(eye->system, eye->anchor))) return;
    if (scene->pose.horizon) draw_horizon(memory, drawing, scene->pose.horizon);
    if (es_marker_exists(marker)) draw_marker(memory, drawing, marker);
}

const es_pass es_foreground_pass = {.name = "foreground",
                                    .fragment = "foreground.frag.glsl",
                                    .inputs = ES_INPUTS_OF_SKY,
                                    .light = ES_LIGHT_SURFACE,
                                    .blend = ES_OVER,
                                    .memory_size = sizeof(foreground_memory),
                                    .draw_front = draw};
