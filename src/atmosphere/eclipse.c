#include "atmosphere/eclipse.h"

#include "atmosphere/column.h"
#include "base/disc.h"
#include "earthshine/status.h"

/* Three nested even discs step a linear law of limb darkening with u = 0.6. */
static const struct { double radius, share; } nested[] = {{1, 0.755}, {0.86, 0.181}, {0.6, 0.064}};

double es_star_covered(double star_radius, double front_radius, double apart) {
    double seen = 0;
    for (int disc = 0; disc < ES_COUNT(nested); disc++)
        seen += nested[disc].share *
                (1 - es_disc_overlap(star_radius * nested[disc].radius, front_radius, apart));
    return seen < 1 - 1e-12 ? 1 - seen : 0;
}

/* Diffuse light at a place comes from a distance d with a weight of about a scale height over d squared,
 * until the air hides it. Summed over a penumbra that brightens evenly, that is a quarter of a scale height
 * over the penumbra's width. */
double es_shadow_leak(const es_medium *medium, double distance_m, double star_angular_radius) {
    return fmin(0.1, 0.25 * medium->scale_m[ES_GAS] / (2 * star_angular_radius * distance_m));
}

/* A ray that runs for hundreds of kilometres through the weather mostly meets a cloud. */
static double cloudless_share(const es_air *air, double tangent_m) {
    return air->weather_m > 0 ? 0.1 + 0.9 * es_smoothstep(0, air->weather_m, tangent_m) : 1;
}

es_umbra es_umbra_of(const es_air *air, double radius_m, double distance_m, double star_angular_radius) {
    es_umbra umbra = {.radius_m = radius_m, .star_size_m = distance_m * star_angular_radius};
    if (!air) return umbra;
    const es_medium *medium = &air->medium;
    umbra.radius_m += medium->top_m;
    for (int ring = 0; ring < ES_UMBRA_RINGS; ring++) {
        /* The lowest rings are the thinnest, since the bend changes fastest there. */
        const double u = (ring + 0.5) / ES_UMBRA_RINGS, height_m = medium->top_m * u * (0.15 + 0.85 * u * u);
        const double width_m = medium->top_m * (0.15 + 2.55 * u * u) / ES_UMBRA_RINGS;
        const es_spectrum half = es_through(medium, es_columns_along(medium, height_m, 0));
        umbra.height_m[ring] = height_m;
        umbra.lands_m[ring] = radius_m + height_m - 2 * es_air_drop(air, height_m, 0) * distance_m;
        umbra.area_m2[ring] =
            es_rgb_scale(es_spectrum_rgb(es_spectrum_mul(half, half)),
                         ES_TAU * (radius_m + height_m) * width_m * cloudless_share(air, height_m));
    }
    return umbra;
}

/* The share of a circle that lies within `reach` of a point, `apart` from its centre. */
static double circle_within(double circle, double apart, double reach) {
    const double cosine = (circle * circle + apart * apart - reach * reach) / fmax(2 * circle * apart, 1e-9);
    return cosine >= 1 ? 0 : acos(fmax(cosine, -1)) / ES_PI;
}

es_rgb es_umbra_share(const es_umbra *umbra, double apart_m) {
    es_rgb sum = es_grey(1 - es_star_covered(umbra->star_size_m, umbra->radius_m, apart_m));
    for (int ring = 0; ring < ES_UMBRA_RINGS; ring++) {
        /* Under a small star each ring is spread as far as the next, or they would show. */
        const double gap_m = fabs(umbra->lands_m[ring] - umbra->lands_m[ring ? ring - 1 : 1]);
        double per_m2 = 0;
        for (int disc = 0; disc < ES_COUNT(nested); disc++) {
            const double reach_m = fmax(umbra->star_size_m, gap_m) * nested[disc].radius;
            per_m2 += nested[disc].share * circle_within(fabs(umbra->lands_m[ring]), apart_m, reach_m) /
                      (ES_PI * reach_m * reach_m);
        }
        sum = es_rgb_add(sum, es_rgb_scale(umbra->area_m2[ring], per_m2));
    }
    return (es_rgb){fmin(sum.r, 1), fmin(sum.g, 1), fmin(sum.b, 1)};
}
