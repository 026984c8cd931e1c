/* What still water mirrors: hills, clouds and stars, from a second picture that the accumulator takes. */
#include "render/passes/terrain/pass.h"
#include "render/passes/body_plan.h"
#include "render/passes/globe/waves.h"
#include "scene/season.h"

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    (void)memory;
    const es_scene *scene = drawing->scene;
    const es_projection *frame = drawing->mirror_frame;
    es_gpu *gpu = drawing->gpu;
    if (!plan->mirrors) return;
    es_drawing_use(drawing, plan->seen, "TERRAIN SEA WAVES");
    es_globe_view_bind(gpu, &plan->view, plan->seen->body);
    es_terrain_bind_sighting(drawing);
    es_waves_bind(gpu, scene);
    es_set_int(gpu, "samples", 1);
    es_set_vec2(gpu, "stillness", plan->stillness, 1);
    const es_season season = es_season_of(scene, plan->seen->body);
    es_set_vec2(gpu, "season", season.cos, season.sin);
    es_set_texture(gpu, "mirrored_picture", drawing->mirror);
    es_set_vec4(gpu, "mirror_frame", frame->axis_x / frame->width, frame->axis_y / frame->height,
                frame->x_per_radian / frame->width, frame->y_per_radian / frame->height);
    es_set_mat3(gpu, "body_to_mirror",
                es_compose(es_mirrored_camera(&scene->pose), es_transpose(plan->seen->icrf_to_body)));
    es_drawing_fill(drawing, plan->to_light);
}

const es_pass es_mirror_pass = {.name = "mirror",
                                .fragment = "mirror.frag.glsl",
                                .inputs = ES_INPUTS_OF_SKY,
                                .blend = ES_ADD,
                                .draw_body = draw};
