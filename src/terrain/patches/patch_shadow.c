/* Shadows of relief, at every scale. A ray of starlight keeps its distance from the line through the body's
 * centre toward the star, so a point is in shadow where ground on its starward side stands further out than
 * it does. A patch searches a few cells itself and takes the rest from its parent, which did the same. */
#include "terrain/patches/patch.h"

enum { STRIDE = ES_PATCH_SIDE + 2 * ES_LANES, MARGIN = ES_LANES /* for reads that overrun a row */ };
static const double PENUMBRAE_CODED = 8; /* the code runs to this many half-widths either side of the edge */

typedef struct sweep {
    double radius_m, cell_m, light_radius;
    /* The way to the light in cells, not yet of unit length. Great circles are straight on a face. */
    float way_x[STRIDE], way_y[ES_PATCH_SIDE];
    float out_m[(ES_PATCH_SIDE + 2) * STRIDE]; /* from the line, over the patch's shadow base */
    float rise[ES_PATCH_SIDE * STRIDE];        /* the sine of the light's altitude */
} sweep;

static float *out_at(sweep *work, int x, int y) {
    return &work->out_m[(y + ES_PATCH_BORDER + 1) * STRIDE + x + ES_PATCH_BORDER + MARGIN];
}
static float *rise_at(sweep *work, int x, int y) {
    return &work->rise[(y + ES_PATCH_BORDER) * STRIDE + x + ES_PATCH_BORDER];
}

static void measure_samples(sweep *work, es_patch *patch, const es_terrain *terrain, es_vec3 to_light) {
    const es_terrain_grid *grid = &patch->grid;
    const es_mat3 face = es_cube_face(grid->face);
    const es_vec3 light = es_apply(face, es_unit(es_div(to_light, terrain->body.radii_m)));
    double across[ES_PATCH_SIDE];
    for (int column = 0; column < ES_PATCH_SIDE; column++) {
        const double u = across[column] = es_face_coordinate(grid->level, grid->x + column);
        work->way_x[column] = (float)((light.x - u * light.z) / (1 + u * u));
    }
    patch->shadow_base_m = NAN;
    for (int row = 0; row < ES_PATCH_SIDE; row++) {
        const double v = es_face_coordinate(grid->level, grid->y + row);
        work->way_y[row] = (float)((light.y - v * light.z) / (1 + v * v));
        for (int column = 0; column < ES_PATCH_SIDE; column++) {
            const es_vec3 local = es_unit((es_vec3){across[column], v, 1});
            const double height_m =
                es_patch_height(terrain, patch, row * ES_PATCH_SIDE + column, es_unapply(face, local));
            const double out_m = (work->radius_m + height_m) * es_length(es_cross(local, light));
            if (isnan(patch->shadow_base_m)) patch->shadow_base_m = out_m;
            *out_at(work, column - ES_PATCH_BORDER, row - ES_PATCH_BORDER) =
                (float)(out_m - patch->shadow_base_m);
            work->rise[row * STRIDE + column] = (float)es_dot(local, light);
        }
    }
}

static int whole_part(float value) {
    return (int)(value + 256) - 256;
}

static es_floats between_rows(const float *at, int stride, float x, float y) {
    const int left = whole_part(x), bottom = whole_part(y);
    at += bottom * stride + left;
    const es_floats below = es_floats_at(at), above = es_floats_at(at + stride);
    const es_floats lower = below + (es_floats_at(at + 1) - below) * (x - (float)left);
    const es_floats upper = above + (es_floats_at(at + stride + 1) - above) * (x - (float)left);
    return lower + (upper - lower) * (y - (float)bottom);
}

/* Four of the parent's values, half a cell apart. */
static es_floats from_parent(const float *values, float x, float y) {
    const float *at = values + ES_SHADOW_REACH * (ES_SHADOW_STRIDE + 1);
    const es_floats even = between_rows(at, ES_SHADOW_STRIDE, x, y),
                    odd = between_rows(at, ES_SHADOW_STRIDE, x + 0.5F, y);
    return (es_floats){even[0], odd[0], even[1], odd[1]};
}

/* For four samples in a row: the top of the highest penumbra that reaches each, and how far it has come. */
static void search(sweep *work, es_patch *patch, int x, int y) {
    const float way_x = work->way_x[x + ES_PATCH_BORDER + 1], way_y = work->way_y[y + ES_PATCH_BORDER];
    const float per_length = 0.999F / (sqrtf(way_x * way_x + way_y * way_y) + 1e-12F),
                step_x = way_x * per_length, step_y = way_y * per_length;
    const float cell_m = (float)work->cell_m, spread_m = (float)(work->cell_m * work->light_radius);
    es_floats top_m, run_m;
    if (patch->parent) {
        const float cells = ES_SHADOW_REACH - 1, half = ES_PATCH_CELLS / 2.0F;
        const float at_x = (float)(patch->column & 1) * half + ((float)x + cells * step_x) / 2,
                    at_y = (float)(patch->row & 1) * half + ((float)y + cells * step_y) / 2;
        top_m = from_parent(patch->parent->shadow_top_m, at_x, at_y) +
                (float)(patch->parent->shadow_base_m - patch->shadow_base_m + cells * spread_m);
        run_m = from_parent(patch->parent->shadow_run_m, at_x, at_y) + cells * cell_m;
    } else { /* past the terminator, the whole body stands in the way */
        const es_floats rise = es_floats_at(rise_at(work, x, y)),
                        limb_m = (es_floats){0} + (float)(work->radius_m - patch->shadow_base_m);
        run_m = rise * rise * (float)work->radius_m + cell_m;
        top_m =
            es_floats_pick(rise < -0.1F, limb_m, es_floats_at(out_at(work, x, y)) - (float)work->radius_m);
    }
    for (int cells = ES_SHADOW_REACH; cells > 0; cells--) {
        const es_floats ground_m =
            between_rows(out_at(work, x, y), STRIDE, (float)cells * step_x, (float)cells * step_y) +
            (float)cells * spread_m;
        const es_ints higher = ground_m > top_m;
        top_m = es_floats_pick(higher, ground_m, top_m);
        run_m = es_floats_pick(higher, (es_floats){0} + (float)cells * cell_m, run_m);
    }
    const int at = (y + ES_SHADOW_REACH) * ES_SHADOW_STRIDE + x + ES_SHADOW_REACH;
    es_floats_put(&patch->shadow_top_m[at], top_m);
    es_floats_put(&patch->shadow_run_m[at], run_m);
}

/* Light is coded by the distance from a shadow's edge, which stays sharp when it is interpolated. */
static void code_light(sweep *work, es_patch *patch) {
    const float radius = (float)work->light_radius, softness_m = (float)(0.3 * work->cell_m);
    bool shaded[4] = {false};
    for (int y = 0; y < ES_PATCH_TEXELS; y++)
        for (int x = 0; x < ES_PATCH_TEXELS; x++) {
            const int at = (y + ES_SHADOW_REACH) * ES_SHADOW_STRIDE + x + ES_SHADOW_REACH;
            const float rise = *rise_at(work, x, y), half_penumbra_m = patch->shadow_run_m[at] * radius;
            const float clear_m = *out_at(work, x, y) - patch->shadow_top_m[at] + half_penumbra_m;
            /* A light overhead is past the line's reach, and casts no shadow. */
            const float widths = rise > 0.97F ? (float)PENUMBRAE_CODED
                                              : clear_m / (half_penumbra_m + softness_m * fabsf(rise));
            patch->relief[y * ES_PATCH_TEXELS + x][3] = es_signed_byte(widths / PENUMBRAE_CODED);
            shaded[(y > ES_PATCH_CELLS / 2) * 2 + (x > ES_PATCH_CELLS / 2)] |=
                widths < 1 && rise > 2 * radius;
        }
    for (int quarter = 0; quarter < 4; quarter++) patch->quarters[quarter].shaded = shaded[quarter];
}

void es_patch_shade(es_patch *patch, const es_terrain *terrain, const es_shadow_light *light) {
    sweep work = {.radius_m = terrain->radius_m,
                  .cell_m = 0.9 * es_grid_spacing(patch->grid.level) * terrain->radius_m,
                  .light_radius = light->angular_radius};
    measure_samples(&work, patch, terrain, light->direction);
    for (int y = -ES_SHADOW_REACH; y < ES_PATCH_TEXELS + ES_SHADOW_REACH; y++)
        for (int x = -ES_SHADOW_REACH; x < ES_PATCH_TEXELS + ES_SHADOW_REACH; x += ES_LANES)
            search(&work, patch, x, y);
    code_light(&work, patch);
    patch->light_key = light->key;
    patch->relief_changed = true;
}
