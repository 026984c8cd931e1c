#include "atmosphere/radiance.h"

enum { STEPS = 48 };

/* A ray's part in the air, measured from its lowest point, where the steps are shortest. */
typedef struct path {
    double low_m, low_cos, to_low_m; /* that point's height, the ray's cosine there, and how far it is */
    double power, from, to;          /* the distance from it is s to the `power`, for s in this range */
} path;

static path path_of(const es_medium *medium, double height_m, double zenith_cos) {
    const double radius_m = medium->radius_m + height_m;
    const double tangent_m = es_tangent_height(medium, height_m, zenith_cos);
    const double to_top = es_half_chord(medium, tangent_m, medium->top_m);
    const double start = radius_m * zenith_cos; /* like the next three, from the tangent point */
    const double entry = es_clamp(start, -to_top, to_top);
    const bool grounded = zenith_cos < 0 && tangent_m < medium->floor_m;
    const double exit = grounded ? fmax(entry, -es_half_chord(medium, tangent_m, medium->floor_m)) : to_top;
    const double low = es_clamp(0, entry, exit);
    path p = {.low_m = grounded         ? medium->floor_m
                       : zenith_cos < 0 ? tangent_m
                                        : height_m,
              .to_low_m = low - start};
    p.low_cos = low / (medium->radius_m + p.low_m);
    p.power = 2 + fmin(1, 4 * fabs(p.low_cos));
    p.from = -pow(low - entry, 1 / p.power);
    p.to = pow(exit - low, 1 / p.power);
    return p;
}

typedef struct light {
    bool is_night;
    double cos, between_cos, radius;
} light;

/* What one column of each constituent sends along the ray: for each lux of beam, and for each moment. */
typedef struct responses {
    es_spectrum beam[ES_CONSTITUENTS], diffuse[ES_CONSTITUENTS][3];
} responses;

/* A narrow lobe and a broad one, with about the mean cosine that the one lobe of `g` has. */
static es_spectrum peaked_phase(es_spectrum g, double aureole, double between_cos) {
    const double narrow_g = 0.9;
    ES_EACH_BAND(i) g.band[i] = (float)((g.band[i] - aureole * narrow_g) / (1 - aureole));
    es_spectrum phase = es_spectrum_scale(es_phase(g, between_cos), 1 - aureole);
    es_spectrum_gain(&phase, es_phase(es_flat(narrow_g), between_cos), aureole);
    return phase;
}

static responses responses_of(const es_medium *medium, double between_cos) {
    responses r;
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
        const es_spectrum scattering = medium->scattering[kind], g = medium->anisotropy[kind];
        r.beam[kind] = es_spectrum_mul(
            scattering, peaked_phase(g, kind == ES_AEROSOL ? medium->aureole : 0, between_cos));
        for (int order = 0; order < 3; order++)
            r.diffuse[kind][order] = es_spectrum_mul(scattering, es_phase_moment(g, order));
    }
    return r;
}

/* Three moments can ring below zero where the light comes from one side. */
static es_spectrum diffuse_source(const responses *r, es_columns columns, const es_spectrum terms[3]) {
    es_spectrum sum = {0}, even = {0};
    for (int order = 0; order < 3; order++) {
        for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
            es_spectrum_gain(&sum, es_spectrum_mul(r->diffuse[kind][order], terms[order]), columns.of[kind]);
        if (order == 0) even = sum;
    }
    ES_EACH_BAND(i) sum.band[i] = fmaxf(sum.band[i], 0.1F * even.band[i]);
    return sum;
}

/* With z up and x level toward the light. */
static es_vec3 ray_about_light(double zenith_cos, double light_cos, double between_cos) {
    const double x = (between_cos - zenith_cos * light_cos) / sqrt(fmax(1 - light_cos * light_cos, 1e-4));
    return (es_vec3){x, sqrt(fmax(0, 1 - x * x - zenith_cos * zenith_cos)), zenith_cos};
}

static es_spectrum march(const es_air_tables *tables, double height_m, double zenith_cos, light lit) {
    const es_medium *medium = &tables->air.medium;
    const es_sun_scale scale = es_sun_scale_of(medium);
    const responses r = responses_of(medium, lit.between_cos);
    const path p = path_of(medium, height_m, zenith_cos);
    const double start_radius = medium->radius_m + height_m, stride = (p.to - p.from) / STEPS;
    es_spectrum sum = {0}, through = es_flat(1), terms[3];
    for (int step = 0; stride > 0 && step < STEPS; step++) {
        const double s = p.from + (step + 0.5) * stride, slope = pow(fabs(s), p.power - 1);
        const double there_m = es_height_along(medium, p.low_m, p.low_cos, s * slope);
        const double distance_m = p.to_low_m + s * slope, radius_m = medium->radius_m + there_m;
        const double light_cos = (start_radius * lit.cos + distance_m * lit.between_cos) / radius_m;
        es_columns columns = es_density(medium, there_m);
        for (int kind = 0; kind < ES_CONSTITUENTS; kind++) columns.of[kind] *= p.power * slope * stride;

        const double column =
            lit.is_night ? ES_NIGHT_COLUMN : es_sun_place(&scale, light_cos) * (ES_SUN_ANGLES - 1);
        const double ray_cos = (start_radius * zenith_cos + distance_m) / radius_m;
        es_tabled_terms(tables, there_m, column, ray_about_light(ray_cos, light_cos, lit.between_cos), terms);
        es_spectrum source = diffuse_source(&r, columns, terms);
        const double risen = lit.is_night ? 0 : es_risen_share(medium, there_m, light_cos, lit.radius);
        if (risen > 0) {
            const es_spectrum beam = es_tabled_beam(tables, there_m, light_cos);
            for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
                es_spectrum_gain(&source, es_spectrum_mul(r.beam[kind], beam), columns.of[kind] * risen);
        }
        const es_spectrum depth = es_optical_depth(medium, columns), kept = es_spectrum_through(depth);
        ES_EACH_BAND(i) {
            const float d = depth.band[i];
            sum.band[i] +=
                through.band[i] * source.band[i] * (d < 0.01F ? 1 - d / 2 : (1 - kept.band[i]) / d);
            through.band[i] *= kept.band[i];
        }
    }
    return sum;
}

es_spectrum es_light_scattered(const es_air_tables *tables, double height_m, double zenith_cos,
                               double light_cos, double between_cos, double light_radius) {
    return march(tables, height_m, zenith_cos, (light){false, light_cos, between_cos, light_radius});
}

es_spectrum es_night_scattered(const es_air_tables *tables, double height_m, double zenith_cos) {
    return march(tables, height_m, zenith_cos, (light){.is_night = true});
}

/* The layer lies above nearly all the air: its near side is undimmed, and its far side is behind it all. */
es_spectrum es_airglow_along(const es_air *air, double height_m, double zenith_cos, es_spectrum through) {
    const es_medium *medium = &air->medium;
    const double tangent_m = es_tangent_height(medium, height_m, zenith_cos);
    const double start = (medium->radius_m + height_m) * zenith_cos;
    double near = 0, far = 0, vertical = 0;
    for (int shell = 1; shell <= ES_AIRGLOW_SHELLS; shell++) {
        const double half_m = shell * ES_AIRGLOW_STEP * air->airglow_m;
        const double inner = es_half_chord(medium, tangent_m, air->airglow_m - half_m);
        const double outer = es_half_chord(medium, tangent_m, air->airglow_m + half_m);
        near += es_clamp(-start, inner, outer) - inner;
        far += outer - es_clamp(start, inner, outer);
        vertical += 2 * half_m;
    }
    if (zenith_cos < 0 && tangent_m < medium->floor_m) far = 0;
    es_spectrum sum = es_flat(near / vertical);
    es_spectrum_gain(&sum, through, far / vertical);
    return es_spectrum_mul(sum, es_airglow_spectrum());
}

/* From a spectrum relative to sunlight, which is a little warmer than the white of RGB. */
static es_spectrum of_unit_luminance(es_spectrum spectrum) {
    spectrum = es_spectrum_mul(spectrum, es_spectrum_power_law(1, 0.7));
    return es_spectrum_scale(spectrum, 1 / es_luminance(es_spectrum_rgb(spectrum)));
}

/* A continuum that rises toward the red, with the lines of oxygen and sodium on it. */
es_spectrum es_airglow_spectrum(void) {
    return of_unit_luminance((es_spectrum){{0.85F, 0.85F, 0.92F, 1.5F, 1.05F, 1.02F, 1, 1}});
}

/* Sodium and warm LEDs together, near 3,100 K. */
es_spectrum es_lamp_spectrum(void) {
    return of_unit_luminance((es_spectrum){{0.3F, 0.58F, 0.64F, 0.88F, 1.22F, 1.36F, 1.08F, 0.55F}});
}
