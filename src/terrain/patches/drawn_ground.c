#include "terrain/patches/drawn_ground.h"

void es_drawn_ground_of(es_drawn_ground *ground, const es_patch_tree *tree, const es_selection *selection) {
    *ground = (es_drawn_ground){.tree = tree};
    for (const es_chosen_quarter *one = selection->quarters; one < selection->quarters + selection->count;
         one++)
        ground->quarters[one->patch->slot] |= (uint8_t)(1 << one->quarter);
    for (int index = 0; index < selection->patch_count; index++)
        ground->chosen[selection->patches[index]->slot] = true;
}

bool es_drawn_land_at(const es_drawn_ground *ground, es_vec3 place, double *height_m) {
    const int face = es_face_of(place);
    double x = 0, y = 0;
    es_grid_locate(face, 0, place, &x, &y);
    x = es_clamp(x, 0, ES_PATCH_CELLS - 1e-9), y = es_clamp(y, 0, ES_PATCH_CELLS - 1e-9);
    for (const es_patch *patch = ground->tree->roots[face]; patch;) {
        const int across = 2 * x >= ES_PATCH_CELLS, along = 2 * y >= ES_PATCH_CELLS,
                  quarter = 2 * along + across;
        if (ground->quarters[patch->slot] >> quarter & 1) {
            const es_terrain_spot spot = es_grid_spot(&patch->grid, x + ES_PATCH_BORDER, y + ES_PATCH_BORDER);
            *height_m = es_surface_height(&ground->tree->terrain, spot.height_m, spot.wet, place);
            return !spot.wet;
        }
        x = 2 * x - across * ES_PATCH_CELLS;
        y = 2 * y - along * ES_PATCH_CELLS;
        patch = patch->children[quarter];
    }
    return false;
}

es_drawn_shadow es_drawn_shadow_at(const es_drawn_ground *ground, es_vec3 place) {
    const es_terrain *terrain = &ground->tree->terrain;
    const int face = es_face_of(place);
    double x = 0, y = 0;
    es_grid_locate(face, 0, place, &x, &y);
    x = es_clamp(x, 0, ES_PATCH_CELLS - 1e-9), y = es_clamp(y, 0, ES_PATCH_CELLS - 1e-9);
    const es_patch *patch = ground->tree->roots[face];
    if (!patch || !ground->chosen[patch->slot]) return (es_drawn_shadow){0, -INFINITY};
    for (;;) {
        const int across = 2 * x >= ES_PATCH_CELLS, along = 2 * y >= ES_PATCH_CELLS;
        const es_patch *child = patch->children[2 * along + across];
        if (!child || !ground->chosen[child->slot]) break;
        x = 2 * x - across * ES_PATCH_CELLS, y = 2 * y - along * ES_PATCH_CELLS;
        patch = child;
    }
    const int at = ((int)y + ES_SHADOW_REACH) * ES_SHADOW_STRIDE + (int)x + ES_SHADOW_REACH;
    const float *below = &patch->shadow_top_m[at], *above = below + ES_SHADOW_STRIDE;
    const es_shadow_light *light = &ground->tree->cast;
    const double out_m =
        patch->shadow_base_m - patch->shadow_run_m[at] * light->angular_radius +
        es_mix(es_mix(below[0], below[1], x - (int)x), es_mix(above[0], above[1], x - (int)x), y - (int)y);
    const double level_share =
        es_length(es_cross(place, es_unit(es_div(light->direction, terrain->body.radii_m))));
    return (es_drawn_shadow){es_grid_height(&patch->grid, x + ES_PATCH_BORDER, y + ES_PATCH_BORDER),
                             out_m / fmax(level_share, 0.1) - terrain->radius_m};
}
