#include "base/noise.h"

#include "base/lanes.h"
#include "base/random.h"
#include "base/units.h"

es_noise es_noise_of(uint64_t seed, double frequency) {
    es_random random = {.seed = seed};
    const double longitude = es_random_between(&random, 0, ES_TAU);
    const es_vec3 a = es_direction(longitude, es_random_between(&random, 0.3, 1.2));
    const es_vec3 b = es_turn(es_perpendicular(a), a, es_random_between(&random, 0.3, 1.2));
    return (es_noise){
        (uint32_t)es_hash(seed, 9),
        {{es_scale(a, frequency), es_scale(b, frequency), es_scale(es_cross(a, b), frequency)}}};
}

static inline es_floats corner_slope(es_words key, es_floats x, es_floats y, es_floats z) {
    key = (key ^ key >> 15) * 0x2c1b3c6dU;
    key = (key ^ key >> 12) * 0x297a2d39U;
    return es_floats_of((es_ints)key) * x + es_floats_of((es_ints)(key << 8)) * y +
           es_floats_of((es_ints)(key << 16)) * z;
}

static inline es_floats fade(es_floats t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

static const uint32_t STEP_X = 0x9e3779b1U, STEP_Y = 0x85ebca77U, STEP_Z = 0xc2b2ae3dU;

static inline es_floats along_edge(es_words key, es_floats x, es_floats y, es_floats z) {
    return es_floats_mix(corner_slope(key, x, y, z), corner_slope(key + STEP_X, x - 1, y, z), fade(x));
}

static inline es_floats across_face(es_words key, es_floats x, es_floats y, es_floats z) {
    return es_floats_mix(along_edge(key, x, y, z), along_edge(key + STEP_Y, x, y - 1, z), fade(y));
}

void es_noise_fill(const es_noise *noise, const es_vec3 *places, int count, float *values) {
    const es_vec3 shift = {0x1p30, 0x1p30,
                           0x1p30}; /* makes every coordinate positive, so that a cast is a floor */
    for (int first = 0; first < count; first += ES_LANES) {
        const int lanes = count - first < ES_LANES ? count - first : ES_LANES;
        es_words key = {0};
        es_floats x = {0}, y = {0}, z = {0};
        for (int lane = 0; lane < lanes; lane++) {
            const es_vec3 at = es_add(es_apply(noise->lattice, places[first + lane]), shift);
            const int32_t cell_x = (int32_t)at.x, cell_y = (int32_t)at.y, cell_z = (int32_t)at.z;
            key[lane] = noise->seed + cell_x * STEP_X + cell_y * STEP_Y + cell_z * STEP_Z;
            x[lane] = (float)(at.x - cell_x);
            y[lane] = (float)(at.y - cell_y);
            z[lane] = (float)(at.z - cell_z);
        }
        const es_floats value =
            es_floats_mix(across_face(key, x, y, z), across_face(key + STEP_Z, x, y, z - 1), fade(z)) *
            (0x1p-24F / 82);
        for (int lane = 0; lane < lanes; lane++) values[first + lane] = value[lane];
    }
}
