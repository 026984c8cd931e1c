#include "query/almanac/skyline.h"

#include "base/parallel.h"

static const double earth_m = 6371e3, farthest_m = 400e3, highest_ground_m = 9000;
/* Air bends a level ray by this share of the Earth's curve: the surveyor's usual coefficient. */
static const double bending = 0.13;

typedef struct survey {
    const es_dem *dem;
    es_place eye;
    float *altitudes;
    int count;
} survey;

static double slope_to(const survey *s, double ground_m, double distance_m) {
    return (ground_m - s->eye.height_m) / distance_m - (1 - bending) * distance_m / (2 * earth_m);
}

static void survey_azimuth(void *user, int step) {
    const survey *s = user;
    const double azimuth = ES_TAU * step / s->count, cell_m = es_dem_spacing(s->dem) * earth_m;
    const es_vec3 up = es_direction(s->eye.longitude, s->eye.latitude),
                  east = es_direction(s->eye.longitude + ES_PI / 2, 0);
    const es_vec3 toward = es_add_scaled(es_scale(es_cross(up, east), cos(azimuth)), east, sin(azimuth));
    double steepest = -INFINITY, ground_m = 0, distance_m = cell_m;
    while (distance_m < farthest_m && slope_to(s, highest_ground_m, distance_m) > steepest) {
        const es_vec3 there = es_add_scaled(up, toward, tan(distance_m / earth_m));
        double sample_m = 0;
        if (es_dem_height(s->dem, es_latitude(there), es_longitude(there), &sample_m) > 0)
            ground_m = sample_m;
        steepest = fmax(steepest, slope_to(s, ground_m, distance_m));
        distance_m += fmax(cell_m / 2, distance_m / 300);
    }
    s->altitudes[step] = (float)atan(steepest);
}

void es_skyline_survey(const es_dem *dem, es_place eye, float *altitudes, int count) {
    es_parallel_for(count, survey_azimuth, &(survey){dem, eye, altitudes, count});
}
