#include "terrain/patches/patch.h"

#include <stdlib.h>

#include "terrain/detail.h"
#include "terrain/earth/waters.h"
#include "terrain/patches/palette.h"
#include <string.h>

enum { SAMPLES = ES_PATCH_SIDE * ES_PATCH_SIDE, HALF = ES_PATCH_CELLS / 2 };
static const double SHALLOW_M = 14; /* deeper water shows no floor */

typedef struct builder {
    const es_terrain *terrain;
    es_patch *patch;
    es_palette palette;
    double cell_m;
    es_vec3 places[SAMPLES];
    es_terrain_sample shaded[SAMPLES]; /* with a preview of the next level */
    /* These are set one cell into the border. */
    es_vec3 levels[SAMPLES], points_m[SAMPLES];
    double bare_m[SAMPLES]; /* under any sea */
    bool frozen[SAMPLES];
} builder;

static es_vec3 point_of(const es_body *body, es_vec3 place, es_vec3 level, double height_m) {
    return es_add_scaled(es_mul(place, body->radii_m), level, height_m);
}

static void raise_points(builder *work, const es_terrain_sample *samples) {
    const es_terrain *terrain = work->terrain;
    const es_vec3 per_radii = es_div((es_vec3){1, 1, 1}, terrain->body.radii_m);
    for (int y = -1; y <= ES_PATCH_TEXELS; y++)
        for (int x = -1; x <= ES_PATCH_TEXELS; x++) {
            const int at = es_patch_index(x, y);
            const es_vec3 place = work->places[at];
            const double bare_m =
                samples[at].shore < 0
                    ? work->patch->grid.base_m + work->patch->samples[at].height_m
                    : es_eased_height(terrain, work->patch->grid.base_m + samples[at].height_m, place);
            work->bare_m[at] = bare_m;
            if (samples == work->shaded) work->levels[at] = es_unit(es_mul(place, per_radii));
            work->points_m[at] = point_of(&terrain->body, place, work->levels[at],
                                          bare_m > terrain->sea_level_m ? bare_m : terrain->sea_level_m);
        }
    work->patch->origin_m = work->points_m[es_patch_index(HALF, HALF)];
}

/* The face's x axis made level, and the level axis at right angles to it. */
static es_mat3 ground_axes(int face, es_vec3 level) {
    const es_vec3 along = es_unit(es_cross(level, es_cube_face(face).row[0]));
    return (es_mat3){{es_cross(along, level), along, level}};
}

/* About the cells to the waterline, so that a shore is sharp between texels. */
static double inland(const builder *work, int at) {
    if (work->terrain->shores) return (double)work->patch->samples[at].shore / ES_SHORE_STEPS;
    if (!isfinite(work->terrain->sea_level_m) || work->frozen[at]) return INFINITY;
    const double *bare_m = &work->bare_m[at];
    const double rise_m = fabs(bare_m[1] - bare_m[-1]) + fabs(bare_m[ES_PATCH_SIDE] - bare_m[-ES_PATCH_SIDE]);
    return (*bare_m - work->terrain->sea_level_m) / (0.5 * rise_m + 1e-3 * work->cell_m);
}

/* The Earth's sea has no measured bed. It shelves from the shore, which this level's samples know for 380 m.
 */
enum { SHELF_LEVEL = 10 };
static const double SHELF_SLOPE = 0.06;

const es_patch *es_patch_shelf(const es_patch *patch) {
    while (patch->grid.level > SHELF_LEVEL) patch = patch->parent;
    return patch;
}

static double metres_offshore(const builder *work, int x, int y) {
    const es_terrain_grid *grid = &work->patch->grid;
    const es_patch *wide = es_patch_shelf(work->patch);
    const double scale = ldexp(1, wide->grid.level - grid->level);
    const double across = (grid->x + ES_PATCH_BORDER + x) * scale - wide->grid.x,
                 along = (grid->y + ES_PATCH_BORDER + y) * scale - wide->grid.y;
    const es_terrain_sample *below = &wide->samples[(int)along * ES_PATCH_SIDE + (int)across],
                            *above = below + ES_PATCH_SIDE;
    const double shore =
        es_mix(es_mix(below[0].shore, below[1].shore, across - (int)across),
               es_mix(above[0].shore, above[1].shore, across - (int)across), along - (int)along);
    return -shore / ES_SHORE_STEPS * work->cell_m / scale;
}

/* 0 where any water is a lake's or a river's. The sea's is from 128 where it is deep to 255. */
static uint8_t water_byte(const builder *work, int x, int y, double above_sea_m) {
    if (work->terrain->shores) {
        if (work->patch->samples[es_patch_index(x, y)].water != ES_WATER_SEA) return 0;
        above_sea_m = -SHELF_SLOPE * metres_offshore(work, x, y);
    }
    return (uint8_t)(128 + 127 * es_square(es_clamp(1 + above_sea_m / SHALLOW_M, 0, 1)));
}

static uint8_t colour_byte(double value) {
    return (uint8_t)(0.5F + 255 * sqrtf((float)es_clamp(value / ES_BRIGHTEST_GROUND, 0, 1)));
}

/* How far the ground rises all round, summed over this level and those before it. */
static void find_hollows(const builder *work) {
    enum { REACH = 2, LAST = ES_PATCH_SIDE - 1 };
    const float per_rise = (float)(1.1 / (4 * REACH * work->cell_m)), inherited = 0.85F;
    es_patch *patch = work->patch;
    const es_patch *parent = patch->parent;
    memset(patch->hollow, 128, sizeof patch->hollow);
    for (int y = REACH; y <= LAST - REACH && parent; y++)
        for (int x = REACH; x <= LAST - REACH; x++) {
            const int cell_x = patch->grid.x + x, cell_y = patch->grid.y + y, right = cell_x & 1,
                      above = (cell_y & 1) * ES_PATCH_SIDE;
            const uint8_t *theirs =
                &parent->hollow[(es_parent_cell(cell_y) - parent->grid.y) * ES_PATCH_SIDE +
                                es_parent_cell(cell_x) - parent->grid.x];
            const es_terrain_sample *at = &patch->samples[y * ES_PATCH_SIDE + x];
            const ptrdiff_t rows = (ptrdiff_t)REACH * ES_PATCH_SIDE;
            const float rise_m = at[REACH].height_m + at[-REACH].height_m + at[rows].height_m +
                                 at[-rows].height_m - 4 * at->height_m;
            const float before =
                (float)(theirs[0] + theirs[right] + theirs[above] + theirs[above + right] - 512) / 508;
            patch->hollow[y * ES_PATCH_SIDE + x] = es_signed_byte(inherited * before + rise_m * per_rise);
        }
}

static void paint_texels(builder *work) {
    es_patch *patch = work->patch;
    const es_vec3 face_x = es_cube_face(patch->grid.face).row[0];
    const double datum_m = isfinite(work->terrain->sea_level_m) ? work->terrain->sea_level_m : 0;
    for (int y = 0; y < ES_PATCH_TEXELS; y++)
        for (int x = 0; x < ES_PATCH_TEXELS; x++) {
            const int at = es_patch_index(x, y);
            const es_vec3 *point = &work->points_m[at], level = work->levels[at];
            const es_vec3 normal =
                es_cross(es_sub(point[1], point[-1]), es_sub(point[ES_PATCH_SIDE], point[-ES_PATCH_SIDE]));
            const es_vec3 along = es_cross(level, face_x);
            const double per_rise = -1 / (fabs(es_dot(normal, level)) * es_length(along) + 1e-30);
            const double slope_x = es_dot(normal, es_cross(along, level)) * per_rise,
                         slope_y = es_dot(normal, along) * per_rise;
            const double above_sea_m = work->bare_m[at] - datum_m;
            const es_ground_spot spot = {level, above_sea_m, slope_x * slope_x + slope_y * slope_y,
                                         work->shaded[at].tone, work->shaded[at].rugged};
            const es_rgb colour = es_ground_colour(&work->palette, &spot);
            work->frozen[at] = es_sea_frozen(&work->palette, &spot);

            uint8_t *relief = patch->relief[y * ES_PATCH_TEXELS + x],
                    *painted = patch->payload->colour[y * ES_PATCH_TEXELS + x];
            relief[0] = es_signed_byte(slope_x / (fabs(slope_x) + ES_SLOPE_KNEE));
            relief[1] = es_signed_byte(slope_y / (fabs(slope_y) + ES_SLOPE_KNEE));
            relief[2] = es_signed_byte(inland(work, at) / 2);
            painted[0] = colour_byte(colour.r);
            painted[1] = colour_byte(colour.g);
            painted[2] = colour_byte(colour.b);
            patch->payload->hollow[y * ES_PATCH_TEXELS + x] = patch->hollow[at];
            painted[3] = water_byte(work, x, y, above_sea_m);
        }
}

/* A vertex of the parent's mesh, named by this patch's cells. */
static es_vec3 parents_point(const builder *work, int x, int y) {
    const es_patch *patch = work->patch;
    const int own = es_patch_index(x, y),
              theirs = es_patch_index((patch->column & 1) * HALF + x / 2, (patch->row & 1) * HALF + y / 2);
    const double height_m = es_patch_height(work->terrain, patch->parent, theirs, work->places[own]);
    return point_of(&work->terrain->body, work->places[own], work->levels[own], height_m);
}

static void lay_mesh(const builder *work, int stride) {
    const es_patch *patch = work->patch;
    float(*vertex)[4] = patch->payload->vertices;
    for (int y = 0; y < ES_PATCH_TEXELS; y += stride)
        for (int x = 0; x < ES_PATCH_TEXELS; x += stride, vertex++) {
            const int at = es_patch_index(x, y), odd_x = x & stride, odd_y = y & stride;
            const es_vec3 point = work->points_m[at], offset = es_sub(point, patch->origin_m);
            /* Cells are cut along their rising diagonal, so this is on an edge of the parent's triangles. */
            const es_vec3 coarse = patch->parent ? es_scale(es_add(parents_point(work, x - odd_x, y - odd_y),
                                                                   parents_point(work, x + odd_x, y + odd_y)),
                                                            0.5)
                                                 : point;
            (*vertex)[0] = (float)offset.x;
            (*vertex)[1] = (float)offset.y;
            (*vertex)[2] = (float)offset.z;
            (*vertex)[3] = (float)es_dot(es_sub(coarse, point), work->levels[at]);
        }
}

/* The Earth's: nothing but deep sea, at this level or any finer. */
static bool is_open_sea(const builder *work, int left, int bottom) {
    const es_terrain *terrain = work->terrain;
    const es_patch *patch = work->patch;
    for (int y = bottom; y <= bottom + HALF; y++)
        for (int x = left; x <= left + HALF; x++) {
            const es_terrain_sample *sample = &patch->samples[es_patch_index(x, y)];
            if (sample->shore > -ES_SHORE_REACH || sample->water != ES_WATER_SEA ||
                patch->payload->colour[y * ES_PATCH_TEXELS + x][3] > 128)
                return false;
        }
    const es_vec3 middle = work->places[es_patch_index(left + HALF / 2, bottom + HALF / 2)];
    const double radius = 0.8 * HALF * es_grid_spacing(patch->grid.level);
    return !(es_dem_has_files(terrain->settings.dem) && patch->grid.level < terrain->dem_level) &&
           !es_waters_may_hide_land(terrain, patch->grid.level, middle, radius);
}

static es_quarter bound_quarter(const builder *work, int left, int bottom) {
    const es_terrain *terrain = work->terrain;
    const es_patch *patch = work->patch;
    const int middle = es_patch_index(left + HALF / 2, bottom + HALF / 2);
    es_quarter quarter = {.axes = ground_axes(patch->grid.face, work->levels[middle])};
    es_vec3 low = {0}, high = {0};
    double highest_m = -INFINITY, rugged = 0;
    bool ice = false;
    for (int y = bottom; y <= bottom + HALF; y++)
        for (int x = left; x <= left + HALF; x++) {
            const int at = es_patch_index(x, y);
            const es_vec3 local = es_apply(quarter.axes, es_sub(work->points_m[at], work->points_m[middle]));
            low = es_least(low, local);
            high = es_most(high, local);
            highest_m = work->bare_m[at] > highest_m ? work->bare_m[at] : highest_m;
            rugged = patch->samples[at].rugged > rugged ? patch->samples[at].rugged : rugged;
            quarter.lake |= patch->samples[at].shore < 0 && patch->samples[at].water != ES_WATER_SEA;
            ice |= work->frozen[at];
            quarter.wet |= work->bare_m[at] < terrain->sea_level_m || patch->samples[at].shore < 0;
        }
    /* What finer levels can add. Before the measured heights are all read, that is a whole mountain. */
    const bool unread = patch->grid.level < terrain->measured_level || patch->grid.level < terrain->dem_level;
    const double slope = unread ? 1 : 0.05 + 1.5 * rugged + 0.6 * terrain->geology.craters;
    const double pin_apart_m = es_length(es_sub(work->places[middle], terrain->pin)) * terrain->radius_m;
    const bool hides_pin = pin_apart_m < ES_PATCH_CELLS * work->cell_m &&
                           terrain->pin_reach * terrain->radius_m < 4 * work->cell_m;
    const double room_m =
        fmin(slope * work->cell_m, 3 * terrain->geology.broad_m) +
        (hides_pin ? fabs(terrain->pin_lift_m) : 0) +
        (pin_apart_m < ES_PATCH_CELLS * work->cell_m ? es_clamp(terrain->site.lift_m, 0, work->cell_m) : 0);
    quarter.centre_m =
        es_add(work->points_m[middle], es_unapply(quarter.axes, es_scale(es_add(low, high), 0.5)));
    quarter.half_m = es_add_scaled((es_vec3){0, 0, room_m}, es_sub(high, low), 0.5);
    quarter.top_m = fmax(highest_m + room_m, terrain->sea_level_m);
    quarter.open_sea = terrain->shores ? is_open_sea(work, left, bottom)
                                       : !ice && highest_m + room_m < terrain->sea_level_m - SHALLOW_M;
    return quarter;
}

void es_patch_place(es_patch *patch, es_patch *parent, int face, int column, int row) {
    patch->parent = parent;
    patch->column = column;
    patch->row = row;
    patch->built = false;
    patch->light_key = 0;
    patch->grid = (es_terrain_grid){.face = face,
                                    .level = parent ? parent->grid.level + 1 : 0,
                                    .x = column * ES_PATCH_CELLS - ES_PATCH_BORDER,
                                    .y = row * ES_PATCH_CELLS - ES_PATCH_BORDER,
                                    .side = ES_PATCH_SIDE,
                                    .samples = patch->samples};
}

void es_patch_place_child(es_patch *patch, es_patch *parent, int quarter) {
    es_patch_place(patch, parent, parent->grid.face, 2 * parent->column + quarter % 2,
                   2 * parent->row + quarter / 2);
}

bool es_patch_has_shores(const es_terrain *terrain, const es_patch *patch, int quarter) {
    if (!terrain->shores || es_patch_has_child(patch, quarter)) return true;
    const int level = patch->grid.level + 1, column = 2 * patch->column + quarter % 2,
              row = 2 * patch->row + quarter / 2;
    const es_vec3 up = es_level_of_place(&terrain->body, es_grid_place(patch->grid.face, level,
                                                                       (column + 0.5) * ES_PATCH_CELLS,
                                                                       (row + 0.5) * ES_PATCH_CELLS));
    return es_waters_ready(terrain, level, es_latitude(up), es_longitude(up),
                           0.9 * ES_PATCH_SIDE * es_grid_spacing(level));
}

bool es_patch_build(es_patch *patch, const es_terrain *terrain, int stride) {
    builder *work = malloc(sizeof *work);
    if (!patch->payload) patch->payload = malloc(sizeof *patch->payload);
    if (work && patch->payload) {
        work->terrain = terrain;
        work->patch = patch;
        work->palette = es_palette_of(terrain);
        work->cell_m = es_grid_spacing(patch->grid.level) * terrain->radius_m;
        es_grid_places(&patch->grid, work->places);
        es_terrain_fill(terrain, patch->parent ? &patch->parent->grid : NULL, &patch->grid, work->places);
        es_terrain_grid preview = patch->grid;
        preview.samples = memcpy(work->shaded, patch->samples, sizeof work->shaded);
        es_terrain_preview_detail(terrain, &preview, work->places);
        raise_points(work, work->shaded);
        find_hollows(work);
        paint_texels(work);
        raise_points(work, patch->samples);
        lay_mesh(work, stride);
        for (int quarter = 0; quarter < 4; quarter++)
            patch->quarters[quarter] = bound_quarter(work, quarter % 2 * HALF, quarter / 2 * HALF);
        patch->built = true;
    }
    free(work);
    return patch->built;
}
