#include "atmosphere/shell_ray.h"

/* Gauss-Legendre on 0..1. */
static const double nodes[6] = {0.0337652429, 0.1693953068, 0.3806904070,
                                0.6193095930, 0.8306046932, 0.9662347571};
static const double weights[6] = {0.0856622462, 0.1803807865, 0.2339569673,
                                  0.2339569673, 0.1803807865, 0.0856622462};

/* Three panels of six: the ground, the low sky and the rest. */
static void aim(es_shell_ray *ray, double horizon_cos, int index) {
    static const double from[3] = {0, 0, 0.3}, span[3] = {1, 0.3, 0.7}, pole[3] = {-1, 1, 1};
    const int panel = index / 6;
    const double u = from[panel] + span[panel] * nodes[index % 6];
    ray->zenith_cos = es_mix(horizon_cos, pole[panel], u * u);
    ray->weight = fabs(pole[panel] - horizon_cos) * u * span[panel] * weights[index % 6];
    ray->grounded = panel == 0;
}

typedef struct walk {
    es_shell_ray *ray;
    const es_medium *medium;
    double start_m, distance_m;
    es_columns density;
    es_spectrum moments[ES_CONSTITUENTS][3];
    es_spectrum albedo[ES_CONSTITUENTS]; /* each one's share of the extinction at the last cut */
    double zenith_cos;                   /* there */
} walk;

/* Gives the last cut `share` more of the ray's optical weight. */
static void credit(walk *w, es_spectrum share) {
    es_shell_cut *cut = &w->ray->cuts[w->ray->cut_count - 1];
    const double legendre[3] = {1, 3 * w->zenith_cos, 2.5 * (3 * w->zenith_cos * w->zenith_cos - 1)};
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
        const es_spectrum scattered = es_spectrum_mul(share, w->albedo[kind]);
        es_spectrum_gain(&cut->beam[kind], scattered, 1);
        for (int order = 0; order < 3; order++)
            es_spectrum_gain(&cut->diffuse[order], es_spectrum_mul(scattered, w->moments[kind][order]),
                             legendre[order]);
    }
}

static void open_cut(walk *w, int row, double distance_m, double height_m) {
    const es_medium *medium = w->medium;
    const double start_radius = medium->radius_m + w->start_m, radius = medium->radius_m + height_m;
    w->ray->cuts[w->ray->cut_count++] =
        (es_shell_cut){.row = row, .own_share = start_radius / radius, .ray_share = distance_m / radius};
    w->distance_m = distance_m;
    w->zenith_cos = (start_radius * w->ray->zenith_cos + distance_m) / radius;
    const es_spectrum extinction = es_optical_depth(medium, w->density);
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
        ES_EACH_BAND(i) {
            const float scattering = medium->scattering[kind].band[i] * (float)w->density.of[kind];
            w->albedo[kind].band[i] = scattering / (extinction.band[i] + 1e-30F);
        }
    }
}

/* The source is taken as linear in optical depth between two cuts. */
static void advance(walk *w, int row, double distance_m, double height_m) {
    const double length_m = fmax(0, distance_m - w->distance_m);
    const double middle_m =
        es_height_along(w->medium, w->start_m, w->ray->zenith_cos, distance_m - length_m / 2);
    const es_columns middle = es_density(w->medium, middle_m), end = es_density(w->medium, height_m);
    es_columns columns;
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
        columns.of[kind] = (w->density.of[kind] + 4 * middle.of[kind] + end.of[kind]) * length_m / 6;
    const es_spectrum depth = es_optical_depth(w->medium, columns), through = es_spectrum_through(depth);
    es_spectrum near, far;
    ES_EACH_BAND(i) {
        const float d = depth.band[i], t = through.band[i];
        near.band[i] = d < 0.02F ? d * (0.5F - d / 6) : 1 - (1 - t) / d;
        far.band[i] = d < 0.02F ? d * (0.5F - d / 3) : (1 - t) / d - t;
    }
    credit(w, es_spectrum_mul(near, w->ray->through));
    w->density = end;
    open_cut(w, row, distance_m, height_m);
    credit(w, es_spectrum_mul(far, w->ray->through));
    w->ray->through = es_spectrum_mul(w->ray->through, through);
}

static bool spent(const es_shell_ray *ray) {
    bool dark = true;
    ES_EACH_BAND(i) dark &= ray->through.band[i] < 1e-6F;
    return dark;
}

/* In green light, straight down from space. */
static double depth_over(const es_medium *medium, double height_m) {
    return es_optical_depth(medium, es_columns_along(medium, height_m, 1)).band[ES_BANDS / 2 - 1];
}

/* Shells are wanted at equal steps of this, which are finest where the beam is strongest. */
static double fading_at(const es_medium *medium, double height_m) {
    const double knee_depth = 2;
    return 1 - knee_depth / (knee_depth + depth_over(medium, height_m));
}

static double height_of_fading(const es_medium *medium, double fading, double low_m, double high_m) {
    for (int halving = 0; halving < 12; halving++) {
        const double middle_m = (low_m + high_m) / 2;
        *(fading_at(medium, middle_m) > fading ? &low_m : &high_m) = middle_m;
    }
    return (low_m + high_m) / 2;
}

es_shells es_shells_of(const es_medium *medium) {
    es_shells shells = {.count = 1, .height_m = {medium->floor_m}};
    for (int row = 1; row < ES_DIFFUSE_HEIGHTS; row++) {
        const double low_m = shells.height_m[shells.count - 1],
                     high_m = es_height_at(medium, row / (ES_DIFFUSE_HEIGHTS - 1.0));
        const double low = fading_at(medium, low_m), high = fading_at(medium, high_m);
        const int room = ES_MOST_SHELLS - shells.count - (ES_DIFFUSE_HEIGHTS - row);
        const int extra = (int)fmin((low - high) * (ES_MOST_SHELLS - ES_DIFFUSE_HEIGHTS), room);
        for (int part = 1; part <= extra; part++)
            shells.height_m[shells.count++] =
                height_of_fading(medium, es_mix(low, high, part / (extra + 1.0)), low_m, high_m);
        shells.of_table_row[row] = shells.count;
        shells.height_m[shells.count++] = high_m;
    }
    return shells;
}

void es_shell_ray_cast(es_shell_ray *ray, const es_medium *medium, const es_shells *shells, int row,
                       int index) {
    walk w = {.ray = ray, .medium = medium, .start_m = shells->height_m[row]};
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
        for (int order = 0; order < 3; order++)
            w.moments[kind][order] = es_phase_moment(medium->anisotropy[kind], order);
    aim(ray, es_horizon_cos(medium, w.start_m), index);
    ray->through = es_flat(1);
    ray->cut_count = 0;
    w.density = es_density(medium, w.start_m);
    open_cut(&w, row, 0, w.start_m);

    const double tangent_m = es_tangent_height(medium, w.start_m, ray->zenith_cos);
    const double to_tangent_m = -(medium->radius_m + w.start_m) * ray->zenith_cos;
    if (ray->zenith_cos < 0) {
        for (; row > 0 && shells->height_m[row - 1] > tangent_m && !spent(ray); row--) {
            const double height_m = shells->height_m[row - 1];
            advance(&w, row - 1, to_tangent_m - es_half_chord(medium, tangent_m, height_m), height_m);
        }
        if (!ray->grounded && !spent(ray)) advance(&w, row--, to_tangent_m, tangent_m);
    }
    for (; !ray->grounded && row + 1 < shells->count && !spent(ray); row++) {
        const double height_m = shells->height_m[row + 1];
        advance(&w, row + 1, to_tangent_m + es_half_chord(medium, tangent_m, height_m), height_m);
    }
    if (spent(ray)) ray->through = es_flat(0);
}
