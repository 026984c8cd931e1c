#include "terrain/earth/skyline.h"

#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/random.h"
#include "terrain/earth/ground.h"
#include "terrain/foreground/marker.h"

static const double highest_ground_m = 9000;

static double built_in_m(const es_heights *map, double latitude, double longitude) {
    if (!map->width) return 0;
    const double x = (longitude / ES_TAU + 1.5) * map->width - 0.5;
    const double y = es_clamp((0.5 - latitude / ES_PI) * map->height - 0.5, 0, map->height - 1.001);
    const int16_t *row = map->metres + (size_t)y * map->width, *next = row + map->width;
    const int west = (int)x % map->width, east = ((int)x + 1) % map->width;
    return es_mix(es_mix(row[west], row[east], x - floor(x)), es_mix(next[west], next[east], x - floor(x)),
                  y - floor(y));
}

double es_real_ground_m(const es_terrain *earth, double latitude, double longitude, double footprint_m) {
    const es_dem_sample real = es_dem_at(earth->settings.dem, latitude, longitude, footprint_m / 2);
    if (real.weight > 0) return real.height_m;
    return built_in_m(&earth->measured, latitude, longitude);
}

es_status es_real_water_at(const es_system *sol, const es_terrain *earth, es_place place, bool *wet,
                           es_error *error) {
    es_ground ground;
    ES_TRY(es_ground_at(sol, &earth->settings, place.latitude, place.longitude, &ground, error));
    *wet = ground.cover == ES_COVER_WATER;
    return ES_OK;
}

/* Of the ellipsoid's section toward an azimuth, by Euler's theorem. */
static double curvature_radius_m(const es_body *body, double latitude, double azimuth) {
    const double eccentricity2 = 1 - es_square(body->radii_m.z / body->radii_m.x);
    const double w2 = 1 - eccentricity2 * es_square(sin(latitude));
    const double across_m = body->radii_m.x / sqrt(w2), along_m = across_m * (1 - eccentricity2) / w2;
    return 1 / (es_square(cos(azimuth)) / along_m + es_square(sin(azimuth)) / across_m);
}

static double sample_spacing_m(const es_terrain *earth) {
    const int level = earth->dem_level >= 0 ? earth->dem_level : 6;
    return ldexp(ES_PI / 128, -level) * earth->radius_m;
}

es_crest es_crest_toward(const es_terrain *earth, es_place eye, double azimuth, double farthest_m) {
    const double radius_m = curvature_radius_m(&earth->body, eye.latitude, azimuth);
    const double cell_m = sample_spacing_m(earth), eye_m = radius_m + eye.height_m;
    const es_vec3 up = es_direction(eye.longitude, eye.latitude),
                  east = es_direction(eye.longitude + ES_PI / 2, 0);
    const es_vec3 toward = es_add_scaled(es_scale(es_cross(up, east), cos(azimuth)), east, sin(azimuth));
    double steepest = -INFINITY, steepest_seen = -INFINITY, crest_m = NAN;
    for (double distance_m = cell_m; distance_m < farthest_m;) {
        const double arc = distance_m / radius_m, sine = sin(arc), cosine = cos(arc);
        const double step_m = fmax(cell_m / 2, distance_m / 300), lift = ES_GROUND_REFRACTION * arc / 2;
        if (arc > 0.01 && (cosine - eye_m / (radius_m + highest_ground_m)) / sine + lift < steepest &&
            eye.height_m < highest_ground_m)
            break;
        const es_vec3 there = es_add_scaled(es_scale(up, cosine), toward, sine);
        const double ground_m = es_real_ground_m(earth, es_latitude(there), es_longitude(there), step_m);
        const double slope = (cosine - eye_m / (radius_m + ground_m)) / sine;
        if (slope > steepest) steepest = slope, crest_m = distance_m;
        steepest_seen = fmax(steepest_seen, slope + lift);
        distance_m += step_m;
    }
    return (es_crest){(float)atan(steepest), (float)atan(steepest_seen), (float)crest_m};
}

typedef struct survey {
    const es_terrain *earth;
    es_place eye;
    es_crest *crests;
} survey;

static void survey_azimuth(void *user, int step) {
    const survey *s = user;
    const double horizon_m = sqrt(2 * s->earth->radius_m * fmax(s->eye.height_m, 0));
    s->crests[step] = es_crest_toward(s->earth, s->eye, ES_TAU * step / ES_SKYLINE_STEPS,
                                      fmax(ES_SKYLINE_REACH_M, 1.2 * horizon_m));
}

struct es_kept_skyline {
    uint64_t key;
    es_crest crests[ES_SKYLINE_STEPS];
};

/* A survey takes most of a second on one core, and a site is asked many questions. */
es_status es_skyline_survey(const es_terrain *earth, es_place eye, es_crest crests[ES_SKYLINE_STEPS],
                            es_error *error) {
    es_dem *dem = earth->settings.dem;
    const double place[] = {eye.latitude, eye.longitude, eye.height_m, earth->measured.width};
    const uint64_t key = es_hash_bytes(es_dem_key(dem), place, sizeof place);
    if (dem && dem->skyline && dem->skyline->key == key) {
        memcpy(crests, dem->skyline->crests, sizeof dem->skyline->crests);
        return ES_OK;
    }
    const unsigned waits = es_dem_waits(dem);
    if (es_dem_ready_round(dem, eye.latitude, eye.longitude, 1.0 / 600))
        es_parallel_for(ES_SKYLINE_STEPS, survey_azimuth, &(survey){earth, eye, crests});
    if (es_dem_waits(dem) != waits)
        return es_fail(error, ES_PENDING, "the ground's heights are on their way");
    if (!dem) return ES_OK;
    if (!dem->skyline) dem->skyline = malloc(sizeof *dem->skyline);
    if (!dem->skyline) return es_out_of_memory(error);
    dem->skyline->key = key;
    memcpy(dem->skyline->crests, crests, sizeof dem->skyline->crests);
    return ES_OK;
}
