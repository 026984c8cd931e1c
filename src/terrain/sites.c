/* Places worth standing on, found by a beam search from coarse levels of the terrain to fine ones. */
#include "terrain/grid.h"

enum { BEAM = 24, WINDOWS_A_FACE = 11 };
static const double SETTLED_SPACING_M = 20;

typedef struct candidate {
    es_vec3 place, uphill;
    double score;
} candidate;

/* The best first. */
typedef struct beam {
    candidate kept[BEAM];
    int count;
} beam;

static void offer(beam *best, candidate one) {
    if (best->count == BEAM && one.score <= best->kept[BEAM - 1].score) return;
    for (int index = 0; index < best->count; index++)
        if (best->kept[index].place.x == one.place.x && best->kept[index].place.y == one.place.y) return;
    int slot = best->count < BEAM ? best->count++ : BEAM - 1;
    for (; slot > 0 && best->kept[slot - 1].score < one.score; slot--)
        best->kept[slot] = best->kept[slot - 1];
    best->kept[slot] = one;
}

static void search_window(const es_terrain *terrain, es_site_kind kind, es_vec3 place, int level,
                          beam *best) {
    es_terrain_window window;
    es_terrain_window_at(terrain, place, level, &window);
    const int steps[4] = {1, -1, ES_WINDOW_SIDE, -ES_WINDOW_SIDE};
    for (int row = 1; row < ES_WINDOW_SIDE - 1; row++)
        for (int column = 1; column < ES_WINDOW_SIDE - 1; column++) {
            const int index = row * ES_WINDOW_SIDE + column;
            int highest = index;
            for (int step = 0; step < 4; step++)
                if (window.samples[index + steps[step]].height_m > window.samples[highest].height_m)
                    highest = index + steps[step];
            const double height_m = window.grid.base_m + window.samples[index].height_m,
                         above_m = window.grid.base_m + window.samples[highest].height_m;
            const bool wet = height_m < terrain->sea_level_m;
            candidate one = {window.places[index], window.places[highest], height_m};
            if (kind == ES_SITE_BASIN) one.score = wet ? -INFINITY : -height_m;
            if (kind == ES_SITE_STEEPEST) one.score = above_m - fmax(height_m, terrain->sea_level_m);
            /* A gentle coast in rugged country, away from the poles. */
            const double slope = (above_m - height_m) / (es_grid_spacing(level) * terrain->radius_m);
            if (kind == ES_SITE_SHORE)
                one.score = height_m < 0 && above_m > 0
                                ? window.samples[highest].rugged * (1 - es_square(one.place.z)) /
                                      (1 + es_square(slope / 0.03))
                                : -INFINITY;
            if (isfinite(one.score)) offer(best, one);
        }
}

static double height_at(const es_terrain *terrain, es_vec3 place) {
    const es_vec3 level = es_level_of_place(&terrain->body, place);
    return es_terrain_height(terrain, es_latitude(level), es_longitude(level));
}

/* Just above the waterline, between a place under it and one above. */
static es_vec3 waterline(const es_terrain *terrain, es_vec3 low, es_vec3 high) {
    const double beach_m = 1;
    for (int step = 0; step < 30; step++) {
        const es_vec3 middle = es_unit(es_add(low, high));
        *(height_at(terrain, middle) < beach_m ? &low : &high) = middle;
    }
    return high;
}

static es_vec3 search(const es_terrain *terrain, es_site_kind kind) {
    beam best = {0};
    const double stride = (double)ES_FACE_CELLS / WINDOWS_A_FACE;
    for (int face = 0; face < 6; face++)
        for (int row = 0; row < WINDOWS_A_FACE; row++)
            for (int column = 0; column < WINDOWS_A_FACE; column++)
                search_window(terrain, kind,
                              es_grid_place(face, 0, (column + 0.5) * stride, (row + 0.5) * stride), 0,
                              &best);
    /* A shore stops at the scale of a cove, so as not to end beside a puddle. */
    const double settled_m = fmin(kind == ES_SITE_SHORE ? 100 : SETTLED_SPACING_M, terrain->radius_m / 500);
    for (int level = 1; es_grid_spacing(level) * terrain->radius_m > settled_m; level++) {
        beam finer = {0};
        for (int index = 0; index < best.count; index++)
            search_window(terrain, kind, best.kept[index].place, level, &finer);
        if (finer.count) best = finer;
    }
    if (!best.count) return (es_vec3){1, 0, 0};
    return kind == ES_SITE_SHORE ? waterline(terrain, best.kept[0].place, best.kept[0].uphill)
                                 : best.kept[0].place;
}

void es_terrain_site(const es_terrain *terrain, es_site_kind kind, double *latitude, double *longitude) {
    const es_vec3 place = kind == ES_SITE_POLE          ? (es_vec3){0, 0, 1}
                          : kind == ES_SITE_CUBE_CORNER ? (es_vec3){1, 1, 1}
                          : terrain->smooth             ? (es_vec3){1, 0, 0}
                                                        : search(terrain, kind);
    const es_vec3 level = es_level_of_place(&terrain->body, place);
    *latitude = es_latitude(level);
    *longitude = es_longitude(level);
}
