#include "render/passes/terrain/pass.h"

#include <limits.h>
#include <stdio.h>

#include "render/passes/body_plan.h"
#include "render/passes/projection_uniforms.h"
#include "render/passes/terrain/kept_relief.h"
#include "render/passes/terrain/relief_map.h"
#include "terrain/patches/palette.h"

/* Of the body last drawn. */
typedef struct terrain_memory {
    es_relief_view view;
    es_relief_map map;
    es_kept_relief kept;
    es_mat3 to_map;             /* from the frame's pixels */
    double shadow_share;        /* shadows that have fallen far behind their light are faded out */
    double shares, last_shares; /* of the cache, that the bodies of this drawing and the last may take */
} terrain_memory;

static void select_patches(terrain_memory *pass, es_drawing *drawing, es_patch_cache *patches) {
    es_selection *selection = &pass->map.selection;
    es_ground_view ground = pass->view.ground;
    ground.budget = (int)(pass->view.budget_share * patches->usual);
    ground.allowance = drawing->allowance;
    es_patch_tree *tree = es_patch_tree_of(patches, &pass->view.terrain);
    /* A cache that must evict what the view needs would never have it all by order. */
    ground.delegates = drawing->patience.delegates && pass->last_shares <= 1 && !tree->overflows;
    pass->shares += pass->view.budget_share;
    if (!es_select_patches(selection, patches, tree, &ground)) es_gpu_out_of_memory(drawing->gpu);
    pass->shadow_share = es_smoothstep(0.45, 0.15, es_angle(tree->cast.direction, ground.light.direction));
    drawing->allowance -= selection->made;
    drawing->unfinished |= selection->unfinished;
    drawing->pending |= selection->pending;
    drawing->unsettled |= !selection->shadows_whole || tree->cast.key != ground.light.key;
    drawing->terrain_limited |= selection->budget_bound;
    if (!selection->lacks) return;
    es_patch_orders *orders = &drawing->cache->orders;
    orders->cache = patches, orders->tree_key = tree->key, orders->view = ground;
    drawing->pending = true;
    if (drawing->scene->still)
        drawing->unfinished = true;
    else if (selection->far_too_coarse && drawing->patience.awaits == ES_AWAIT_GROUND_TOO)
        es_gpu_withhold(drawing->gpu);
}

/* Lakes lie still once the star is low and the day's breeze has dropped. */
static void find_still_water(const terrain_memory *pass, es_drawing *drawing, es_body_plan *plan) {
    enum { LEAST_QUARTERS = 8 };
    const es_scene *scene = drawing->scene;
    const es_selection *selection = &pass->map.selection;
    const double above_m = plan->height_m - (scene->pose.on_ground ? scene->pose.ground.height_m : 0);
    plan->stillness = es_smoothstep(0.5, 0.15, es_dot(es_scene_up(scene), scene->star->sight.apparent)) *
                      es_smoothstep(3000, 1500, above_m);
    int lakes = 0;
    for (const es_chosen_quarter *one = selection->quarters; one < selection->quarters + selection->count;
         one++)
        lakes += one->patch->quarters[one->quarter].lake;
    if (!drawing->can_mirror || plan->stillness <= ES_LEAST_MIRRORING_STILLNESS || lakes < LEAST_QUARTERS)
        return;
    plan->mirrors = drawing->mirror;
    drawing->unfinished = drawing->wants_mirror = !drawing->mirror;
}

static void list_relief(terrain_memory *pass, es_drawing *drawing, es_body_plan *plan) {
    const es_scene *scene = drawing->scene;
    const es_selection *selection = &pass->map.selection;
    es_patch_cache *patches = es_scene_cache_patches(drawing->cache, scene->quality);
    select_patches(pass, drawing, patches);
    if (drawing->unfinished) {
        es_relief_map_preload(&pass->map, drawing, patches);
        return;
    }
    es_relief_map_list(&pass->map, drawing, &pass->view, patches, &plan->grid);

    if (plan->home) find_still_water(pass, drawing, plan);
    plan->cells_away = selection->cells_away;
    plan->sea_in_view =
        plan->seen->body->sea_share > 0 && (selection->wet || scene->quality == ES_QUALITY_HIGH);
    for (int index = 0; plan->home && index < selection->count; index++) {
        const es_chosen_quarter *chosen = &selection->quarters[index];
        plan->highest_m = fmax(plan->highest_m, chosen->patch->quarters[chosen->quarter].top_m);
    }
}

static void draw_relief(terrain_memory *pass, es_drawing *drawing, const es_body_plan *plan) {
    const es_scene *scene = drawing->scene;
    const int needed = drawing->strip.x + drawing->strip.width + ES_RELIEF_MARGIN_PX;
    const int columns = (int)fmin(pass->kept.uses_left ? INT_MAX : needed, plan->grid.width);
    const es_materials materials = es_materials_of(drawing, plan);
    if (drawing->unfinished) return;
    es_relief_map_draw(&pass->map, drawing, &pass->view,
                       es_scene_cache_patches(drawing->cache, scene->quality), &plan->grid, &materials,
                       columns);
}

static es_pixel_box home_ground_bounds(const terrain_memory *pass, const es_scene *scene,
                                       const es_body_plan *plan) {
    if (!plan->terrain) return es_level_ground_bounds(scene);
    es_pixel_box relief = pass->map.box;
    if (plan->step > 1) relief = es_box_mapped(relief, es_inverse(pass->to_map), &scene->projection);
    return pass->view.fade == 1 && !plan->sea_in_view ? relief
                                                      : es_box_union(relief, es_level_ground_bounds(scene));
}

static void prepare(void *memory, es_drawing *drawing) {
    terrain_memory *pass = memory;
    (void)drawing;
    pass->view.fade = 0;
    if (pass->shares > 0) pass->last_shares = pass->shares;
    pass->shares = 0;
}

/* True if the map that is there will do. Otherwise the view is made the grid's. */
static bool keep_relief(terrain_memory *pass, es_drawing *drawing, es_body_plan *plan) {
    const es_scene *scene = drawing->scene;
    es_kept_relief *kept = &pass->kept;
    es_patch_cache *patches = es_scene_cache_patches(drawing->cache, scene->quality);
    if (es_kept_relief_plan(kept, scene, &pass->view, es_patch_tree_of(patches, &pass->view.terrain)->key,
                            plan)) {
        plan->cells_away = kept->found.cells_away, plan->highest_m = kept->found.highest_m;
        plan->sea_in_view = kept->found.sea_in_view, plan->stillness = kept->found.stillness;
        drawing->terrain_limited |= pass->map.selection.budget_bound;
        drawing->unsettled = true;
        return true;
    }
    if (!kept->uses_left) return false;
    pass->view.ground.body_to_camera = es_compose(plan->to_grid_camera, pass->view.ground.body_to_camera);
    pass->view.ground.projection = kept->wide;
    return false;
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    terrain_memory *pass = memory;
    const es_scene *scene = drawing->scene;
    if (plan->seen->body->kind == ES_STAR) return;
    es_error error;
    pass->view.fade = 0;
    if (!drawing->exposure->surroundings_only) /* a meter does as well with the ellipsoid */
        es_drawing_accept(drawing, es_relief_view_of(&pass->view, scene, plan->seen, &plan->view, &error),
                          &error);
    plan->terrain = pass->view.fade > 0;
    plan->step = es_body_plan_step(plan, scene);
    es_body_plan_turn_grid(plan, scene->projection, es_identity());
    const bool kept = plan->terrain && keep_relief(pass, drawing, plan);
    pass->to_map = es_body_plan_to_grid(plan, &scene->projection);
    if (plan->terrain && !kept) list_relief(pass, drawing, plan);
    if (plan->home && !plan->seen->body->rings) plan->to_light = home_ground_bounds(pass, scene, plan);
    if (!plan->terrain || kept) return;
    if (!drawing->unfinished) draw_relief(pass, drawing, plan);
    pass->kept.found = *plan;
    if (drawing->unfinished || drawing->pending || drawing->gpu->error.status != ES_OK ||
        !pass->map.selection.shadows_whole)
        pass->kept.uses_left = 0;
}

static void release(void *memory) {
    es_prop_cards_release(&((terrain_memory *)memory)->map.props);
}

const es_pass es_terrain_pass = {.name = "terrain",
                                 .memory_size = sizeof(terrain_memory),
                                 .prepare = prepare,
                                 .draw_body = draw,
                                 .release = release};

static void bind_sighting(const terrain_memory *pass, es_gpu *gpu) {
    es_set_texture(gpu, "relief_map", &pass->map.pixels.colour);
    es_set_float(gpu, "relief_step", 1);
    es_set_float(gpu, "relief_fade", pass->view.fade);
    es_set_float(gpu, "eye_excess", pass->view.eye_excess);
}

void es_terrain_bind_sighting(const es_drawing *drawing) {
    bind_sighting(drawing->memory[ES_PASS_terrain], drawing->gpu);
}

void es_terrain_bind(const es_drawing *drawing) {
    const terrain_memory *pass = drawing->memory[ES_PASS_terrain];
    const es_relief_view *view = &pass->view;
    es_gpu *gpu = drawing->gpu;
    bind_sighting(pass, gpu);
    es_set_float(gpu, "cell_range", 1.5 * pass->map.selection.cells_away);
    es_set_rgb(gpu, "land_albedo", es_land_albedo(&view->terrain.body));
    es_set_rgb(gpu, "sea_albedo", es_sea_albedo(&view->terrain.body));
    es_set_vec2(gpu, "shadow_light", pass->shadow_share * (view->shadows == ES_SHADOWS_OF_STAR),
                pass->shadow_share * (view->shadows == ES_SHADOWS_OF_NEIGHBOUR));
}

bool es_terrain_was_drawn(const es_drawing *drawing) {
    return ((const terrain_memory *)drawing->memory[ES_PASS_terrain])->view.fade > 0;
}

void es_terrain_drawn_ground(const es_drawing *drawing, es_drawn_ground *ground) {
    const terrain_memory *pass = drawing->memory[ES_PASS_terrain];
    es_patch_cache *patches = es_scene_cache_patches(drawing->cache, drawing->scene->quality);
    es_drawn_ground_of(ground, es_patch_tree_of(patches, &pass->view.terrain), &pass->map.selection);
}

void es_terrain_draw_nearness(void *const *memory, es_gpu *gpu, const es_scene *scene, es_draw draw_into) {
    if (!scene->home || es_skybox_is_shown(&scene->environment->skybox)) return;
    const terrain_memory *pass = memory[ES_PASS_terrain];
    const es_globe_view view = es_globe_view_of(scene, scene->home);
    const bool relief = pass->view.fade > 0 && !pass->view.from_afar;
    char defines[64];
    snprintf(defines, sizeof defines, "%s%s%s", es_projection_defines(&scene->projection),
             relief ? " TERRAIN REGRIDDED" : "", relief && scene->home->body->sea_share > 0 ? " SEA" : "");
    es_gpu_use(gpu, NULL, "nearness.frag.glsl", defines);
    es_projection_bind(gpu, &scene->projection);
    es_globe_view_bind(gpu, &view, scene->home->body);
    if (relief) bind_sighting(pass, gpu);
    es_set_mat3(gpu, "to_relief", pass->to_map);
    es_set_int(gpu, "samples", 1);
    es_gpu_fill(gpu, draw_into);
}
