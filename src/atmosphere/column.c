#include "atmosphere/column.h"

#include "base/units.h"

static double layer_density(const es_medium *medium, double height_m) {
    const double width_m = medium->scale_m[ES_LAYER], apart = (height_m - medium->layer_height_m) / width_m;
    return fabs(apart) < 9 ? exp(-apart * apart / 2) / (sqrt(ES_TAU) * width_m) : 0;
}

static double thinning_density(const es_medium *medium, int kind, double height_m) {
    const double scale_m = medium->scale_m[kind];
    if (kind != ES_FOG) return exp(-height_m / scale_m) / scale_m;
    const double scales = fmax(0, height_m - medium->floor_m) / scale_m;
    return medium->fog_depth > 0 && scales < 40 ? medium->fog_depth * exp(-scales) / scale_m : 0;
}

es_columns es_density(const es_medium *medium, double height_m) {
    return (es_columns){{thinning_density(medium, ES_GAS, height_m),
                         thinning_density(medium, ES_AEROSOL, height_m),
                         thinning_density(medium, ES_FOG, height_m), layer_density(medium, height_m)}};
}

double es_half_chord(const es_medium *medium, double tangent_m, double height_m) {
    return sqrt(fmax(0, (height_m - tangent_m) * (2 * medium->radius_m + height_m + tangent_m)));
}

double es_tangent_height(const es_medium *medium, double height_m, double zenith_cos) {
    const double squared = fmin(1, zenith_cos * zenith_cos);
    return height_m - (medium->radius_m + height_m) * squared / (1 + sqrt(1 - squared));
}

double es_height_along(const es_medium *medium, double height_m, double zenith_cos, double distance_m) {
    const double radius_m = medium->radius_m + height_m;
    const double gain = distance_m * (distance_m + 2 * radius_m * zenith_cos);
    return height_m + gain / (radius_m + sqrt(fmax(0, radius_m * radius_m + gain)));
}

double es_horizon_cos(const es_medium *medium, double height_m) {
    return -es_half_chord(medium, medium->floor_m, height_m) / (medium->radius_m + height_m);
}

/* Chapman's function: a climbing ray's column over the vertical one, `scales` scale heights from the centre.
 * It has its first correction for a shell that is not thin. */
static double chapman(double scales, double zenith_cos) {
    const double q = sqrt(scales / 2) * zenith_cos;
    const double scaled_erfc = q < 20 ? exp(q * q) * erfc(q) : 1 / sqrt(ES_PI * (q * q + 1));
    return sqrt(ES_PI * scales / 2) * scaled_erfc * (1 + es_mix(0.375, 1, zenith_cos) / scales);
}

static double climbing_column(const es_medium *medium, int kind, double height_m, double zenith_cos) {
    const double scale_m = medium->scale_m[kind],
                 vertical = thinning_density(medium, kind, height_m) * scale_m;
    return vertical > 0 ? vertical * chapman((medium->radius_m + height_m) / scale_m, zenith_cos) : 0;
}

static es_columns climbing_columns(const es_medium *medium, double height_m, double zenith_cos) {
    enum { STEPS = 24 };
    es_columns columns = {0};
    if (height_m >= medium->top_m) return columns;
    const double to_top =
        es_half_chord(medium, es_tangent_height(medium, height_m, zenith_cos), medium->top_m);
    const double top_cos = fmin(1, to_top / (medium->radius_m + medium->top_m));
    for (int kind = 0; kind < ES_LAYER; kind++)
        columns.of[kind] = fmax(0, climbing_column(medium, kind, height_m, zenith_cos) -
                                       climbing_column(medium, kind, medium->top_m, top_cos));
    const double length_m = to_top - (medium->radius_m + height_m) * zenith_cos;
    for (int step = 0; step < STEPS; step++) {
        const double u = (step + 0.5) / STEPS;
        const double there_m = es_height_along(medium, height_m, zenith_cos, length_m * u * u);
        columns.of[ES_LAYER] += layer_density(medium, there_m) * length_m * 2 * u / STEPS;
    }
    return columns;
}

es_columns es_columns_along(const es_medium *medium, double height_m, double zenith_cos) {
    zenith_cos = es_clamp(zenith_cos, es_horizon_cos(medium, height_m), 1);
    const es_columns away = climbing_columns(medium, height_m, fabs(zenith_cos));
    if (zenith_cos >= 0) return away;
    es_columns columns = climbing_columns(medium, es_tangent_height(medium, height_m, zenith_cos), 0);
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
        columns.of[kind] = fmax(0, 2 * columns.of[kind] - away.of[kind]);
    return columns;
}

es_spectrum es_optical_depth(const es_medium *medium, es_columns columns) {
    es_spectrum depth = {0};
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
        es_spectrum_gain(&depth, medium->extinction[kind], columns.of[kind]);
    return depth;
}

es_spectrum es_through(const es_medium *medium, es_columns columns) {
    return es_spectrum_through(es_optical_depth(medium, columns));
}

/* To first order a ray turns by the refractivity times its air mass times the sine of its zenith angle. Most
 * of that happens in the warm lower air, which thins more slowly than the whole column does. */
static double climbing_bend(const es_medium *medium, double height_m, double zenith_cos) {
    const double scale_m = 1.09 * medium->scale_m[ES_GAS];
    return medium->refractivity * exp(-height_m / scale_m) *
           chapman((medium->radius_m + height_m) / scale_m, zenith_cos);
}

double es_grazing_bend(const es_medium *medium) {
    return climbing_bend(medium, medium->floor_m, 0);
}

/* A descending ray is level where it turns most, whatever its slope at the eye. Below the horizon the
 * grazing ray's drop fades out toward the nadir. */
static double drop_of(const es_medium *medium, double height_m, double altitude) {
    if (altitude >= 0) return climbing_bend(medium, height_m, sin(altitude)) * cos(altitude);
    const double zenith_cos = fmax(sin(altitude), es_horizon_cos(medium, height_m));
    const double level = sqrt(1 - zenith_cos * zenith_cos);
    const double whole = 2 * climbing_bend(medium, es_tangent_height(medium, height_m, zenith_cos), 0);
    return (whole - climbing_bend(medium, height_m, -zenith_cos) * level) * cos(altitude) /
           fmax(level, 1e-12);
}

/* The drop only falls as a ray is raised, so the root is bracketed: regula falsi with the Illinois rule. */
static double lift_of(const es_medium *medium, double height_m, double altitude) {
    double low = 0, low_gap = drop_of(medium, height_m, altitude);
    if (!(low_gap > 1e-12)) return fmax(0, low_gap);
    double high = low_gap, high_gap = drop_of(medium, height_m, altitude + high) - high;
    for (int round = 0; round < 40 && fabs(high_gap) > 1e-10; round++) {
        const double next = high - high_gap * (high - low) / (high_gap - low_gap);
        const double gap = drop_of(medium, height_m, altitude + next) - next;
        if (gap * high_gap < 0) {
            low = high;
            low_gap = high_gap;
        } else {
            low_gap *= gap / high_gap < 1 ? 1 - gap / high_gap : 0.5;
        }
        high = next;
        high_gap = gap;
    }
    return high;
}

double es_air_drop(const es_air *air, double height_m, double apparent_altitude) {
    return drop_of(&air->medium, height_m, apparent_altitude);
}

double es_air_lift(const es_air *air, double height_m, double true_altitude) {
    return lift_of(&air->medium, height_m, true_altitude);
}

es_columns es_columns_to_light(const es_medium *medium, double height_m, double true_cos) {
    const double step = 1e-5, true_altitude = asin(es_clamp(true_cos, -1, 1));
    const double altitude = fmax(true_altitude + lift_of(medium, height_m, true_altitude),
                                 asin(es_horizon_cos(medium, height_m)));
    const double spread = (drop_of(medium, height_m, altitude) - drop_of(medium, height_m, altitude + step));
    es_columns columns = es_columns_along(medium, height_m, sin(altitude));
    columns.of[ES_FOG] += log1p(fmax(0, spread / step));
    return columns;
}

/* The fraction stands for erfc: the share of the bend on the way in that happens above `height_m`. */
double es_setting_cos(const es_medium *medium, double height_m) {
    const double dip = -es_horizon_cos(medium, height_m);
    const double s = dip * sqrt(medium->radius_m / (2 * medium->scale_m[ES_GAS]));
    return -dip - es_grazing_bend(medium) * (2 - 1 / (1 + s * (1.13 + 2.5 * s)));
}

double es_risen_share(const es_medium *medium, double height_m, double true_cos, double angular_radius) {
    const double reach = fmax(angular_radius, 1e-4);
    return es_smoothstep(-reach, reach, true_cos - es_setting_cos(medium, height_m));
}

es_spectrum es_phase(es_spectrum anisotropy, double scattering_cos) {
    const float c = (float)scattering_cos, rayleigh = 3 * (1 + c * c) / (8 * (float)ES_PI);
    es_spectrum phase;
    ES_EACH_BAND(i) {
        const float g = anisotropy.band[i], base = 1 + g * g - 2 * g * c;
        phase.band[i] = rayleigh * (1 - g * g) / ((2 + g * g) * base * sqrtf(base));
    }
    return phase;
}

es_spectrum es_phase_moment(es_spectrum anisotropy, int order) {
    es_spectrum moment = es_flat(1);
    if (order == 0) return moment;
    ES_EACH_BAND(i) {
        const float g = anisotropy.band[i], g2 = g * g;
        moment.band[i] = (order == 1 ? 0.6F * g * (4 + g2) : 0.2F + g2 * (80 + 18 * g2) / 35) / (2 + g2);
    }
    return moment;
}
