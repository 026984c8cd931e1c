#include "render/stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/exposure_uniforms.h"
#include "render/projection_uniforms.h"
#include "scene/gain.h"

void es_stage_use(es_stage *stage, const char *vertex, const char *fragment, const es_scene_body *subject,
                  const char *defines) {
    char all[400];
    snprintf(all, sizeof all, "%s %s %s %s", es_projection_defines(&stage->scene->projection),
             es_air_pass_defines(stage->air, stage->scene, subject),
             es_cloud_pass_defines(stage->clouds, stage->scene, subject), defines);
    es_gpu_use(stage->gpu, vertex, fragment, all);
    es_projection_bind(stage->gpu, &stage->scene->projection);
    es_exposure_bind(stage->gpu, stage->exposure);
    es_air_pass_bind(stage->air, stage->gpu, stage->scene, subject);
    es_cloud_pass_bind(stage->clouds, stage->gpu, stage->scene, subject);
    if (!subject) return;
    const double gain = es_shine_gain(stage->scene, subject, stage->exposure);
    es_set_rgb(stage->gpu, "shine_lux", es_rgb_scale(subject->shine.lux, gain));
}

void es_stage_resume(es_stage *stage) {
    const bool covers = stage->sky && stage->sky->texture;
    es_target_bind(stage->target);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, covers ? GL_ONE : GL_ZERO,
                        covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
}

void es_stage_draw_box(es_stage *stage, es_pixel_box box) {
    stage->touched = es_box_union(stage->touched, box);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.x, box.y, box.width, box.height);
    es_gpu_draw_screen(stage->gpu);
    glDisable(GL_SCISSOR_TEST);
}

bool es_stage_accept(es_stage *stage, es_status status, const es_error *error) {
    if (status == ES_PENDING)
        stage->pending = true;
    else if (status != ES_OK && stage->gpu->error.status == ES_OK)
        es_describe(&stage->gpu->error, status, "%s", error->message);
    return status == ES_OK;
}

void *es_stage_allocate(es_stage *stage, size_t size) {
    void *memory = malloc(size);
    if (!memory) (void)es_out_of_memory(&stage->gpu->error);
    return memory;
}
