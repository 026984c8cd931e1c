#include "render/passes/radiance.h"

#include <stdlib.h>

#include "astro/world.h"
#include "render/passes/body_plan.h"

#define PASS(name) &es_##name##_pass,
static const es_pass *const PASSES[] = {
#include "render/passes/passes.def"
};
#undef PASS

typedef enum phase { PREPARE, SKY, BODY, FRONT } phase;

bool es_radiance_open(es_radiance *radiance) {
    for (int index = 0; index < ES_PASSES; index++) {
        if (!PASSES[index]->memory_size) continue;
        radiance->memory[index] = calloc(1, PASSES[index]->memory_size);
        if (!radiance->memory[index]) return false;
    }
    return true;
}

void es_radiance_close(es_radiance *radiance) {
    for (int index = 0; index < ES_PASSES; index++) {
        if (radiance->memory[index] && PASSES[index]->release)
            PASSES[index]->release(radiance->memory[index]);
        free(radiance->memory[index]);
    }
    *radiance = (es_radiance){0};
}

static void run_phase(es_drawing *drawing, es_pass_use use, phase now, es_body_plan *plan) {
    for (int index = 0; index < ES_PASSES && !drawing->unfinished; index++) {
        const es_pass *pass = drawing->pass = PASSES[index];
        if (pass->use != use && pass->use != ES_FOR_BOTH) continue;
        void (*const steps[])(void *, es_drawing *) = {
            [PREPARE] = pass->prepare, [SKY] = pass->draw_sky, [FRONT] = pass->draw_front};
        if (steps[now])
            steps[now](drawing->memory[index], drawing);
        else if (now == BODY && pass->draw_body)
            pass->draw_body(drawing->memory[index], drawing, plan);
        else
            continue;
        es_gpu_pass_done(drawing->gpu, pass->name);
    }
}

static void draw_bodies(es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    for (int rank = 0; rank < scene->body_count; rank++) {
        const es_scene_body *body = &scene->bodies[scene->far_to_near[rank]];
        const es_pixel_box bounds = body->resolved ? es_body_bounds(scene, body) : (es_pixel_box){0};
        if (!bounds.width || (drawing->exposure->surroundings_only && body != scene->home)) continue;
        es_body_plan plan = es_body_plan_of(scene, body, bounds);
        run_phase(drawing, ES_FOR_SCENE, BODY, &plan);
        if (drawing->sky) drawing->sky->glaring = es_box_union(drawing->sky->glaring, bounds);
    }
}

void es_radiance_draw(es_radiance *radiance, es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    const es_pass_use use = es_skybox_is_shown(&scene->environment->skybox) ? ES_FOR_SKYBOX : ES_FOR_SCENE;
    drawing->pack = es_world_pack(scene->pose.observer.system->world);
    drawing->memory = radiance->memory;
    drawing->number = ++radiance->drawings;
    run_phase(drawing, use, PREPARE, NULL);
    es_target_clear(drawing->gpu, drawing->target, &drawing->strip);
    run_phase(drawing, use, SKY, NULL);
    if (use == ES_FOR_SCENE) draw_bodies(drawing);
    run_phase(drawing, use, FRONT, NULL);
}
