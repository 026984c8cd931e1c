/* Landforms that measured heights already show, but blurred, are given the height that those imply. */
#include "model.h"
#include "terrain/landforms/carve.h"

enum { RINGS = 12, SPOKES = 16 };

/* Of the Moon's heights round a small crater, which they do not explain. By eye, from the residuals. */
static const double NOISE_M = 120;

static double measured_at(const es_heights *map, site at) {
    const double x = (at.longitude_deg / 360 + 1.5) * map->width - 0.5,
                 y = es_clamp((0.5 - at.latitude_deg / 180) * map->height - 0.5, 0, map->height - 1.001);
    const int16_t *above = map->metres + (size_t)y * map->width, *below = above + map->width;
    const int west = (int)x % map->width, east = (west + 1) % map->width;
    return es_mix(es_mix(above[west], above[east], x - floor(x)),
                  es_mix(below[west], below[east], x - floor(x)), y - floor(y));
}

/* Least squares on rings. Opposite spokes are averaged, which takes out the slope of the ground. */
fit fit_to_measured(const model *world, const shape *form, site at) {
    const es_landform_profile profile = profile_of(form);
    const double blur =
        ES_MEASURED_BLUR_TEXELS * ES_TAU * world->radius_m / world->measured.width / at.radius_m;
    double weights = 0, models = 0, heights = 0, model_squares = 0, height_squares = 0, products = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        const double out = (ring + 0.5) / RINGS * (1.2 + 0.6 * blur), weight = out;
        const double rise = es_landform_rise(&profile, out, blur, true).rise;
        for (int spoke = 0; spoke < SPOKES / 2; spoke++) {
            const double azimuth = (spoke + 0.5 * ring) * ES_TAU / SPOKES;
            const double height_m =
                (measured_at(&world->measured, site_beyond(world, at, azimuth, out * at.radius_m)) +
                 measured_at(&world->measured, site_beyond(world, at, azimuth, -out * at.radius_m))) /
                2;
            weights += weight, models += weight * rise, heights += weight * height_m;
            model_squares += weight * rise * rise, height_squares += weight * height_m * height_m;
            products += weight * rise * height_m;
        }
    }
    const double spread = model_squares - models * models / weights,
                 shared = products - models * heights / weights,
                 relief = height_squares - heights * heights / weights;
    if (spread < 1e-9) return (fit){0, INFINITY, 0};
    return (fit){shared / spread, NOISE_M / sqrt(spread / weights) / fmax(1, 2 / blur),
                 shared * shared / (spread * relief + 1e-9)};
}
