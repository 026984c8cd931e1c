/* Places worth standing on, found by a beam search from coarse levels of the terrain to fine ones. */
#include <stdlib.h>

#include "terrain/grid.h"

/* Fine levels add little height, so a search for the very highest or lowest ground halves its beam at each
 * level. Any good shore or cliff will do, so those keep to the narrowest beam. */
enum { WIDEST_BEAM = 512, NARROWEST_BEAM = 24, WINDOWS_A_FACE = 11 };
static const double SETTLED_SPACING_M = 20;

typedef struct candidate {
    es_vec3 place, uphill;
    double score;
} candidate;

/* The best first. */
typedef struct beam {
    bool exhaustive;
    int level, width, count;
    candidate kept[WIDEST_BEAM];
} beam;

static void begin(beam *best, int level, int width) {
    best->level = level;
    best->width = !best->exhaustive || width < NARROWEST_BEAM ? NARROWEST_BEAM : width;
    best->count = 0;
}

/* The next level's window round a place covers its neighbours too, so only the best of them is kept. */
static void offer(beam *best, candidate one) {
    if (best->count == best->width && one.score <= best->kept[best->count - 1].score) return;
    const double near_squared = best->exhaustive ? es_square(1.05 * es_grid_spacing(best->level)) : 0;
    int slot = 0;
    for (; slot < best->count; slot++) {
        const es_vec3 apart = es_sub(best->kept[slot].place, one.place);
        if (es_dot(apart, apart) <= near_squared) break;
    }
    if (slot < best->count && one.score <= best->kept[slot].score) return;
    if (slot == best->count) slot = best->count < best->width ? best->count++ : slot - 1;
    for (; slot > 0 && best->kept[slot - 1].score < one.score; slot--)
        best->kept[slot] = best->kept[slot - 1];
    best->kept[slot] = one;
}

static void search_window(const es_terrain *terrain, es_site_kind kind, es_vec3 place, beam *best) {
    const int level = best->level;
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
            const bool at_sea =
                window.samples[index].shore < 0 && window.samples[index].water == ES_WATER_SEA;
            const double height_m = window.grid.base_m + window.samples[index].height_m,
                         above_m = window.grid.base_m + window.samples[highest].height_m;
            const bool wet = height_m < terrain->sea_level_m;
            candidate one = {window.places[index], window.places[highest], height_m};
            if (kind == ES_SITE_BASIN) one.score = wet ? -INFINITY : -height_m;
            if (kind == ES_SITE_STEEPEST) one.score = above_m - fmax(height_m, terrain->sea_level_m);
            /* A gentle coast in rugged country, away from the poles. */
            const double slope = (above_m - height_m) / (es_grid_spacing(level) * terrain->radius_m);
            if (kind == ES_SITE_SHORE)
                one.score = (terrain->shores ? at_sea && above_m > 1 : height_m < 0 && above_m > 0)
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

static es_place place_of_texel(const es_heights *map, int texel) {
    const int row = texel / map->width, column = texel % map->width;
    return (es_place){(0.5 - (row + 0.5) / map->height) * ES_PI, ((column + 0.5) / map->width - 0.5) * ES_TAU,
                      map->metres[texel]};
}

/* A coarse level would step over a lone peak or pit, so that search starts from every measured height. */
static void start_from_measured(const es_terrain *terrain, double sign, beam *best) {
    const es_heights *map = &terrain->measured;
    begin(best, terrain->measured_level - 1, WIDEST_BEAM / 4);
    for (int texel = 0; texel < map->width * map->height; texel++) {
        const double score = sign * map->metres[texel];
        if (best->count == best->width && score <= best->kept[best->count - 1].score) continue;
        const es_place at = place_of_texel(map, texel);
        const es_vec3 place = es_place_of_level(&terrain->body, es_direction(at.longitude, at.latitude));
        offer(best, (candidate){place, place, score});
    }
}

static void start_from_faces(const es_terrain *terrain, es_site_kind kind, beam *best) {
    const double stride = (double)ES_FACE_CELLS / WINDOWS_A_FACE;
    begin(best, 0, WIDEST_BEAM);
    for (int face = 0; face < 6; face++)
        for (int row = 0; row < WINDOWS_A_FACE; row++)
            for (int column = 0; column < WINDOWS_A_FACE; column++)
                search_window(terrain, kind,
                              es_grid_place(face, 0, (column + 0.5) * stride, (row + 0.5) * stride), best);
}

static es_vec3 search(const es_terrain *terrain, es_site_kind kind, beam *best, beam *finer) {
    best->exhaustive = finer->exhaustive = kind == ES_SITE_SUMMIT || kind == ES_SITE_BASIN;
    if (terrain->measured.width && best->exhaustive)
        start_from_measured(terrain, kind == ES_SITE_SUMMIT ? 1 : -1, best);
    else
        start_from_faces(terrain, kind, best);
    /* A shore stops at the scale of a cove, so as not to end beside a puddle. */
    const double settled_m = fmin(kind == ES_SITE_SHORE ? 100 : SETTLED_SPACING_M, terrain->radius_m / 500);
    for (int level = best->level + 1; es_grid_spacing(level) * terrain->radius_m > settled_m; level++) {
        begin(finer, level, best->width / 2);
        for (int index = 0; index < best->count; index++)
            search_window(terrain, kind, best->kept[index].place, finer);
        if (finer->count) *best = *finer;
    }
    if (!best->count) return (es_vec3){1, 0, 0};
    return kind == ES_SITE_SHORE ? waterline(terrain, best->kept[0].place, best->kept[0].uphill)
                                 : best->kept[0].place;
}

/* The Earth's lowest measured ground that is dry. */
static es_status find_depression(const es_terrain *terrain, es_place *site, es_error *error) {
    const es_heights *map = &terrain->measured;
    *site = (es_place){0, 0, 0};
    for (int texel = 0; texel < map->width * map->height; texel++) {
        if (map->metres[texel] >= site->height_m) continue;
        const es_place at = place_of_texel(map, texel);
        es_water water = 0;
        ES_TRY(es_shores_water_at(terrain->shores, ES_SHORES_FINE, at.latitude, at.longitude, &water, error));
        if (!water) *site = at;
    }
    return ES_OK;
}

es_status es_terrain_site(const es_terrain *terrain, es_site_kind kind, es_place *site, es_error *error) {
    struct {
        beam best, finer;
    } *work = malloc(sizeof *work);
    if (!work) return es_out_of_memory(error);
    es_status status = ES_OK;
    if (kind == ES_SITE_BASIN && terrain->shores) {
        status = find_depression(terrain, site, error);
    } else {
        const es_vec3 place = kind == ES_SITE_POLE          ? (es_vec3){0, 0, 1}
                              : kind == ES_SITE_CUBE_CORNER ? (es_vec3){1, 1, 1}
                              : terrain->smooth             ? (es_vec3){1, 0, 0}
                                                : search(terrain, kind, &work->best, &work->finer);
        const es_vec3 level = es_level_of_place(&terrain->body, place);
        *site = (es_place){es_latitude(level), es_longitude(level), NAN};
    }
    free(work);
    return status;
}
