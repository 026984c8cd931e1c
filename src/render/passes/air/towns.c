#include "render/passes/air/towns.h"

#include <stdlib.h>

#include "scene/scene_air.h"

unsigned es_gpu_towns_hold(es_gpu_towns *towns, es_drawing *drawing) {
    const es_scene *scene = drawing->scene;
    es_town_eye eye;
    es_error error;
    es_scene_towns(scene, &eye);
    es_drawing_accept(
        drawing,
        es_skyglow_update(&towns->glow, drawing->pack, &scene->air.medium, eye, !scene->still, &error),
        &error);
    if (towns->version == towns->glow.version) return towns->version;
    const float *endless = (const float *)towns->glow.dome.endless;
    float *roots = es_drawing_allocate(drawing, sizeof towns->glow.dome.endless);
    if (!roots) return towns->version;
    for (size_t i = 0; i < sizeof towns->glow.dome.endless / sizeof *roots; i++)
        roots[i] = sqrtf(sqrtf(endless[i]));
    es_texture_ensure(drawing->gpu, &towns->texture,
                      (es_texture){.width = ES_TOWN_SECTORS,
                                   .height = ES_DOME_ROWS,
                                   .format = drawing->gpu->light_format,
                                   .repeats = ES_REPEAT_X});
    es_texture_write(&towns->texture, 0, roots);
    free(roots);
    return towns->version = towns->glow.version;
}

void es_gpu_towns_bind(const es_gpu_towns *towns, es_gpu *gpu, const es_air_view *view) {
    es_set_texture(gpu, "town_dome", &towns->texture);
    es_set_vec4(gpu, "towns", view->towns.north.x, view->towns.north.y, towns->glow.dome.horizon,
                view->towns.share);
    es_set_vec4(gpu, "town_dome_size", ES_TOWN_SECTORS, ES_DOME_ROWS, ES_DOME_BELOW, ES_DOME_ABOVE);
}
