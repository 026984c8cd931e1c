#include "terrain/patches/props.h"

#include "base/grow.h"
#include "base/random.h"
#include "terrain/patches/palette.h"

enum { HALF = ES_PATCH_CELLS / 2, MOST_CLUMPED_LEVELS = 4 };

/* A cell of a lattice holds at most one. A stone's is this many of its widths across. */
static const double STONE_CELL_WIDTHS = 3.5, SMALLEST_STONE_M = 0.02, LARGEST_STONE_M = 5;
static const double TREE_CELL_M = 9, TREE_M = 19, LEAST_TREE_M = 3;

typedef struct gathering {
    es_props *props;
    es_prop_kind kind;
    const es_terrain *terrain;
    const es_ground_view *view;
    es_palette palette;
    double least, overhang; /* radians */
    double eye_m, dip;
    int tree_level;
    bool out_of_memory;
} gathering;

double es_prop_overhang(const es_ground_view *view) {
    return fmin(0.004, 0.005 * view->projection.whole_height / view->projection.y_per_radian);
}

static double cell_m(const es_terrain *terrain, int level) {
    return es_grid_spacing(level) * terrain->radius_m;
}

static double decoded_slope(uint8_t code) {
    const double share = (code - 128) / 127.0;
    return ES_SLOPE_KNEE * share / fmax(1 - fabs(share), 0.05);
}

/* Stones lie in fields, and large ones are rare (Golombek and Rapp 1997). */
static double stone_share(const gathering *g, const es_terrain_sample *ground, double width_m) {
    const double rocks = g->terrain->body.surface == ES_SURFACE_TEMPERATE ? 0.8 : g->terrain->geology.rocks;
    const double field = es_clamp(0.7 + 6 * ground->tone + 4 * ground->rugged, 0.06, 2);
    return 0.55 * rocks * field / (1 + pow(width_m / (0.45 * rocks), 1.5));
}

/* `x` and `y` are in the patch's cells. */
static void add_prop(gathering *g, const es_patch *patch, int level, double x, double y, es_random *random) {
    const es_terrain *terrain = g->terrain;
    const int texel = (int)(y + 0.5) * ES_PATCH_TEXELS + (int)(x + 0.5), at = es_patch_index((int)x, (int)y);
    const double size = es_random_between(random, 0.65, 1.35), build = es_random_between(random, 0, 1);
    const double crowns = g->kind == ES_TREE ? ldexp(1, g->tree_level - level) : 1;
    const double width_m =
        cell_m(terrain, level) * (g->kind == ES_TREE ? 0.75 + 0.3 * size : size / STONE_CELL_WIDTHS);
    if (patch->relief[texel][2] < 200) return; /* on water, or at its edge */
    if (g->kind == ES_STONE && es_random_between(random, 0, 1) > stone_share(g, &patch->samples[at], width_m))
        return;

    const es_vec3 place = es_grid_place(patch->grid.face, patch->grid.level,
                                        patch->column * ES_PATCH_CELLS + x, patch->row * ES_PATCH_CELLS + y);
    const es_vec3 up = es_level_of_place(&terrain->body, place);
    const double ground_m = es_eased_height(
        terrain, es_grid_height(&patch->grid, x + ES_PATCH_BORDER, y + ES_PATCH_BORDER), place);
    const es_vec3 foot_m =
        es_sub(es_add_scaled(es_mul(place, terrain->body.radii_m), up, ground_m), g->view->eye_m);
    const double range_m = es_length(foot_m);
    const double room_m = fmax(0.7 * (g->eye_m - ground_m) - 2 * g->dip * range_m, 0) + g->overhang * range_m;
    const double wanted_m = g->kind == ES_TREE ? TREE_M * size : width_m * (0.3 + 0.45 * build);
    const double height_m = fmin(wanted_m, room_m),
                 shrink = g->kind == ES_TREE ? sqrt(height_m / wanted_m) : 1;
    const bool fits =
        g->kind == ES_TREE ? height_m > LEAST_TREE_M && range_m > 4 * height_m : height_m > 0.5 * wanted_m;
    if (!fits || fmax(height_m, g->kind == ES_STONE ? width_m : 0) < g->least * range_m ||
        range_m < 2 * width_m)
        return;

    es_props *props = g->props;
    es_prop *items = es_grow(props->items, &props->capacity, props->count + 1, sizeof *items);
    g->out_of_memory |= !items;
    if (!items) return;
    props->items = items;
    const double slopes[2] = {decoded_slope(patch->relief[texel][0]), decoded_slope(patch->relief[texel][1])};
    const double datum_m = isfinite(terrain->sea_level_m) ? terrain->sea_level_m : 0;
    const es_rgb colour = es_ground_colour(
        &g->palette, &(es_ground_spot){up, ground_m - datum_m, es_square(slopes[0]) + es_square(slopes[1]),
                                       patch->samples[at].tone, patch->samples[at].rugged});
    const double half_m = 0.5 * width_m * shrink;
    items[props->count++] = (es_prop){{(float)foot_m.x, (float)foot_m.y, (float)foot_m.z},
                                      (float)half_m,
                                      {(float)slopes[0], (float)slopes[1]},
                                      (float)es_smoothstep(112, 144, patch->relief[texel][3]),
                                      (float)(patch->hollow[at] - 128) / 127,
                                      (float)(height_m / half_m),
                                      (float)(random->seed >> 44),
                                      (float)(2 * patch->grid.face + (int)g->kind),
                                      (float)ground_m,
                                      {colour.r, colour.g, colour.b},
                                      (float)crowns};
}

/* The part of one level's lattice that lies in a quarter. */
static void add_lattice(gathering *g, const es_chosen_quarter *chosen, int level) {
    const es_patch *patch = chosen->patch;
    const double scale = ldexp(1, level - patch->grid.level);
    const int left = chosen->quarter % 2 * HALF, bottom = chosen->quarter / 2 * HALF;
    const double patch_x = patch->column * ES_PATCH_CELLS, patch_y = patch->row * ES_PATCH_CELLS;
    const uint64_t seed = es_hash(g->terrain->body.seed, 800 + 64 * (2 * patch->grid.face + g->kind) + level);
    for (int64_t row = (int64_t)((patch_y + bottom) * scale); (double)row < (patch_y + bottom + HALF) * scale;
         row++)
        for (int64_t column = (int64_t)((patch_x + left) * scale);
             (double)column < (patch_x + left + HALF) * scale; column++) {
            es_random random = {.seed = es_hash(seed, (uint64_t)row << 32 | (uint64_t)column)};
            const double x = ((double)column + es_random_between(&random, 0, 1)) / scale - patch_x;
            const double y = ((double)row + es_random_between(&random, 0, 1)) / scale - patch_y;
            if (x >= left && x < left + HALF && y >= bottom && y < bottom + HALF)
                add_prop(g, patch, level, x, y, &random);
        }
}

static void add_quarter(gathering *g, const es_chosen_quarter *chosen) {
    const es_quarter *quarter = &chosen->patch->quarters[chosen->quarter];
    const double range_m = es_length(es_sub(quarter->centre_m, g->view->eye_m));
    const int finest = chosen->patch->grid.level; /* where the ground is coarse, so is what stands on it */
    if (g->kind == ES_TREE) {
        /* Farther off one card stands for a row of crowns. */
        int level = (int)fmin(g->tree_level, finest);
        while (level > 0 && cell_m(g->terrain, level) < 2.2 * g->least * range_m) level--;
        if (level > g->tree_level - MOST_CLUMPED_LEVELS) add_lattice(g, chosen, level);
        return;
    }
    for (int level = finest; level > 0; level--) {
        const double width_m = cell_m(g->terrain, level) / STONE_CELL_WIDTHS;
        if (width_m > LARGEST_STONE_M) break;
        if (width_m > fmax(SMALLEST_STONE_M, 0.7 * g->least * range_m)) add_lattice(g, chosen, level);
    }
}

bool es_props_gather(es_props *props, es_prop_kind kind, const es_terrain *terrain,
                     const es_selection *selection, const es_ground_view *view, double least_px) {
    props->count = 0;
    if (terrain->settings.kind != ES_TERRAIN_DETAILED ||
        (kind == ES_TREE && terrain->body.surface != ES_SURFACE_TEMPERATE))
        return true;
    const double eye_m = es_place_at(&terrain->body, view->eye_m).height_m;
    gathering g = {.props = props,
                   .kind = kind,
                   .terrain = terrain,
                   .view = view,
                   .palette = es_palette_of(terrain),
                   .least = least_px / view->projection.y_per_radian,
                   .overhang = es_prop_overhang(view),
                   .eye_m = eye_m,
                   .dip = terrain->body.sea_share > 0 ? sqrt(2 * fmax(eye_m, 0) / terrain->radius_m) : 0,
                   .tree_level = (int)lround(log2(cell_m(terrain, 0) / TREE_CELL_M))};
    for (int index = 0; index < selection->count; index++) add_quarter(&g, &selection->quarters[index]);
    return !g.out_of_memory;
}
