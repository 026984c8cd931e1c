#include "terrain/grid.h"

#include <string.h>

#include "base/cubic.h"
#include "terrain/detail.h"
#include "terrain/earth/carving.h"
#include "terrain/gullies.h"

es_mat3 es_cube_face(int face) {
    static const es_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double sign = face < 3 ? 1 : -1;
    return (es_mat3){
        {es_scale(axes[(face + 1) % 3], sign), axes[(face + 2) % 3], es_scale(axes[face % 3], sign)}};
}

/* Cells span equal angles, which keeps them within 1.4 times one size. */
double es_face_coordinate(int level, double cell) {
    return tan(cell * es_grid_spacing(level) - ES_PI / 4);
}

es_vec3 es_grid_place(int face, int level, double x, double y) {
    return es_unit(es_unapply(es_cube_face(face),
                              (es_vec3){es_face_coordinate(level, x), es_face_coordinate(level, y), 1}));
}

bool es_grid_locate(int face, int level, es_vec3 place, double *x, double *y) {
    const es_vec3 local = es_apply(es_cube_face(face), place);
    *x = (atan2(local.x, local.z) + ES_PI / 4) / es_grid_spacing(level);
    *y = (atan2(local.y, local.z) + ES_PI / 4) / es_grid_spacing(level);
    return local.z > 0;
}

void es_grid_places(const es_terrain_grid *grid, es_vec3 *places) {
    const es_mat3 face = es_cube_face(grid->face);
    double across[ES_MOST_GRID_SIDE];
    for (int column = 0; column < grid->side; column++)
        across[column] = es_face_coordinate(grid->level, grid->x + column);
    for (int row = 0; row < grid->side; row++) {
        const es_vec3 start =
            es_add_scaled(face.row[2], face.row[1], es_face_coordinate(grid->level, grid->y + row));
        for (int column = 0; column < grid->side; column++)
            *places++ = es_unit(es_add_scaled(start, face.row[0], across[column]));
    }
}

/* The sample at `at`, or for an odd `cell` halfway to the next one. */
static es_terrain_sample subdivided(const es_terrain_sample *at, ptrdiff_t stride, int cell) {
    if (!(cell & 1)) return *at;
    const es_terrain_sample a = at[-stride], b = at[0], c = at[stride], d = at[2 * stride];
    return (es_terrain_sample){0.5625F * (b.height_m + c.height_m) - 0.0625F * (a.height_m + d.height_m),
                               0.5F * (b.rugged + c.rugged),
                               0.5625F * (b.tone + c.tone) - 0.0625F * (a.tone + d.tone),
                               0.5625F * (b.invented_m + c.invented_m) -
                                   0.0625F * (a.invented_m + d.invented_m),
                               (int16_t)((9 * (b.shore + c.shore) - a.shore - d.shore) / 16),
                               b.shore <= c.shore ? b.water : c.water};
}

static void interpolate(const es_terrain_grid *parent, es_terrain_grid *grid) {
    const int middle = grid->side / 2;
    const float shift_m = parent
                              ->samples[(es_parent_cell(grid->y + middle) - parent->y) * parent->side +
                                        es_parent_cell(grid->x + middle) - parent->x]
                              .height_m;
    grid->base_m = parent->base_m + shift_m;
    const int first = es_parent_cell(grid->x) - 1,
              count = es_parent_cell(grid->x + grid->side - 1) + 3 - first;
    for (int row = 0; row < grid->side; row++) {
        const es_terrain_sample *from =
            &parent->samples[(es_parent_cell(grid->y + row) - parent->y) * parent->side + first - parent->x];
        es_terrain_sample line[ES_MOST_GRID_SIDE];
        for (int column = 0; column < count; column++) {
            line[column] = subdivided(from + column, parent->side, grid->y + row);
            line[column].height_m -= shift_m;
        }
        for (int column = 0; column < grid->side; column++)
            grid->samples[row * grid->side + column] =
                subdivided(&line[es_parent_cell(grid->x + column) - first], 1, grid->x + column);
    }
}

double es_measured_height(const es_terrain *terrain, es_vec3 level, double *slope) {
    const es_heights *map = &terrain->measured;
    const double x = (es_longitude(level) / ES_TAU + 1.5) * map->width - 0.5,
                 y = (1.5 - es_latitude(level) / ES_PI) * map->height - 0.5;
    const es_cubic across = es_cubic_weights(x - floor(x)), down = es_cubic_weights(y - floor(y));
    const double rough[4] = {1 - (x - floor(x)), 1, 1, x - floor(x)},
                 tall[4] = {1 - (y - floor(y)), 1, 1, y - floor(y)};
    double height_m = 0, mean_m = 0, square_m2 = 0;
    for (int row = 0; row < 4; row++) {
        const int16_t *line =
            map->metres + (size_t)es_clamp((int)y - map->height + row - 1, 0, map->height - 1) * map->width;
        for (int column = 0; column < 4; column++) {
            const double sample_m = line[((int)x + column - 1) % map->width],
                         weight = rough[column] * tall[row] / 9;
            height_m += across.of[column] * down.of[row] * sample_m;
            mean_m += weight * sample_m;
            square_m2 += weight * sample_m * sample_m;
        }
    }
    double spread_m = sqrt(fmax(0, square_m2 - mean_m * mean_m));
    /* The Earth's low ground beside a range is a plain of its debris. */
    if (terrain->shores)
        spread_m *= es_mix(0.25, 1, es_smoothstep(-1, -0.1, (height_m - mean_m) / (spread_m + 1)));
    *slope = spread_m / (ES_TAU * terrain->radius_m / map->width);
    return height_m;
}

static void read_measured(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    grid->base_m = 0;
    for (int index = 0; index < grid->side * grid->side; index++) {
        double slope = 0;
        const double height_m =
            es_measured_height(terrain, es_level_of_place(&terrain->body, places[index]), &slope);
        /* Ground is some times steeper than it looks on a coarse map. On the Earth's plains most of that
         * slope is the map's own steps of 25 m. */
        const double past_steps = fmax(0, slope - 0.0012);
        double rugged = terrain->shores ? fmin(0.001 + past_steps * (3 + 500 * past_steps), 0.5)
                                        : fmin(0.004 + 3.5 * slope, 0.34);
        if (!terrain->body.air) rugged = 0.01 + 0.13 * rugged; /* rounded by ages of small impacts */
        grid->samples[index] = (es_terrain_sample){.height_m = (float)height_m, .rugged = (float)rugged};
    }
}

void es_terrain_fill(const es_terrain *terrain, const es_terrain_grid *parent, es_terrain_grid *grid,
                     const es_vec3 *places) {
    if (grid->level <= terrain->measured_level) {
        read_measured(terrain, grid, places);
    } else if (parent) {
        interpolate(parent, grid);
    } else {
        grid->base_m = 0;
        memset(grid->samples, 0, sizeof *grid->samples * grid->side * grid->side);
    }
    if (terrain->shores) {
        es_earth_fill(terrain, parent, grid, places);
    } else if (terrain->settings.kind == ES_TERRAIN_DETAILED) {
        if (parent) es_terrain_add_gullies(terrain, parent, grid, places);
        es_terrain_add_detail(terrain, grid, places);
    }
}

double es_grid_height(const es_terrain_grid *grid, double x, double y) {
    const es_terrain_sample *below = &grid->samples[(int)y * grid->side + (int)x],
                            *above = below + grid->side;
    const double across = x - (int)x;
    return grid->base_m + es_mix(es_mix(below[0].height_m, below[1].height_m, across),
                                 es_mix(above[0].height_m, above[1].height_m, across), y - (int)y);
}

es_terrain_spot es_grid_spot(const es_terrain_grid *grid, double x, double y) {
    const es_terrain_sample *below = &grid->samples[(int)y * grid->side + (int)x],
                            *above = below + grid->side;
    const double across = x - (int)x;
    const es_terrain_sample *wettest = below;
    for (int corner = 1; corner < 4; corner++) {
        const es_terrain_sample *other = (corner / 2 ? above : below) + corner % 2;
        if (other->shore < wettest->shore) wettest = other;
    }
    const double shore = es_mix(es_mix(below[0].shore, below[1].shore, across),
                                es_mix(above[0].shore, above[1].shore, across), y - (int)y);
    return (es_terrain_spot){es_grid_height(grid, x, y), shore < 0, wettest->water};
}

int es_face_of(es_vec3 place) {
    int best = 0;
    for (int face = 1; face < 6; face++)
        if (es_dot(place, es_cube_face(face).row[2]) > es_dot(place, es_cube_face(best).row[2])) best = face;
    return best;
}

static void fill_window(const es_terrain *terrain, es_terrain_grid *grid, es_vec3 *places) {
    es_terrain_sample above[ES_WINDOW_SIDE * ES_WINDOW_SIDE];
    es_terrain_grid parent = {grid->face,
                              grid->level - 1,
                              es_parent_cell(grid->x) - 1,
                              es_parent_cell(grid->y) - 1,
                              ES_WINDOW_SIDE,
                              0,
                              above};
    const bool inherits = grid->level > 0 && grid->level > terrain->measured_level;
    if (inherits) fill_window(terrain, &parent, places);
    es_grid_places(grid, places);
    es_terrain_fill(terrain, inherits ? &parent : NULL, grid, places);
}

void es_terrain_window_at(const es_terrain *terrain, es_vec3 place, int level, es_terrain_window *window) {
    const int face = es_face_of(place), before = ES_WINDOW_SIDE / 2 - 1;
    double x = 0, y = 0;
    es_grid_locate(face, level, place, &x, &y);
    window->grid = (es_terrain_grid){face,           level, (int)floor(x) - before, (int)floor(y) - before,
                                     ES_WINDOW_SIDE, 0,     window->samples};
    window->x = x - window->grid.x;
    window->y = y - window->grid.y;
    fill_window(terrain, &window->grid, window->places);
}

es_terrain_spot es_terrain_spot_at(const es_terrain *terrain, es_vec3 place, int level) {
    es_terrain_window window;
    es_terrain_window_at(terrain, place, level, &window);
    return es_grid_spot(&window.grid, window.x, window.y);
}
