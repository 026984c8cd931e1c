#include "render/passes/terrain/prop_cards.h"

#include <stdlib.h>

#include "base/grow.h"

/* In a picture of 1,080 rows. A larger one has no more of them. */
static const double LEAST_PX[] = {[ES_STONE] = 2.5, [ES_TREE] = 1.6};

static const es_item_layout PROP = {sizeof(es_prop),
                                    {{4, offsetof(es_prop, foot_m)},
                                     {4, offsetof(es_prop, slopes)},
                                     {4, offsetof(es_prop, tallness)},
                                     {4, offsetof(es_prop, colour)}}};

static bool shows_props(const es_scene *scene, const es_relief_view *view) {
    return scene->quality == ES_QUALITY_HIGH && !view->from_afar;
}

double es_prop_cards_reach_px(const es_scene *scene, const es_relief_view *view) {
    return shows_props(scene, view) ? 0.03 * view->ground.projection.whole_height : 0;
}

static es_pixel_box box_of(const es_prop *prop, double shadow_cotangent, const es_relief_view *view,
                           const es_projection *frame) {
    const es_vec3 foot_m = es_vec3_of_floats(prop->foot_m);
    es_image_point point;
    if (!es_project(frame, es_unit(es_apply(view->ground.body_to_camera, foot_m)), &point) ||
        !(fabs(point.x) + fabs(point.y) < 1e6))
        return (es_pixel_box){0};
    const double reach_m = prop->half_width_m * (1.5 + fmin(prop->tallness * (1 + shadow_cotangent), 24));
    const int reach = (int)fmin(1.5 * reach_m / es_length(foot_m) / sqrt(point.solid_angle) + 2, 1e5);
    return (es_pixel_box){(int)point.x - reach, (int)point.y - reach, 2 * reach, 2 * reach};
}

void es_prop_cards_gather(es_prop_cards *cards, es_drawing *drawing, const es_relief_view *view,
                          const es_selection *selection, const es_projection *frame) {
    const double rise = es_dot(view->ground.light.direction, es_unit(view->ground.eye_m));
    const double coarseness = fmax(1, sqrt((double)frame->whole_width * frame->whole_height / (1920 * 1080)));
    for (es_prop_kind kind = 0; kind < ES_PROP_KINDS; kind++) {
        es_props *props = &cards->all[kind];
        props->count = 0;
        if (!shows_props(drawing->scene, view)) continue;
        const bool gathered = es_props_gather(props, kind, &view->terrain, selection, &view->ground,
                                              coarseness * LEAST_PX[kind]);
        free(cards->boxes[kind]);
        cards->boxes[kind] = malloc(((size_t)props->count + 1) * sizeof(es_pixel_box));
        if (!gathered || !cards->boxes[kind]) {
            props->count = 0;
            es_gpu_out_of_memory(drawing->gpu);
        }
        for (int index = 0; index < props->count; index++)
            cards->boxes[kind][index] =
                box_of(&props->items[index], kind == ES_STONE ? 1 / fmax(rise, 0.02) : 0, view, frame);
    }
}

bool es_prop_cards_pick(es_prop_cards *cards, es_gpu *gpu, es_prop_kind kind, es_pixel_box block) {
    const es_props *all = &cards->all[kind];
    es_props *picked = &cards->picked;
    picked->count = 0;
    if (!all->count) return false;
    es_prop *items = es_grow(picked->items, &picked->capacity, all->count, sizeof *items);
    if (!items) {
        es_gpu_out_of_memory(gpu);
        return false;
    }
    picked->items = items;
    for (int index = 0; index < all->count; index++)
        if (es_box_overlap(cards->boxes[kind][index], block).width)
            items[picked->count++] = all->items[index];
    return picked->count > 0;
}

void es_prop_cards_draw(es_prop_cards *cards, es_gpu *gpu, es_prop_kind kind, const es_relief_view *view,
                        const es_target *samples) {
    const bool shadows = kind == ES_STONE && view->shadows != ES_NO_SHADOWS;
    es_set_vec3(gpu, "eye_in_globe", es_div(view->ground.eye_m, view->radii_m));
    es_set_vec3(gpu, "shadow_direction", view->ground.light.direction);
    es_set_float(gpu, "radius_m", view->radii_m.x);
    es_set_float(gpu, "radians_a_pixel", 1 / view->ground.projection.y_per_radian);
    es_mesh_write(gpu, &cards->mesh, &PROP, cards->picked.items, cards->picked.count);
    es_gpu_draw_items(gpu, (es_draw){.target = samples}, &cards->mesh, ES_TRIANGLES, shadows ? 12 : 6, 0,
                      cards->picked.count);
}

void es_prop_cards_release(es_prop_cards *cards) {
    for (int kind = 0; kind < ES_PROP_KINDS; kind++) free(cards->all[kind].items), free(cards->boxes[kind]);
    free(cards->picked.items);
}
