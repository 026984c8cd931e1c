#include "render/passes/drawing.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/passes/air/pass.h"
#include "render/passes/clouds/pass.h"
#include "render/passes/projection_uniforms.h"

static void bind_look(const es_drawing *drawing) {
    es_look_uniform uniforms[ES_MOST_LOOK_UNIFORMS];
    const int count =
        es_look_uniforms(drawing->exposure, drawing->pass->light, es_light_ceiling(drawing->gpu), uniforms);
    for (const es_look_uniform *one = uniforms; one < uniforms + count; one++)
        es_set_vec4(drawing->gpu, one->name, one->x, one->y, one->z, one->w);
}

void es_drawing_use(es_drawing *drawing, const es_scene_body *subject, const char *defines) {
    const es_pass *pass = drawing->pass;
    const es_projection *projection = &drawing->scene->projection;
    char all[480];
    snprintf(all, sizeof all, "LIGHT_CLASSES=%u %s %s %s %s", pass->light,
             pass->inputs & ES_INPUT_PROJECTION ? es_projection_defines(projection) : "",
             pass->inputs & ES_INPUT_AIR ? es_air_defines(drawing, subject) : "",
             pass->inputs & ES_INPUT_CLOUDS ? es_cloud_defines(drawing, subject) : "", defines);
    es_gpu_use(drawing->gpu, pass->vertex, pass->fragment, all);
    if (pass->inputs & ES_INPUT_PROJECTION) es_projection_bind(drawing->gpu, projection);
    if (pass->light) bind_look(drawing);
    if (pass->inputs & ES_INPUT_AIR) es_air_bind(drawing, subject);
    if (pass->inputs & ES_INPUT_CLOUDS) es_cloud_bind(drawing, subject);
}

es_draw es_drawing_into_frame(const es_drawing *drawing) {
    es_blend blend = drawing->pass->blend;
    if (blend == ES_OVER && !es_drawing_keeps_sky_apart(drawing)) blend = ES_OVER_ZEROING;
    if (blend == ES_FILTER && es_drawing_keeps_sky_apart(drawing)) blend = ES_FILTER_COVERED;
    return (es_draw){.target = drawing->target, .blend = blend, .clip = &drawing->strip};
}

void es_drawing_fill(es_drawing *drawing, es_pixel_box box) {
    es_draw draw = es_drawing_into_frame(drawing);
    box = es_box_overlap(box, drawing->strip);
    draw.clip = &box;
    es_gpu_fill(drawing->gpu, draw);
    drawing->touched = es_box_union(drawing->touched, box);
}

bool es_drawing_accept(es_drawing *drawing, es_status status, const es_error *error) {
    if (status == ES_PENDING)
        drawing->pending = true;
    else if (status != ES_OK && drawing->gpu->error.status == ES_OK)
        es_describe(&drawing->gpu->error, status, "%s", error->message);
    return status == ES_OK;
}

bool es_drawing_afford(es_drawing *drawing, int cost) {
    drawing->unfinished |= drawing->allowance <= 0;
    if (!drawing->unfinished) drawing->allowance -= cost;
    return !drawing->unfinished;
}

void *es_drawing_allocate(es_drawing *drawing, size_t size) {
    void *memory = malloc(size);
    if (!memory) es_gpu_out_of_memory(drawing->gpu);
    return memory;
}
