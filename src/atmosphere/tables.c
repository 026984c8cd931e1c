#include "atmosphere/tables.h"

#include <stdlib.h>

#include "atmosphere/diffusion.h"
#include "atmosphere/radiance.h"
#include "base/parallel.h"

enum { BLUE_BAND = 1, GREEN_BAND = 3, RED_BAND = 5 };

static const double darkest = 1e-22;

double es_height_place(const es_medium *medium, double height_m) {
    return cbrt(es_clamp((height_m - medium->floor_m) / (medium->top_m - medium->floor_m), 0, 1));
}

double es_height_at(const es_medium *medium, double place) {
    return es_mix(medium->floor_m, medium->top_m, place * place * place);
}

double es_beam_place(const es_medium *medium, double height_m, double true_cos) {
    const double setting = es_setting_cos(medium, height_m);
    return sqrt(es_clamp((true_cos - setting) / (1 - setting), 0, 1));
}

double es_beam_cos_at(const es_medium *medium, double height_m, double place) {
    return es_mix(es_setting_cos(medium, height_m), 1, place * place);
}

es_sun_scale es_sun_scale_of(const es_medium *medium) {
    const double dip = -es_horizon_cos(medium, medium->top_m);
    es_sun_scale scale = {.middle = -0.45 * dip, .knee = 1.6 * dip};
    const double below = fmin(2 * dip, 1 + scale.middle), above = 1 - scale.middle;
    scale.low = -below / (below + scale.knee);
    scale.per_span = 1 / (above / (above + scale.knee) - scale.low);
    return scale;
}

double es_sun_cos_at(const es_sun_scale *scale, double place) {
    const double y = scale->low + place / scale->per_span;
    return es_clamp(scale->middle + scale->knee * y / (1 - fabs(y)), -1, 1);
}

/* Bilinear, as the GPU reads it. `x` and `y` count texels. */
static void sample(const float *texels, int width, int height, double x, double y, float result[4]) {
    const int column = (int)fmin(x, width - 2), row = (int)fmin(y, height - 2);
    const float *low = texels + 4 * (row * width + column), *high = low + 4 * width;
    for (int i = 0; i < 4; i++)
        result[i] = (float)es_mix(es_mix(low[i], low[i + 4], x - column),
                                  es_mix(high[i], high[i + 4], x - column), y - row);
}

es_spectrum es_tabled_beam(const es_air_tables *tables, double height_m, double true_cos) {
    const es_medium *medium = &tables->air.medium;
    float roots[4];
    sample((const float *)tables->columns, ES_BEAM_ANGLES, ES_BEAM_HEIGHTS,
           es_beam_place(medium, height_m, true_cos) * (ES_BEAM_ANGLES - 1),
           es_height_place(medium, height_m) * (ES_BEAM_HEIGHTS - 1), roots);
    es_columns columns;
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) columns.of[kind] = es_square(roots[kind]);
    return es_through(medium, columns);
}

es_spectrum es_band_redness(void) {
    const float blue_nm = es_band_nm.band[BLUE_BAND], red_nm = es_band_nm.band[RED_BAND];
    es_spectrum redness;
    ES_EACH_BAND(i) redness.band[i] = (es_band_nm.band[i] - blue_nm) / (red_nm - blue_nm);
    return redness;
}

void es_tabled_terms(const es_air_tables *tables, double height_m, double column, es_vec3 ray,
                     es_spectrum terms[3]) {
    const double row = es_height_place(&tables->air.medium, height_m) * (ES_DIFFUSE_HEIGHTS - 1);
    const es_spectrum redness = es_band_redness();
    float parts[ES_DIFFUSE_PARTS][4];
    for (int part = 0; part < ES_DIFFUSE_PARTS; part++)
        sample((const float *)tables->diffuse, ES_DIFFUSE_PARTS * ES_DIFFUSE_COLUMNS, ES_DIFFUSE_HEIGHTS,
               part * ES_DIFFUSE_COLUMNS + column, row, parts[part]);
    const float *moments = parts[2], *leans = parts[3];
    const double aslant = 3 * ray.x * ray.z * leans[2] + 0.75 * (ray.x * ray.x - ray.y * ray.y) * leans[3];
    ES_EACH_BAND(i) {
        const float mean = expf(parts[i / 4][i % 4]), red = redness.band[i];
        const double first =
            ray.z * es_mix(moments[0], moments[1], red) + ray.x * es_mix(leans[0], leans[1], red);
        const double second = (1.5 * ray.z * ray.z - 0.5) * es_mix(moments[2], moments[3], red) + aslant;
        terms[0].band[i] = mean;
        terms[1].band[i] = mean * (float)(3 * first);
        terms[2].band[i] = mean * (float)(5 * second);
    }
}

es_rgb es_tabled_level(const es_air_tables *tables, double height_m, double column) {
    const double row = es_height_place(&tables->air.medium, height_m) * (ES_DIFFUSE_HEIGHTS - 1);
    float logarithms[4];
    sample((const float *)tables->level, ES_DIFFUSE_COLUMNS, ES_DIFFUSE_HEIGHTS, column, row, logarithms);
    return (es_rgb){expf(logarithms[0]), expf(logarithms[1]), expf(logarithms[2])};
}

double es_sun_column(const es_air_tables *tables, double true_cos) {
    const es_sun_scale scale = es_sun_scale_of(&tables->air.medium);
    return es_sun_place(&scale, true_cos) * (ES_SUN_ANGLES - 1);
}

static void fill_beam_row(void *context, int row) {
    es_air_tables *tables = context;
    const es_medium *medium = &tables->air.medium;
    const double height_m = es_height_at(medium, row / (ES_BEAM_HEIGHTS - 1.0));
    for (int angle = 0; angle < ES_BEAM_ANGLES; angle++) {
        const double true_cos = es_beam_cos_at(medium, height_m, angle / (ES_BEAM_ANGLES - 1.0));
        const es_columns columns = es_columns_to_light(medium, height_m, true_cos);
        const es_rgb through = es_spectrum_rgb(es_through(medium, columns));
        for (int kind = 0; kind < ES_CONSTITUENTS; kind++)
            tables->columns[row][angle][kind] = (float)sqrt(columns.of[kind]);
        float *beam = tables->beam[row][angle];
        beam[0] = (float)sqrt(through.r);
        beam[1] = (float)sqrt(through.g);
        beam[2] = (float)sqrt(through.b);
    }
}

static void store_diffuse(es_air_tables *tables, int row, int column, const es_diffuse *light) {
    const es_spectrum *mean = &light->moment[0];
    ES_EACH_BAND(i) tables->diffuse[row][i / 4][column][i % 4] = (float)log(fmax(mean->band[i], darkest));
    const struct {
        const es_spectrum *of;
        int band;
    } shares[8] = {{&light->moment[1], BLUE_BAND}, {&light->moment[1], RED_BAND},
                   {&light->moment[2], BLUE_BAND}, {&light->moment[2], RED_BAND},
                   {&light->lean[0], BLUE_BAND},   {&light->lean[0], RED_BAND},
                   {&light->lean[1], GREEN_BAND},  {&light->lean[2], GREEN_BAND}};
    for (int i = 0; i < 8; i++) {
        const double ratio = shares[i].of->band[shares[i].band] / fmax(mean->band[shares[i].band], darkest);
        tables->diffuse[row][2 + i / 4][column][i % 4] = (float)es_clamp(ratio, -1, 1);
    }
    /* A channel that is out of gamut would drag the interpolated logarithm down around it. */
    const es_rgb level = es_spectrum_rgb(light->level);
    const double least = fmax(1e-3 * es_luminance(level), darkest);
    tables->level[row][column][0] = (float)log(fmax(level.r, least));
    tables->level[row][column][1] = (float)log(fmax(level.g, least));
    tables->level[row][column][2] = (float)log(fmax(level.b, least));
}

static void store_night(es_air_tables *tables, const double cd_m2[ES_NIGHT_SOURCES]) {
    for (int row = 0; row < ES_DIFFUSE_HEIGHTS; row++) {
        es_diffuse sum = {0};
        for (int source = 0; source < ES_NIGHT_SOURCES; source++)
            es_diffuse_gain(&sum, &tables->night[source][row], cd_m2[source]);
        store_diffuse(tables, row, ES_NIGHT_COLUMN, &sum);
    }
}

/* The lamps are as bright as they must be to give the zenith that was asked for. */
static void light_the_night(es_air_tables *tables) {
    const es_air *air = &tables->air;
    double lamps_cd_m2 = 0;
    if (air->townglow_cd_m2 > 0) {
        store_night(tables, (const double[ES_NIGHT_SOURCES]){[ES_LAMPS] = 1});
        const double zenith = es_luminance(es_spectrum_rgb(es_night_scattered(tables, air->town_m, 1)));
        lamps_cd_m2 = air->townglow_cd_m2 / fmax(zenith, 1e-4);
    }
    store_night(tables, (const double[]){air->airglow_cd_m2, ES_SPACE_CD_M2, lamps_cd_m2});
}

es_air_tables *es_air_tables_create(const es_air *air) {
    es_air_tables *tables = calloc(1, sizeof *tables);
    if (!tables) return NULL;
    tables->air = *air;
    es_parallel_for(ES_BEAM_HEIGHTS, fill_beam_row, tables);
    es_diffusion *diffusion = es_diffusion_solve(tables);
    if (!diffusion) {
        free(tables);
        return NULL;
    }
    for (int row = 0; row < ES_DIFFUSE_HEIGHTS; row++) {
        /* The first column stands for all of the night side, and stays dark. */
        store_diffuse(tables, row, 0, &(es_diffuse){0});
        for (int column = 1; column < ES_SUN_ANGLES; column++)
            store_diffuse(tables, row, column, &diffusion->light[row][column]);
        for (int source = 0; source < ES_NIGHT_SOURCES; source++)
            tables->night[source][row] = diffusion->light[row][ES_SUN_ANGLES + source];
    }
    free(diffusion);
    light_the_night(tables);
    return tables;
}

bool es_air_tables_adopt(es_air_tables *tables, const es_air *air) {
    if (!es_medium_same(&tables->air.medium, &air->medium)) return false;
    tables->air = *air;
    light_the_night(tables);
    return true;
}
