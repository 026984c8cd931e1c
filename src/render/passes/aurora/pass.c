/* The aurora: behind the clouds and the hills from below, and before the ground from above. */
#include "render/passes/body_plan.h"
#include "render/passes/drawing.h"
#include "scene/scene_air.h"

static void draw(es_drawing *drawing, bool from_below) {
    static const char *const STEPS[] = {
        [ES_QUALITY_LOW] = "STEPS=10", [ES_QUALITY_MEDIUM] = "STEPS=14", [ES_QUALITY_HIGH] = "STEPS=40"};
    const es_scene *scene = drawing->scene;
    const es_scene_body *home = scene->home;
    es_gpu *gpu = drawing->gpu;
    es_aurora aurora;
    if (!es_scene_aurora(scene, &aurora) || from_below != (scene->eye.height_m < ES_AURORA_FOOT_M)) return;
    if (drawing->exposure->faintest_cd_m2 > 0 &&
        10 * aurora.cd_m2 * es_look_faint_scale(drawing->exposure, ES_LIGHT_DIFFUSE) < 1e-3)
        return;
    const es_mat3 camera_to_oval = es_compose(aurora.body_to_oval, home->camera_to_body);
    const es_vec3 up = es_apply(camera_to_oval, es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)));
    es_drawing_use(drawing, NULL, STEPS[scene->quality]);
    es_set_mat3(gpu, "camera_to_oval", camera_to_oval);
    es_set_vec4(gpu, "aurora_eye", up.x, up.y, up.z, 1e-3 * scene->eye.height_m);
    es_set_vec4(gpu, "oval", aurora.midnight_colatitude, aurora.noon_colatitude, aurora.width, aurora.cd_m2);
    const es_vec3 sun = es_apply(aurora.body_to_oval, home->star.direction);
    es_set_vec4(gpu, "aurora_sun", sun.x, sun.y, sun.z,
                fmod(es_days_since_j2000(scene->pose.observer.at) * 24 * 60, 1440));
    es_drawing_fill(drawing, (es_pixel_box){0, 0, scene->projection.width, scene->projection.height});
}

static void draw_behind_ground(void *memory, es_drawing *drawing, es_body_plan *plan) {
    (void)memory;
    if (plan->home) draw(drawing, true);
}

static void draw_over_ground(void *memory, es_drawing *drawing) {
    (void)memory;
    draw(drawing, false);
}

const es_pass es_aurora_pass = {.name = "aurora",
                                .fragment = "aurora.frag.glsl",
                                .inputs = ES_INPUTS_OF_SKY,
                                .light = ES_LIGHT_SURFACE | ES_LIGHT_DIFFUSE,
                                .blend = ES_ADD,
                                .draw_body = draw_behind_ground,
                                .draw_front = draw_over_ground};
