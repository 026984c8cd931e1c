#include "daylight/light_cube.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/median.h"
#include "base/parallel.h"
#include "base/units.h"

/* A wide lobe is summed over every texel of a small copy. A narrow one is sampled. */
enum { SUMMED_SIDE = 16, SAMPLES = 64, TOP_FACE = 2 };
static const double SUMMED_ROUGHNESS = 0.45;

static size_t texel_count(int side) {
    return (size_t)ES_CUBE_FACES * side * side;
}

es_status es_light_cube_open(es_light_cube *cube, int side, es_error *error) {
    *cube = (es_light_cube){0};
    if (side < ES_LEAST_CUBE_SIDE || side > ES_LARGEST_CUBE_SIDE || (side & (side - 1)))
        return es_fail(error, ES_BAD_INPUT, "side: %d is not accepted; give a power of two from %d to %d",
                       side, ES_LEAST_CUBE_SIDE, ES_LARGEST_CUBE_SIDE);
    cube->side = side;
    for (; side >= ES_LAST_CUBE_SIDE; side /= 2) {
        cube->level[cube->levels] = calloc(texel_count(side), 4 * sizeof(float));
        if (cube->level[cube->levels++]) continue;
        es_light_cube_release(cube);
        return es_out_of_memory(error);
    }
    return ES_OK;
}

void es_light_cube_release(es_light_cube *cube) {
    for (int level = 0; level < ES_MOST_CUBE_LEVELS; level++) free(cube->level[level]);
    *cube = (es_light_cube){0};
}

es_mat3 es_cube_face_axes(int face) {
    static const es_mat3 axes[ES_CUBE_FACES] = {
        {{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}}, {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
        {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},   {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
        {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},  {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};
    return axes[face];
}

float *es_light_cube_row(const es_light_cube *cube, int level, int face, int row) {
    const size_t side = (size_t)cube->side >> level;
    return cube->level[level] + 4 * side * (face * side + row);
}

typedef struct texel {
    es_vec3 direction;
    double solid_angle;
} texel;

static texel texel_at(int side, size_t index) {
    const size_t column = index % side, row = index / side % side, face = index / side / side;
    const es_vec3 place = {(2.0 * (double)column + 1) / side - 1, (2.0 * (double)row + 1) / side - 1, 1};
    const double length = es_length(place);
    return (texel){es_unapply(es_cube_face_axes((int)face), es_scale(place, 1 / length)),
                   4 / (length * length * length * side * side)};
}

static es_rgb colour_at(const float *texels, size_t index) {
    return (es_rgb){texels[4 * index], texels[4 * index + 1], texels[4 * index + 2]};
}

static void store(float *texels, size_t index, es_rgb colour) {
    texels[4 * index] = (float)colour.r;
    texels[4 * index + 1] = (float)colour.g;
    texels[4 * index + 2] = (float)colour.b;
    texels[4 * index + 3] = 1;
}

void es_scale_rgb_floats(float *to, const float *from, size_t pixels, double factor) {
    for (size_t index = 0; index < pixels; index++)
        store(to, index, es_rgb_scale(colour_at(from, index), factor));
}

/* Bilinear within a face. */
static es_rgb read_level(const es_light_cube *cube, int level, es_vec3 direction) {
    const double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    const int face = x >= y && x >= z ? direction.x < 0
                     : y >= z         ? 2 + (direction.y < 0)
                                      : 4 + (direction.z < 0);
    const int side = cube->side >> level;
    const es_vec3 place = es_apply(es_cube_face_axes(face), direction);
    const double column = es_clamp((place.x / place.z + 1) * side / 2 - 0.5, 0, side - 1.001);
    const double row = es_clamp((place.y / place.z + 1) * side / 2 - 0.5, 0, side - 1.001);
    const float *texels = es_light_cube_row(cube, level, face, (int)row);
    const size_t left = (size_t)column;
    const double across = column - (double)left;
    return es_rgb_mix(es_rgb_mix(colour_at(texels, left), colour_at(texels, left + 1), across),
                      es_rgb_mix(colour_at(texels, left + side), colour_at(texels, left + side + 1), across),
                      row - (int)row);
}

static void halve(es_light_cube *cube, int level) {
    const size_t side = (size_t)cube->side >> level;
    for (size_t index = 0; index < texel_count((int)side); index++) {
        const size_t first = index / side * 4 * side + index % side * 2;
        es_rgb sum = es_grey(0);
        for (size_t part = 0; part < 4; part++)
            sum = es_rgb_add(sum, colour_at(cube->level[level - 1], first + part / 2 * 2 * side + part % 2));
        store(cube->level[level], index, es_rgb_scale(sum, 0.25));
    }
}

typedef struct filtering {
    es_light_cube *cube, plain; /* `plain` holds box-filtered levels */
    int level;
    double alpha_squared;
    texel summed[ES_CUBE_FACES * SUMMED_SIDE * SUMMED_SIDE];
    struct {
        es_vec3 direction; /* about z */
        int level;
    } samples[SAMPLES];
} filtering;

/* GGX's distribution of normals but for its constant, by the cosine from the normal to the light. */
static double lobe(double alpha_squared, double cosine) {
    return 1 / es_square((1 + cosine) / 2 * (alpha_squared - 1) + 1);
}

static es_rgb summed_about(const filtering *work, es_vec3 normal) {
    const float *texels = work->plain.level[work->plain.levels - 2];
    es_rgb sum = es_grey(0);
    double total = 0;
    for (size_t index = 0; index < texel_count(SUMMED_SIDE); index++) {
        const double cosine = es_dot(normal, work->summed[index].direction);
        if (cosine <= 0) continue;
        const double weight = lobe(work->alpha_squared, cosine) * cosine * work->summed[index].solid_angle;
        sum = es_rgb_add(sum, es_rgb_scale(colour_at(texels, index), weight));
        total += weight;
    }
    return es_rgb_scale(sum, 1 / total);
}

/* Each sample reads the level whose texels are as large as the part of the lobe that it stands for. */
static void plan_samples(filtering *work) {
    const double texel_sr = 4 * ES_PI / (double)texel_count(work->cube->side), golden_angle = 2.39996323;
    for (int index = 0; index < SAMPLES; index++) {
        const double u = (index + 0.5) / SAMPLES;
        const double cosine = fmax(2 * (1 - u) / (1 + (work->alpha_squared - 1) * u) - 1, 0);
        const double sample_sr =
            4 * ES_PI / (SAMPLES * work->alpha_squared * lobe(work->alpha_squared, cosine));
        work->samples[index].direction = es_direction(golden_angle * index, asin(cosine));
        work->samples[index].level =
            (int)es_clamp(log2(sample_sr / texel_sr) / 2 + 1, 0, work->plain.levels - 1);
    }
}

static es_rgb sampled_about(const filtering *work, es_vec3 normal) {
    const es_vec3 side = es_perpendicular(normal);
    const es_mat3 frame = {{side, es_cross(normal, side), normal}};
    es_rgb sum = es_grey(0);
    double total = 0;
    for (int index = 0; index < SAMPLES; index++) {
        const es_vec3 direction = work->samples[index].direction;
        const es_rgb light =
            read_level(&work->plain, work->samples[index].level, es_unapply(frame, direction));
        sum = es_rgb_add(sum, es_rgb_scale(light, direction.z));
        total += direction.z;
    }
    return es_rgb_scale(sum, 1 / total);
}

static void filter_row(void *context, int row) {
    const filtering *work = context;
    const int side = work->cube->side >> work->level;
    const bool wide = work->alpha_squared > pow(SUMMED_ROUGHNESS, 4);
    for (size_t index = (size_t)row * side; index < (size_t)(row + 1) * side; index++) {
        const es_vec3 normal = texel_at(side, index).direction;
        store(work->cube->level[work->level], index,
              wide ? summed_about(work, normal) : sampled_about(work, normal));
    }
}

es_status es_light_cube_filter(es_light_cube *cube, es_error *error) {
    filtering *work = calloc(1, sizeof *work);
    const es_status status =
        work ? es_light_cube_open(&work->plain, cube->side, error) : es_out_of_memory(error);
    if (status == ES_OK) {
        work->cube = cube;
        for (size_t index = 0; index < texel_count(cube->side); index++)
            store(work->plain.level[0], index, colour_at(cube->level[0], index));
        for (int level = 1; level < cube->levels; level++) halve(&work->plain, level);
        for (size_t index = 0; index < texel_count(SUMMED_SIDE); index++)
            work->summed[index] = texel_at(SUMMED_SIDE, index);
        for (work->level = 1; work->level < cube->levels; work->level++) {
            work->alpha_squared = pow(work->level / (cube->levels - 1.0), 4);
            plan_samples(work);
            es_parallel_for(ES_CUBE_FACES * (cube->side >> work->level), filter_row, work);
        }
        es_light_cube_release(&work->plain);
    }
    free(work);
    return status;
}

es_rgb es_light_cube_level_lux(const es_light_cube *cube) {
    es_rgb sum = es_grey(0);
    for (size_t index = 0; index < texel_count(cube->side); index++) {
        const texel here = texel_at(cube->side, index);
        sum = es_rgb_add(sum, es_rgb_scale(colour_at(cube->level[0], index),
                                           fmax(here.direction.y, 0) * here.solid_angle));
    }
    return sum;
}

/* A median, so that a star there does not count. */
double es_light_cube_zenith(const es_light_cube *cube) {
    enum { SPAN = 4 };
    double values[SPAN * SPAN];
    const int first = (cube->side - SPAN) / 2;
    for (int index = 0; index < SPAN * SPAN; index++)
        values[index] = es_luminance(
            colour_at(es_light_cube_row(cube, 0, TOP_FACE, first + index / SPAN), first + index % SPAN));
    return es_median(values, ES_COUNT(values));
}
