#include "atmosphere/clouds/layer.h"

#include "base/units.h"

/* 0.4 g of water in a cubic metre, as drops of 10 um: 3 w / (2 rho r). */
static const double CUMULUS_EXTINCTION = 0.06;
static const double AUTO_BASE_M = 1200;

double es_cloud_drift_s(const es_cloud_settings *clouds) {
    const bool moving = clouds->coverage + clouds->middle + clouds->cirrus > 0 &&
                        clouds->quality != ES_CLOUDS_OFF && clouds->wind_m_s > 0;
    return moving ? clouds->size_m * ES_CLOUD_WIDTHS / 64 / clouds->wind_m_s : INFINITY;
}

es_mat3 es_cloud_pattern_axes(es_vec3 up) {
    const es_vec3 centre = es_unit((es_vec3){round(4.1 * up.x), round(4.1 * up.y), round(4.1 * up.z)});
    const es_vec3 east = es_unit((es_vec3){-centre.y, centre.x + 1e-9, 0});
    return (es_mat3){{east, es_cross(centre, east), centre}};
}

static es_vec3 fraction_of(es_vec3 a) {
    return es_sub(a, (es_vec3){floor(a.x), floor(a.y), floor(a.z)});
}

es_cloud_layer es_cloud_layer_at(const es_cloud_settings *clouds, double radius_m, es_vec3 up,
                                 double height_m, double ground_m, double seconds_since_j2000) {
    const double across_m = clouds->size_m * ES_CLOUD_WIDTHS / ES_CLOUD_SIDE;
    const double upward_m = clouds->thickness_m / (ES_CLOUD_LEVELS - ES_CLOUD_BASE);
    const double base_m = (isnan(clouds->base_m) ? ground_m + AUTO_BASE_M : clouds->base_m) - height_m;
    const es_mat3 pattern = es_cloud_pattern_axes(up);
    const es_vec3 north = es_unit(es_cross(up, pattern.row[0]));
    es_cloud_layer layer = {.radius_m = radius_m + height_m,
                            .bottom_m = base_m - ES_CLOUD_BASE * upward_m,
                            .top_m = base_m + clouds->thickness_m,
                            .globe_to_level = {{es_cross(north, up), north, up}},
                            .voxel_m = {across_m, across_m, upward_m},
                            .extinction = CUMULUS_EXTINCTION * clouds->density};
    layer.presence = es_smoothstep(40e3, 20e3, -layer.top_m);

    const double blown = clouds->wind_m_s * seconds_since_j2000 / across_m;
    const es_vec3 place =
        es_add_scaled(es_scale(es_apply(pattern, up), radius_m / across_m),
                      es_direction(ES_PI / 2 - clouds->wind_from_deg * ES_DEGREE, 0), blown);
    layer.eye = es_scale(fraction_of(es_scale(place, 1.0 / ES_CLOUD_SIDE)), ES_CLOUD_SIDE);
    layer.eye.z = -layer.bottom_m / upward_m;
    /* The detail does not repeat with the field, and it rises through it so that the edges boil. */
    const es_vec3 origin = {place.x - layer.eye.x, place.y - layer.eye.y, -0.15 * blown};
    layer.coarse = fraction_of(es_scale(origin, 1 / ES_COARSE_DETAIL));
    layer.fine = fraction_of(es_scale(origin, 1 / ES_FINE_DETAIL));
    return layer;
}

/* Reads a volume of four bytes a voxel as GL does, giving values from 0 to 1. Its sides are powers of two. */
static void read_volume(const void *volume, int side, int levels, es_vec3 place, double values[4]) {
    const es_vec3 from = es_sub(place, (es_vec3){0.5, 0.5, 0.5}), part = fraction_of(from);
    for (int channel = 0; channel < 4; channel++) values[channel] = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int east = corner & 1, north = corner >> 1 & 1, up = corner >> 2;
        const int x = ((int)floor(from.x) + east) & (side - 1), y = ((int)floor(from.y) + north) & (side - 1);
        const int level = (int)floor(from.z) + up;
        const int z = levels == side ? level & (side - 1) : (int)es_clamp(level, 0, levels - 1);
        const uint8_t *codes = (const uint8_t *)volume + 4 * ((z * side + y) * side + x);
        const double weight =
            (east ? part.x : 1 - part.x) * (north ? part.y : 1 - part.y) * (up ? part.z : 1 - part.z);
        for (int channel = 0; channel < 4; channel++) values[channel] += weight * codes[channel] / 255;
    }
}

static void read_detail(const es_cloud_field *field, es_vec3 place, double values[4]) {
    read_volume(field->noise.detail, ES_DETAIL_SIDE, ES_DETAIL_SIDE, es_scale(place, ES_DETAIL_SIDE), values);
    for (int channel = 0; channel < 4; channel++) values[channel] -= 0.5;
}

static double density_at(const es_cloud_field *field, const es_cloud_layer *layer, es_vec3 place,
                         double smooth_depth) {
    double coarse[4], fine[4];
    read_detail(field, es_add_scaled(layer->coarse, place, 1 / ES_COARSE_DETAIL), coarse);
    const double solid = es_square(es_clamp(0.5 + 0.5 * smooth_depth + 0.03 * place.z, 0, 1));
    const double crisp = es_clamp(0.2 * (place.z - ES_CLOUD_BASE) + 2 * coarse[3] - 0.2, 0, 1);
    const es_vec3 swirl = es_scale((es_vec3){coarse[1], coarse[2], coarse[3]}, es_mix(0.55, 0.15, crisp));
    read_detail(field, es_add_scaled(es_add(layer->fine, swirl), place, 1 / ES_FINE_DETAIL), fine);
    const double relief = es_mix(2 * coarse[0] + 2.2 * coarse[1] + 2.6 * fine[1] - fine[0],
                                 4.6 * coarse[0] + 1.4 * fine[0] + 0.6 * fine[1], crisp);
    const double depth = fmin(smooth_depth + relief, 2 * (place.z - ES_CLOUD_BASE) + 0.5 * relief);
    return solid * es_smoothstep(0, es_mix(0.8, 0.14, crisp), depth);
}

double es_cloud_transmittance(const es_cloud_field *field, const es_cloud_layer *layer, es_vec3 ray) {
    const double OPAQUE = 14, STEP = 0.2, FARTHEST_M = 4e5;
    const es_vec3 level = es_apply(layer->globe_to_level, ray), course = es_div(level, layer->voxel_m);
    const double curve = (1 - level.z * level.z) / (2 * layer->radius_m * layer->voxel_m.z);
    double optical_depth = 0;
    for (double span_m = 0; span_m < FARTHEST_M && optical_depth < OPAQUE;) {
        es_vec3 place = es_add_scaled(layer->eye, course, span_m);
        place.z += curve * span_m * span_m;
        const es_vec3 heading = {course.x, course.y, course.z + 2 * curve * span_m};
        if (place.z > ES_CLOUD_LEVELS && heading.z > 0) break;
        double voxel[4];
        read_volume(field->voxels, ES_CLOUD_SIDE, ES_CLOUD_LEVELS, place, voxel);
        const double clear = fmax(voxel[1] * 255 / 16 - 1, fmax(-place.z, place.z - ES_CLOUD_LEVELS));
        const double step_m = fmax(clear, STEP) / es_length(heading);
        if (clear < STEP)
            optical_depth += step_m * layer->extinction *
                             density_at(field, layer, place, (2 * voxel[0] - 1) * ES_CLOUD_DEPTH);
        span_m += step_m;
    }
    return es_mix(1, optical_depth < OPAQUE ? exp(-optical_depth) : 0, layer->presence);
}
