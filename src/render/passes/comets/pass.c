/* The comae and tails of comets. */
#include "render/passes/drawing.h"
#include "scene/comet.h"

typedef struct comet_memory {
    es_puff puffs[ES_MOST_PUFFS];
    es_mesh mesh;
    es_target sum; /* one comet's puffs, before they are exposed together */
} comet_memory;

static const es_item_layout PUFF = {sizeof(es_puff),
                                    {{4, offsetof(es_puff, x)}, {3, offsetof(es_puff, cd_m2)}}};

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

static void sum_puffs(comet_memory *pass, const es_drawing *drawing, int count) {
    es_gpu *gpu = drawing->gpu;
    const es_projection *frame = &drawing->scene->projection;
    es_target_ensure(gpu, &pass->sum, frame->width, frame->height, gpu->light_format);
    es_target_clear(gpu, &pass->sum, &drawing->strip);
    es_gpu_use(gpu, "puff.vert.glsl", "puff.frag.glsl", "");
    es_set_vec4(gpu, "puff_scales", 2.0 / frame->width, 2.0 / frame->height, 1 / UNIT_CD_M2, REACH_WIDTHS);
    es_mesh_write(gpu, &pass->mesh, &PUFF, pass->puffs, count);
    es_gpu_draw_items(gpu, (es_draw){.target = &pass->sum, .blend = ES_ADD, .clip = &drawing->strip},
                      &pass->mesh, ES_TRIANGLE_STRIP, 4, 0, count);
}

static void draw(void *memory, es_drawing *drawing) {
    comet_memory *pass = memory;
    const es_scene *scene = drawing->scene;
    const es_exposure *exposure = drawing->exposure;
    if (exposure->surroundings_only) return;
    /* Some hundreds of puffs overlap, so each may be far under what shows. */
    const double scale = es_look_faint_scale(exposure, ES_LIGHT_DIFFUSE);
    const double faintest_cd_m2 = exposure->faintest_cd_m2 > 0 ? 2e-5 / scale : 0;
    for (int body = 0; body < scene->body_count; body++) {
        const int count = es_comet_puffs(scene, body, faintest_cd_m2, pass->puffs);
        if (!count) continue;
        sum_puffs(pass, drawing, count);
        es_drawing_use(drawing, NULL, "");
        es_set_texture(drawing->gpu, "puffs", &pass->sum.colour);
        es_set_float(drawing->gpu, "puff_unit", UNIT_CD_M2);
        es_drawing_fill(drawing, puffs_box(pass->puffs, count, &scene->projection));
    }
}

const es_pass es_comets_pass = {.name = "comets",
                                .fragment = "comet.frag.glsl",
                                .inputs = ES_INPUTS_OF_SKY,
                                .light = ES_LIGHT_DIFFUSE | ES_LIGHT_SURFACE,
                                .blend = ES_OVER,
                                .memory_size = sizeof(comet_memory),
                                .draw_sky = draw};
