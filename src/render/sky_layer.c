#include "render/sky_layer.h"

#include "render/reduce.h"

void es_sky_layer_reduce(const es_sky_layer *sky, es_gpu *gpu, const es_texture *light, es_target *quarter) {
    const es_pixel_box box = sky->glaring;
    es_target_ensure(gpu, quarter, (light->width + 3) / 4, (light->height + 3) / 4, gpu->light_format);
    es_target_bind(quarter);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    if (box.width) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(box.x / 4 - 1, box.y / 4 - 1, box.width / 4 + 4, box.height / 4 + 4);
        es_reduce(gpu, light, 4, ES_BORDER_BLACK, quarter);
        glDisable(GL_SCISSOR_TEST);
    }
    es_enlarge_use(gpu, sky->texture, sky->step / 4.0, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    es_gpu_draw_screen(gpu);
    glDisable(GL_BLEND);
}

void es_sky_layer_merge(const es_sky_layer *sky, es_gpu *gpu, const es_texture *glare, double kept,
                        es_target *merged) {
    es_target_ensure(gpu, merged, sky->texture->width, sky->texture->height, gpu->light_format);
    es_target_bind(merged);
    es_gpu_use(gpu, "screen.vert.glsl", "sky_merge.frag.glsl", "");
    es_set_texture(gpu, "sky", sky->texture);
    es_set_texture(gpu, "glare", glare);
    es_set_vec3(gpu, "merging",
                (es_vec3){sky->step / 4.0 / glare->width, sky->step / 4.0 / glare->height, kept});
    es_gpu_draw_screen(gpu);
}
