#include "render/passes/air/medium.h"

#include <stdlib.h>

bool es_gpu_air_hold(es_gpu_air *held, es_gpu *gpu, const es_air *air) {
    if (held->tables && es_air_same(&held->tables->air, air)) return true;
    if (!held->tables || !es_air_tables_adopt(held->tables, air)) {
        free(held->tables);
        held->tables = es_air_tables_create(air);
        if (!held->tables) return false;
        es_texture_of_floats(gpu, &held->columns, ES_BEAM_ANGLES, ES_BEAM_HEIGHTS,
                             (const float *)held->tables->columns);
        es_texture_of_floats(gpu, &held->beam, ES_BEAM_ANGLES, ES_BEAM_HEIGHTS,
                             (const float *)held->tables->beam);
    }
    es_texture_of_floats(gpu, &held->diffuse, ES_DIFFUSE_PARTS * ES_DIFFUSE_COLUMNS, ES_DIFFUSE_HEIGHTS,
                         (const float *)held->tables->diffuse);
    es_texture_of_floats(gpu, &held->level, ES_DIFFUSE_COLUMNS, ES_DIFFUSE_HEIGHTS,
                         (const float *)held->tables->level);
    return true;
}

void es_gpu_air_bind(const es_gpu_air *held, es_gpu *gpu) {
    const es_air *air = &held->tables->air;
    const es_medium *medium = &air->medium;
    const double *scale_m = medium->scale_m;
    const es_sun_scale sun = es_sun_scale_of(medium);
    es_set_vec4(gpu, "air_shell", medium->radius_m, medium->floor_m, medium->top_m, medium->layer_height_m);
    es_set_vec4(gpu, "air_per_scale", 1 / scale_m[ES_GAS], 1 / scale_m[ES_AEROSOL], 1 / scale_m[ES_FOG],
                1 / scale_m[ES_LAYER]);
    es_set_vec4(gpu, "air_bend", es_grazing_bend(medium), sqrt(medium->radius_m / (2 * scale_m[ES_GAS])),
                medium->fog_depth, medium->aureole);
    es_set_spectra(gpu, "air_extinction", medium->extinction, ES_CONSTITUENTS);
    es_set_spectra(gpu, "air_weights", es_band_weights, 3);
    es_set_vec4(gpu, "air_sun_scale", sun.middle, sun.knee, sun.low, sun.per_span);
    es_set_vec4(gpu, "air_table_size", ES_BEAM_ANGLES, ES_BEAM_HEIGHTS, ES_DIFFUSE_COLUMNS,
                ES_DIFFUSE_HEIGHTS);
    es_set_float(gpu, "air_brightness", air->brightness);
}

void es_gpu_air_bind_march(const es_gpu_air *held, es_gpu *gpu) {
    const es_medium *medium = &held->tables->air.medium;
    const es_spectrum redness = es_band_redness();
    es_spectrum first[ES_CONSTITUENTS], second[ES_CONSTITUENTS];
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) {
        first[kind] = es_spectrum_mul(medium->scattering[kind], es_phase_moment(medium->anisotropy[kind], 1));
        second[kind] =
            es_spectrum_mul(medium->scattering[kind], es_phase_moment(medium->anisotropy[kind], 2));
    }
    es_set_spectra(gpu, "air_scattering", medium->scattering, ES_CONSTITUENTS);
    es_set_spectra(gpu, "air_first_moment", first, ES_CONSTITUENTS);
    es_set_spectra(gpu, "air_second_moment", second, ES_CONSTITUENTS);
    es_set_spectra(gpu, "air_anisotropy", medium->anisotropy, ES_CONSTITUENTS);
    es_set_spectra(gpu, "air_redness", &redness, 1);
    es_set_texture(gpu, "air_columns", &held->columns);
    es_set_texture(gpu, "air_diffuse", &held->diffuse);
}
