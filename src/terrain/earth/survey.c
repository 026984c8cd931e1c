#include "terrain/earth/survey.h"

#include "base/noise.h"
#include "base/random.h"
#include "terrain/earth/pin.h"
#include "terrain/earth/waters.h"

enum { MOST_SAMPLES = ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE };
static const double REACH_CELLS = (double)ES_SHORE_REACH / ES_SHORE_STEPS;

/* Chosen by eye: a beach climbs to a low bank. */
static const double BEACH_SLOPE = 0.03, BANK_M = 1.5;
/* Heights this fine know the shore better than GSHHG, which is some hundreds of metres out in places. */
static const double SHORE_KNOWING_M = 160;
/* What is invented between the samples of real heights is kept this much lower than elsewhere, down to the
 * size of stones. */
static const double FREEDOM_OVER_HEIGHTS = 0.3, STONES_M = 2;

typedef struct survey {
    const es_terrain *earth;
    es_terrain_grid *grid;
    double cell_m;
} survey;

static double built_in_m(const es_heights *map, es_vec3 up) {
    const int x = (int)((es_longitude(up) / ES_TAU + 1.5) * map->width) % map->width,
              y = (int)fmin((0.5 - es_latitude(up) / ES_PI) * map->height, map->height - 1);
    return map->metres[y * map->width + x];
}

/* For the coarsest levels, at which the map of water is drawn instead. */
static void mark_by_heights(const survey *work, const es_vec3 *places) {
    for (int at = 0; at < work->grid->side * work->grid->side; at++) {
        const bool wet =
            built_in_m(&work->earth->measured, es_level_of_place(&work->earth->body, places[at])) == 0;
        work->grid->samples[at].shore = wet ? -ES_SHORE_REACH : ES_SHORE_REACH;
        work->grid->samples[at].water = wet ? ES_WATER_SEA : 0;
    }
}

/* No shore is straight. This moves it by some metres in all, far less than it is known to, and not at the
 * site. */
static void roughen_shore(const survey *work, const es_vec3 *places) {
    const double cells_a_bay = 4, depth_cells = 0.45, spacing = es_grid_spacing(work->grid->level);
    const es_noise noise =
        es_noise_of(es_hash(work->earth->body.seed, 700 + work->grid->level), 1 / (cells_a_bay * spacing));
    for (int at = 0; at < work->grid->side * work->grid->side; at++) {
        es_terrain_sample *sample = &work->grid->samples[at];
        const double cells = (double)sample->shore / ES_SHORE_STEPS;
        if (fabs(cells) >= REACH_CELLS) continue;
        float value = 0;
        es_noise_fill(&noise, &places[at], 1, &value);
        sample->shore = es_shore_of_cells(cells + depth_cells * value * (1 - es_square(cells / REACH_CELLS)) *
                                                      es_site_calm(work->earth, places[at], spacing));
    }
}

/* The change in height over one cell. */
static double rise_of_heights(const survey *work, double latitude, double longitude, double height_m) {
    const double step = work->cell_m / work->earth->radius_m;
    const es_dem *dem = work->earth->settings.dem;
    const es_dem_sample north = es_dem_at(dem, fmin(latitude + step, ES_PI / 2), longitude, work->cell_m),
                        east = es_dem_at(dem, latitude, remainder(longitude + step / cos(latitude), ES_TAU),
                                         work->cell_m);
    return hypot(north.weight > 0 ? north.height_m - height_m : 0,
                 east.weight > 0 ? east.height_m - height_m : 0);
}

/* Fine heights show water as dead flat, or as its bed. Such ground near the mapped shore is water, and mapped
 * water that stands over the sea, or on a hillside, is land. In cells inland. */
static double shore_by_heights(const survey *work, const es_terrain_sample *mapped, int inherited,
                               double height_m, double rise_m) {
    const double flat_m = 0.02, deep_m = 12, swell_m = 1, steepest_lake = 0.015;
    const double cells = (double)mapped->shore / ES_SHORE_STEPS;
    const bool sea = mapped->water == ES_WATER_SEA, known = !(mapped->water & ES_WATER_ESTIMATED);
    const double over_m = height_m - es_water_surface_m(work->earth, mapped->water);
    if ((rise_m < flat_m && (!sea || fabs(over_m) < 5 * flat_m)) || (known && over_m < -deep_m))
        return fmin(cells - REACH_CELLS, (double)inherited / ES_SHORE_STEPS);
    const double by_level = (over_m - swell_m) / (rise_m + swell_m / (2 * REACH_CELLS)),
                 by_slope = REACH_CELLS * (rise_m / work->cell_m / steepest_lake - 1);
    return fmax(cells, sea ? by_level : known ? fmin(by_level, by_slope) : by_slope);
}

/* Takes what the user's heights or the tiles have for one sample. Returns how far they cover it. */
static double read_heights(const survey *work, es_terrain_sample *sample, es_terrain_sample inherited,
                           es_vec3 place, float *freedom) {
    const es_vec3 up = es_level_of_place(&work->earth->body, place);
    const double latitude = es_latitude(up), longitude = es_longitude(up);
    const es_dem_sample real = es_dem_at(work->earth->settings.dem, latitude, longitude, work->cell_m);
    if (real.weight == 0) return 0;
    const bool fresh = real.spacing_m <= 3.3 * work->cell_m; /* or it has nothing to add to the parent */
    const bool decides = real.weight > 0.5 && fmax(real.spacing_m, work->cell_m) < SHORE_KNOWING_M;
    *freedom = (float)es_mix(1, fresh ? 0 : FREEDOM_OVER_HEIGHTS, real.weight);
    if (!fresh && decides) sample->shore = inherited.shore, sample->water = inherited.water;
    if (fresh) {
        sample->height_m = (float)es_mix(sample->height_m, real.height_m - work->grid->base_m, real.weight);
        sample->invented_m *= (float)(1 - real.weight);
        sample->rugged = (float)es_mix(sample->rugged, fmin(sample->rugged, 0.05), real.weight);
    }
    if (fresh && decides && !sample->water) sample->water = inherited.water;
    if (!sample->water) return real.weight;
    if (fresh && decides)
        sample->shore =
            es_shore_of_cells(shore_by_heights(work, sample, inherited.shore, real.height_m,
                                               rise_of_heights(work, latitude, longitude, real.height_m)));
    /* The data knows a lake's level better than an estimate does, and a reservoir's on the day. */
    if (real.weight > 0.5 && sample->water != ES_WATER_SEA &&
        (sample->water & ES_WATER_ESTIMATED || real.height_m > es_water_level_m(sample->water) + 1))
        sample->water |= ES_WATER_RIVER;
    return real.weight;
}

/* High country has steep shores: 2 km of height allows a slope of 1. Below the lines' own detail any will do.
 */
static double steepest_bank(const survey *work, es_vec3 place, double surface_m) {
    const es_terrain *earth = work->earth;
    if (work->grid->level > ES_LAST_SHORE_LEVEL) return 1;
    double slope = 0;
    const double land_m = es_measured_height(earth, es_level_of_place(&earth->body, place), &slope);
    return fmin(1, BEACH_SLOPE + (fabs(land_m - surface_m) + es_site_prominence_m(earth, place)) / 2000);
}

/* Water lies level, and the land comes down, or up, to meet it. Where real heights are `covered` they stay,
 * but for a dyke. */
static void shape_bank(const survey *work, es_terrain_sample *sample, es_vec3 place, double covered) {
    const double surface_m = es_water_surface_m(work->earth, sample->water);
    const double cells = (double)sample->shore / ES_SHORE_STEPS, inland_m = cells * work->cell_m;
    if (sample->shore < 0) {
        sample->height_m = (float)(surface_m - work->grid->base_m);
        sample->invented_m = 0;
        return;
    }
    const double rise_m = work->grid->base_m + sample->height_m - surface_m;
    const double least_m = fmin(BEACH_SLOPE * inland_m, BANK_M) * (1 - 0.9 * covered);
    const double most_m = covered < 1 ? steepest_bank(work, place, surface_m) * inland_m : 0;
    const double shaped_m = fmax(least_m, es_mix(fmin(rise_m, most_m), rise_m, covered));
    sample->height_m += (float)((shaped_m - rise_m) * es_smoothstep(REACH_CELLS, 1, cells));
}

void es_earth_survey(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places, float *freedom) {
    const survey work = {earth, grid, es_grid_spacing(grid->level) * earth->radius_m};
    const int count = grid->side * grid->side, level = grid->level;
    struct {
        int16_t shore;
        es_water water;
    } inherited[MOST_SAMPLES];
    for (int at = 0; at < count; at++) {
        es_terrain_sample *sample = &grid->samples[at];
        inherited[at].shore = sample->shore = es_shore_of_cells(2.0 * sample->shore / ES_SHORE_STEPS);
        inherited[at].water = sample->water;
    }
    const bool marked =
        level >= ES_FIRST_SHORE_LEVEL && level <= ES_LAST_SHORE_LEVEL && es_waters_mark(earth, grid, places);
    if (!marked && level <= earth->measured_level) mark_by_heights(&work, places);
    if (level > ES_LAST_SHORE_LEVEL && earth->settings.kind == ES_TERRAIN_DETAILED)
        roughen_shore(&work, places);
    es_site_shape(earth, grid, places);

    const bool reads = earth->dem_level >= 0 && (level <= earth->dem_level || work.cell_m > STONES_M);
    for (int at = 0; at < count; at++) {
        es_terrain_sample *sample = &grid->samples[at];
        const es_terrain_sample parents = {.shore = inherited[at].shore, .water = inherited[at].water};
        freedom[at] = 1;
        const double covered = reads ? read_heights(&work, sample, parents, places[at], &freedom[at]) : 0;
        es_site_keep_dry(earth, sample, places[at], work.cell_m);
        if (sample->shore == ES_SHORE_REACH || !sample->water)
            sample->water = 0, sample->shore = ES_SHORE_REACH;
        if (sample->water && !(sample->water & ES_WATER_RIVER))
            shape_bank(&work, sample, places[at], covered);
        if (sample->shore < 0) freedom[at] = 0;
    }
}
