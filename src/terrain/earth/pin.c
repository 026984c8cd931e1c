#include "terrain/earth/pin.h"

/* A summit is a pile of round hills, one of each level, so that it is cut into gullies like any other slope.
 */
static const double HILL_CELLS = 3;
enum { LAKE_LEVEL = 8 }; /* its samples know of water within 1.5 km */

static double hill_radius(int level) {
    return HILL_CELLS * es_grid_spacing(level);
}

static double hill_at(const es_terrain *earth, es_vec3 place, double radius) {
    const es_vec3 apart = es_sub(place, earth->pin);
    const double near = 1 - es_dot(apart, apart) / es_square(radius);
    return near > 0 ? near * near * near : 0;
}

/* Chosen by eye. Ground far over the mean round it is a peak, with sides of some 40 degrees, and ground a
 * little over is a gentle rise. A basin is so wide that its rim hides under a degree of sky. */
static void pile_hills(es_terrain *earth, double lift_m) {
    const double slope = lift_m < 0 ? 0.0025 : es_mix(0.012, 0.24, es_smoothstep(50, 900, lift_m));
    const double most_share = 0.4; /* of what is left, which gives it spreading skirts */
    double left_m = fabs(lift_m);
    for (int level = ES_SITE_LEVELS - 1; level >= 0; level--) {
        const double own_m =
            fmin(slope * hill_radius(level) * earth->radius_m, (left_m < 20 ? 1 : most_share) * left_m);
        earth->site.hills_m[level] = (float)copysign(own_m, lift_m);
        left_m -= own_m;
    }
    earth->site.lift_m = lift_m;
}

void es_site_shape(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places) {
    if (earth->site.lift_m == 0 || grid->level >= ES_SITE_LEVELS) return;
    /* The built-in heights are read afresh at each of their levels. */
    for (int level = grid->level <= earth->measured_level ? 0 : grid->level; level <= grid->level; level++) {
        const double radius = hill_radius(level), height_m = earth->site.hills_m[level];
        const float crags = (float)(1.3 * height_m / (radius * earth->radius_m));
        for (int at = 0; at < grid->side * grid->side && height_m != 0; at++) {
            es_terrain_sample *sample = &grid->samples[at];
            sample->height_m += (float)(height_m * hill_at(earth, places[at], radius));
            sample->rugged = fmaxf(sample->rugged, crags * (float)hill_at(earth, places[at], 2 * radius));
        }
    }
}

double es_site_prominence_m(const es_terrain *earth, es_vec3 place) {
    const double lift_m = earth->site.lift_m;
    return lift_m > 0 ? 4 * lift_m * hill_at(earth, place, 10 * lift_m / earth->radius_m) : 0;
}

/* An estimated lake must not stand over a site on its shore, nor any water over one that is on it. */
static void settle_water(es_terrain *earth, es_terrain_spot here) {
    const double given_m = earth->settings.pin_height_m, afloat_m = 0.5;
    const es_water water = here.wet ? here.water : es_terrain_spot_at(earth, earth->pin, LAKE_LEVEL).water;
    const bool estimated = water & ES_WATER_ESTIMATED, level = water && !(water & ES_WATER_RIVER);
    const double over_m = given_m - es_water_level_m(water);
    if (level && (here.wet ? estimated || over_m < 0 : estimated && over_m < 2)) {
        earth->site.moved_water = water;
        earth->site.moved_to_m = given_m - (here.wet ? 0 : 2);
    } else if (here.wet && (!level || over_m > afloat_m)) {
        earth->site.islet_m = 60 + 3 * fabs(given_m - here.height_m);
    }
}

es_status es_site_settle(es_terrain *earth, es_error *error) {
    const es_terrain_settings *settings = &earth->settings;
    if (!settings->pinned && !settings->sited) return ES_OK;
    earth->pin =
        es_place_of_level(&earth->body, es_direction(settings->pin_longitude, settings->pin_latitude));
    if (!settings->pinned) return ES_OK;
    ES_TRY(es_terrain_await(earth, settings->pin_latitude, settings->pin_longitude, error));

    es_terrain real = *earth;
    real.settings.kind = ES_TERRAIN_MEASURED;
    es_terrain_spot here = es_terrain_spot_at(&real, real.pin, real.finest_level);
    settle_water(&real, here);
    const bool afloat = here.wet && real.site.islet_m == 0;
    if (!afloat && !es_dem_covers(settings->dem, settings->pin_latitude, settings->pin_longitude))
        pile_hills(&real, settings->pin_height_m - here.height_m);
    earth->site = real.site;
    if (afloat) return ES_OK;
    /* Banks and real heights leave a remainder, which is eased in last. */
    here = es_terrain_spot_at(&real, real.pin, real.finest_level);
    earth->pin_lift_m = settings->pin_height_m - here.height_m;
    earth->pin_reach = fmin(0.5, (200 + 14 * fabs(earth->pin_lift_m)) / earth->radius_m);
    return ES_OK;
}
