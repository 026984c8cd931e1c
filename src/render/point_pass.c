#include "render/point_pass.h"

#include "base/number.h"

void es_point_pass_prepare(es_point_pass *pass, es_stage *stage, const es_scene *later) {
    es_error error;
    es_stage_accept(stage, es_points_gather(&pass->points, stage->scene, later, stage->exposure, &error),
                    &error);
    pass->streaked = later != NULL;
    if (!pass->buffer) {
        glGenBuffers(1, &pass->buffer);
        glGenVertexArrays(1, &pass->vertex_array);
    }
    es_gpu_stream(pass->buffer, pass->points.items, pass->points.count * sizeof(es_point));
}

static void draw_range(es_point_pass *pass, es_stage *stage, int first, int end, const char *kind) {
    if (first >= end) return;
    char defines[32];
    es_format(defines, sizeof defines, "%s%s", kind, pass->streaked ? " STREAK" : "");
    es_stage_use(stage, "point.vert.glsl", "point.frag.glsl", NULL, defines);
    if (!stage->gpu->current) return;
    const es_wings wings = stage->exposure->wings;
    es_set_vec4(stage->gpu, "wings", wings.share, wings.width_px, es_wings_reach_px(wings),
                ES_WINGLESS_EXPOSED);
    es_set_vec2(stage->gpu, "frame_size", stage->scene->projection.width, stage->scene->projection.height);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    const size_t start = first * sizeof(es_point);
    es_gpu_attribute(0, 4, sizeof(es_point), start + offsetof(es_point, x));
    es_gpu_attribute(1, 3, sizeof(es_point), start + offsetof(es_point, light));
    es_gpu_attribute(2, 3, sizeof(es_point), start + offsetof(es_point, ray));
    for (int attribute = 0; attribute < 3; attribute++) glVertexAttribDivisor(attribute, pass->streaked);
    if (pass->streaked)
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, end - first);
    else
        glDrawArrays(GL_POINTS, 0, end - first);
}

void es_point_pass_draw(es_point_pass *pass, es_stage *stage, int first, int end) {
    const int faint_end = (int)es_clamp(pass->points.faint_count, first, end);
    draw_range(pass, stage, first, faint_end, "FAINT");
    draw_range(pass, stage, faint_end, end, stage->exposure->wings.share > 0 ? "WINGS" : "");
}

void es_point_pass_release(es_point_pass *pass) {
    es_points_release(&pass->points);
    if (pass->buffer) {
        glDeleteBuffers(1, &pass->buffer);
        glDeleteVertexArrays(1, &pass->vertex_array);
    }
    *pass = (es_point_pass){0};
}
