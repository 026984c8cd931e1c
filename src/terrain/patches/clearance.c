#include "terrain/patches/clearance.h"

static const double CELLS_AWAY = 120, LEAST_STEP = 0.015, STEEPEST_SLOPE = 1.5;

/* NAN when out of memory. */
static double height_under(es_patch_cache *cache, es_patch_tree *tree, es_vec3 place, double range_m) {
    const es_terrain *terrain = &tree->terrain;
    const int face = es_face_of(place);
    double x = 0, y = 0;
    es_grid_locate(face, 0, place, &x, &y);
    x = es_clamp(x, 0, ES_PATCH_CELLS - 1e-9), y = es_clamp(y, 0, ES_PATCH_CELLS - 1e-9);
    es_patch *patch = es_patch_root(cache, tree, face);
    for (double cell_m = es_grid_spacing(0) * terrain->radius_m;; cell_m /= 2) {
        if (!patch || !(patch->built || es_patch_build(patch, terrain, cache->stride))) return NAN;
        if (patch->grid.level == terrain->finest_level || range_m >= CELLS_AWAY * cell_m) break;
        if (!es_patch_has_shores(terrain, patch, (2 * y >= ES_PATCH_CELLS) * 2 + (2 * x >= ES_PATCH_CELLS)))
            break;
        const int across = 2 * x >= ES_PATCH_CELLS, along = 2 * y >= ES_PATCH_CELLS;
        const bool lacking = !es_patch_has_child(patch, 2 * along + across);
        cache->asked += lacking && cache->rationed;
        if (lacking && es_patch_cache_made_do(cache)) break;
        x = 2 * x - across * ES_PATCH_CELLS;
        y = 2 * y - along * ES_PATCH_CELLS;
        patch = es_patch_child(cache, patch, 2 * along + across);
    }
    const es_terrain_spot spot = es_grid_spot(&patch->grid, x + ES_PATCH_BORDER, y + ES_PATCH_BORDER);
    return es_surface_height(terrain, spot.height_m, spot.wet, place);
}

double es_ground_clearance(es_patch_cache *cache, const es_terrain *terrain, es_vec3 eye_m, es_vec3 direction,
                           double enough) {
    es_patch_tree *tree = es_patch_tree_of(cache, terrain);
    const es_vec3 radii_m = terrain->body.radii_m;
    const double top_m = es_terrain_relief_m(&terrain->body, &terrain->settings);
    double least = ES_PI / 2, range_m = 0.5;
    while (least > -enough) {
        const es_vec3 point_m = es_add_scaled(eye_m, direction, range_m);
        /* One round of Newton's method finds the foot of the vertical. */
        const es_vec3 globe = es_div(point_m, radii_m), level = es_level_of_place(&terrain->body, globe);
        const double rough_m = es_dot(es_sub(point_m, es_mul(es_unit(globe), radii_m)), level);
        const es_vec3 place = es_unit(es_div(es_add_scaled(point_m, level, -rough_m), radii_m));
        const double height_m = es_dot(es_sub(point_m, es_mul(place, radii_m)), level);
        if (height_m > top_m && es_dot(direction, level) > 0) break;
        const double over_m = height_m > 2 * top_m + enough * range_m
                                  ? height_m - top_m
                                  : height_m - height_under(cache, tree, place, range_m);
        if (isnan(over_m)) break;
        least = fmin(least, over_m / range_m);
        range_m += fmax(LEAST_STEP * range_m, (over_m - enough * range_m) / (1 + STEEPEST_SLOPE));
    }
    return least;
}
