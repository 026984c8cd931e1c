#include "render/comet_pass.h"

/* Half floats hold sums from 1e-4 to 6e4 of this. */
static const double UNIT_CD_M2 = 1e-4;
static const double REACH_WIDTHS = 3.6;

static es_pixel_box puffs_box(const es_puff *puffs, int count, const es_projection *frame) {
    es_pixel_box all = {0};
    for (const es_puff *puff = puffs; puff < puffs + count; puff++) {
        const int x = (int)es_clamp(puff->x - REACH_WIDTHS * puff->width_x, 0, frame->width - 1);
        const int y = (int)es_clamp(puff->y - REACH_WIDTHS * puff->width_y, 0, frame->height - 1);
        all = es_box_union(
            all, (es_pixel_box){
                     x, y, (int)es_clamp(puff->x + REACH_WIDTHS * puff->width_x + 1, x + 1, frame->width) - x,
                     (int)es_clamp(puff->y + REACH_WIDTHS * puff->width_y + 1, y + 1, frame->height) - y});
    }
    return all;
}

static void sum_puffs(es_comet_pass *pass, es_gpu *gpu, const es_projection *frame, int count) {
    if (!pass->buffer) {
        glGenBuffers(1, &pass->buffer);
        glGenVertexArrays(1, &pass->vertex_array);
    }
    es_target_ensure(gpu, &pass->sum, frame->width, frame->height, gpu->light_format);
    es_target_bind(&pass->sum);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    es_gpu_use(gpu, "puff.vert.glsl", "puff.frag.glsl", "");
    if (!gpu->current) return;
    es_set_vec4(gpu, "puff_scales", 2.0 / frame->width, 2.0 / frame->height, 1 / UNIT_CD_M2, REACH_WIDTHS);
    glBindVertexArray(pass->vertex_array);
    es_gpu_stream(pass->buffer, pass->puffs, count * sizeof(es_puff));
    es_gpu_attribute(0, 4, sizeof(es_puff), offsetof(es_puff, x));
    es_gpu_attribute(1, 3, sizeof(es_puff), offsetof(es_puff, cd_m2));
    glVertexAttribDivisor(0, 1);
    glVertexAttribDivisor(1, 1);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void es_comet_pass_draw(es_comet_pass *pass, es_stage *stage) {
    const es_scene *scene = stage->scene;
    const es_exposure *exposure = stage->exposure;
    if (exposure->surroundings_only) return;
    /* Some hundreds of puffs overlap, so each may be far under what shows. */
    const double scale = exposure->composite && exposure->daylight < 1 ? ES_DIFFUSE_SCALE : exposure->scale;
    const double faintest_cd_m2 = exposure->faintest_cd_m2 > 0 ? 2e-5 / scale : 0;
    for (int body = 0; body < scene->body_count; body++) {
        const int count = es_comet_puffs(scene, body, faintest_cd_m2, pass->puffs);
        if (!count) continue;
        sum_puffs(pass, stage->gpu, &scene->projection, count);
        es_stage_resume(stage);
        es_stage_use(stage, "screen.vert.glsl", "comet.frag.glsl", NULL, "");
        es_set_texture(stage->gpu, "puffs", &pass->sum.colour);
        es_set_float(stage->gpu, "puff_unit", UNIT_CD_M2);
        es_stage_draw_box(stage, puffs_box(pass->puffs, count, &scene->projection));
        es_gpu_pass_done(stage->gpu, "comets");
    }
}

void es_comet_pass_release(es_comet_pass *pass) {
    glDeleteBuffers(1, &pass->buffer);
    glDeleteVertexArrays(1, &pass->vertex_array);
    es_target_release(&pass->sum);
}
