#include "render/passes/clouds/hill_shade.h"

#include <stdlib.h>

#include "render/passes/terrain/pass.h"

enum { COLUMNS = 384, ROWS = 48 };
static const double NEAREST_M = 100, FARTHEST_M = 60e3;
static const double HIGHEST_SINE = 0.3; /* over this, shadows lie too low to show */
static const double LEAST_SHADOW_M = 100, NO_SHADOW_M = -2000;

static void face_the_frame(es_hill_shade *shade, const es_scene *scene) {
    const es_projection whole = es_projection_whole(scene->projection);
    const es_cone frame = es_projection_cone(&whole, 0);
    const es_vec3 up = es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)),
                  aside = es_cross(frame.axis, up);
    const es_vec3 right = es_length(aside) > 1e-6 ? es_unit(aside) : es_perpendicular(up);
    const bool all_round = frame.half_angle >= ES_PI / 2 || sin(frame.half_angle) >= es_length(aside);
    shade->camera_to_level = (es_mat3){{right, es_cross(up, right), up}};
    shade->azimuths = all_round ? ES_TAU : 2 * asin(sin(frame.half_angle) / es_length(aside));
}

void es_hill_shade_find(es_hill_shade *shade, es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    const es_scene_body *home = scene->home;
    const double sine = es_dot(es_scene_up(scene), scene->star->sight.apparent);
    if (drawing->strip.x > 0) return;
    shade->shades = false;
    if (!scene->in_air || scene->quality != ES_QUALITY_HIGH || !es_terrain_was_drawn(drawing) ||
        sine < -0.02 || sine > HIGHEST_SINE || scene->eye.height_m > 0.3 * FARTHEST_M)
        return;
    float(*heights_m)[COLUMNS][4] = es_drawing_allocate(drawing, ROWS * sizeof *heights_m);
    if (!heights_m) return;
    es_drawn_ground ground;
    es_terrain_drawn_ground(drawing, &ground);
    face_the_frame(shade, scene);
    const es_mat3 level_to_body = es_compose(home->camera_to_body, es_transpose(shade->camera_to_level));
    const double fading_m = 1500 * es_smoothstep(0.6 * HIGHEST_SINE, HIGHEST_SINE, sine);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const double range_m = NEAREST_M * pow(FARTHEST_M / NEAREST_M, (row + 0.5) / ROWS);
            const double azimuth = shade->azimuths * ((column + 0.5) / COLUMNS - 0.5);
            const es_vec3 point_m = es_add_scaled(
                home->eye_m, es_apply(level_to_body, es_direction(ES_PI / 2 - azimuth, 0)), range_m);
            const es_drawn_shadow shadow =
                es_drawn_shadow_at(&ground, es_unit(es_div(point_m, home->body->radii_m)));
            memset(heights_m[row][column], 0, sizeof heights_m[row][column]);
            heights_m[row][column][0] = (float)es_clamp(shadow.top_m - fading_m, NO_SHADOW_M, 3e4);
            shade->shades |= shadow.top_m - fading_m > shadow.ground_m + LEAST_SHADOW_M;
        }
    if (shade->shades) es_texture_of_floats(drawing->gpu, &shade->table, COLUMNS, ROWS, heights_m[0][0]);
    free(heights_m);
}

void es_hill_shade_bind(const es_hill_shade *shade, es_gpu *gpu) {
    es_set_texture(gpu, "shade_table", &shade->table);
    es_set_mat3(gpu, "camera_to_shade", shade->camera_to_level);
    es_set_vec3(gpu, "shade_layout",
                (es_vec3){1 / shade->azimuths, NEAREST_M, 1 / log(FARTHEST_M / NEAREST_M)});
}
