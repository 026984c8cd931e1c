#include "terrain/earth/carving.h"

#include "terrain/detail.h"
#include "terrain/earth/pin.h"
#include "terrain/earth/survey.h"
#include "terrain/gullies.h"

enum { MOST_SAMPLES = ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE };

/* A valley keeps this share of its ground's height over the water. Chosen by eye, as is the rounding below.
 */
static const double LEAST_SHARE = 0.25;

/* From a summit whose elevation was given, all that lies under the line to the sea's horizon hides no sky. */
static double ceiling_m(const es_terrain *earth, es_vec3 place, double measured_m) {
    if (earth->site.lift_m <= 0) return ES_HIGHEST_INVENTED_M;
    const double away_m = es_length(es_sub(place, earth->pin)) * earth->radius_m;
    const double short_m =
        fmax(0, sqrt(2 * earth->radius_m * fmax(earth->settings.pin_height_m, 0)) - away_m);
    return fmax(ES_HIGHEST_INVENTED_M, es_square(short_m) / (2 * earth->radius_m) - measured_m);
}

/* The value, bent within `rounding` of 0 so as never to reach it. */
static double under_zero(double value, double rounding) {
    return value < -rounding ? value : -rounding * rounding / (2 * rounding + value);
}

/* The samples' heights are the measured ones plus all that is invented, this level's octave included. */
static void limit_invention(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places,
                            const float *measured_m, const float *freedom) {
    const double spacing = es_grid_spacing(grid->level), cell_m = spacing * earth->radius_m;
    const double octave_m = fmin(0.6 * es_clamp(pow(cell_m / 625, 0.62), 0.075, 1.25) * cell_m, 1500);
    for (int at = 0; at < grid->side * grid->side; at++) {
        es_terrain_sample *sample = &grid->samples[at];
        const double octave = sample->height_m - measured_m[at] - sample->invented_m;
        sample->height_m = measured_m[at];
        const double calm = es_site_calm(earth, places[at], spacing), share = calm * freedom[at];
        const double height_m = grid->base_m + measured_m[at],
                     most_m = ceiling_m(earth, places[at], height_m);
        const double water_m =
            sample->water && !(sample->water & ES_WATER_RIVER) ? es_water_surface_m(earth, sample->water) : 0;
        const double deepest_m =
            (1 - LEAST_SHARE) * (height_m >= water_m ? height_m - water_m : 0.1 * (water_m - height_m));
        /* Rounding leaves room under the limit for the next octave's crests, so that summits are not sliced
         * off. */
        const double rounding_m = share * octave_m * sample->rugged + 1e-6;
        double invented_m = sample->invented_m + share * octave;
        invented_m =
            -deepest_m - under_zero(-deepest_m - invented_m, fmin(rounding_m, 0.3 * deepest_m + 1e-6));
        invented_m = most_m + under_zero(invented_m - most_m, fmin(rounding_m, 0.5 * deepest_m + 1e-6));
        if (sample->water && !(sample->water & ES_WATER_RIVER)) invented_m = fmin(invented_m, deepest_m);
        sample->invented_m = (float)(calm < 0.05 ? 20 * calm * invented_m : invented_m);
        sample->height_m += sample->invented_m;
    }
}

void es_earth_fill(const es_terrain *earth, const es_terrain_grid *parent, es_terrain_grid *grid,
                   const es_vec3 *places) {
    const int count = grid->side * grid->side;
    float freedom[MOST_SAMPLES], measured_m[MOST_SAMPLES];
    for (int at = 0; at < count; at++) grid->samples[at].height_m -= grid->samples[at].invented_m;
    es_earth_survey(earth, grid, places, freedom);
    if (earth->settings.kind != ES_TERRAIN_DETAILED) return;
    for (int at = 0; at < count; at++) {
        measured_m[at] = grid->samples[at].height_m;
        grid->samples[at].height_m += grid->samples[at].invented_m;
    }
    if (parent) es_terrain_add_gullies(earth, parent, grid, places);
    es_terrain_add_detail(earth, grid, places);
    limit_invention(earth, grid, places, measured_m, freedom);
}
