#include "render/passes/points/pass.h"

#include "base/number.h"
#include "render/passes/body_plan.h"

typedef struct point_memory {
    es_points points;
    int drawn; /* so far, from far to near */
    es_mesh mesh;
} point_memory;

const es_item_layout es_point_layout = {
    sizeof(es_point),
    {{4, offsetof(es_point, x)}, {3, offsetof(es_point, light)}, {3, offsetof(es_point, ray)}}};

const es_points *es_drawn_points(void *const *memory) {
    return &((const point_memory *)memory[ES_PASS_points])->points;
}

/* More than a few points are taken to be everywhere. So is the deep sky, which shows only among many. */
static es_pixel_box bounds_of(const es_points *points, const es_target *frame) {
    enum { FEW = 16, REACH_PX = 32 };
    if (points->count > FEW) return es_target_box(frame);
    es_pixel_box box = {0};
    for (const es_point *point = points->items; point < points->items + points->count; point++) {
        const int reach =
            REACH_PX + (int)fminf(hypotf(point->end_x - point->x, point->end_y - point->y), 1e5F);
        box = es_box_union(
            box, (es_pixel_box){(int)point->x - reach, (int)point->y - reach, 2 * reach, 2 * reach});
    }
    return box;
}

static void prepare(void *memory, es_drawing *drawing) {
    point_memory *pass = memory;
    pass->drawn = 0;
    if (drawing->strip.x > 0) return; /* the first strip's serve */
    es_error error;
    es_drawing_accept(
        drawing, es_points_gather(&pass->points, drawing->scene, drawing->later, drawing->exposure, &error),
        &error);
    es_mesh_write(drawing->gpu, &pass->mesh, &es_point_layout, pass->points.items, pass->points.count);
    drawing->touched = bounds_of(&pass->points, drawing->target);
}

void es_points_bind(const es_drawing *drawing) {
    const es_projection *frame = &drawing->scene->projection;
    const es_wings wings = drawing->exposure->wings;
    es_set_vec4(drawing->gpu, "wings", wings.share, wings.width_px, es_wings_reach_px(wings),
                ES_WINGLESS_EXPOSED);
    es_set_vec2(drawing->gpu, "frame_size", frame->width, frame->height);
}

static void draw_range(const point_memory *pass, es_drawing *drawing, int first, int end, const char *kind) {
    if (first >= end) return;
    es_gpu *gpu = drawing->gpu;
    char defines[32];
    es_format(defines, sizeof defines, "%s%s", kind, drawing->later ? " STREAK" : "");
    es_drawing_use(drawing, NULL, defines);
    es_points_bind(drawing);
    es_gpu_draw_items(gpu, es_drawing_into_frame(drawing), &pass->mesh,
                      drawing->later ? ES_TRIANGLE_STRIP : ES_POINTS, drawing->later ? 4 : 0, first,
                      end - first);
}

static void draw_until(point_memory *pass, es_drawing *drawing, int end) {
    const int faint_end = (int)es_clamp(pass->points.faint_count, pass->drawn, end);
    draw_range(pass, drawing, pass->drawn, faint_end, "FAINT");
    draw_range(pass, drawing, faint_end, end, drawing->exposure->wings.share > 0 ? "WINGS" : "");
    pass->drawn = end;
}

static void draw_those_behind(void *memory, es_drawing *drawing, es_body_plan *plan) {
    point_memory *pass = memory;
    draw_until(pass, drawing, es_points_behind(&pass->points, drawing->scene, plan->seen));
}

static void draw_the_rest(void *memory, es_drawing *drawing) {
    point_memory *pass = memory;
    draw_until(pass, drawing, pass->points.count);
}

static void release(void *memory) {
    es_points_release(&((point_memory *)memory)->points);
}

const es_pass es_points_pass = {.name = "stars",
                                .vertex = "point.vert.glsl",
                                .fragment = "point.frag.glsl",
                                .inputs = ES_INPUT_AIR,
                                .light = ES_LIGHT_POINT,
                                .blend = ES_OVER,
                                .memory_size = sizeof(point_memory),
                                .prepare = prepare,
                                .draw_body = draw_those_behind,
                                .draw_front = draw_the_rest,
                                .release = release};
