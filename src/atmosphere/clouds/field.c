#include "atmosphere/clouds/field.h"

#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"

enum { SIDE = ES_CLOUD_SIDE, LEVELS = ES_CLOUD_LEVELS, WRAP = SIDE - 1, FARTHEST = 15 };

typedef float level_floats[SIDE][SIDE];
typedef uint8_t level_bytes[SIDE][SIDE];

/* Loops over a row have a fixed length and no branches, so that they become vector instructions. */
static float least(float a, float b) {
    return a < b ? a : b;
}
static float held(float value, float low, float high) {
    return least(value > low ? value : low, high);
}

/* The row and then its start again, so that it can be read from any offset. */
static void unroll(void *twice, const void *row, size_t bytes) {
    memcpy(twice, row, bytes);
    memcpy((char *)twice + bytes, row, bytes);
}

/* ---- The shape: cloud is where the lift of the air passes a threshold. ---- */

typedef struct shaping {
    es_cloud_field *field;
    level_floats *lift;
    level_bytes *squares; /* of the distance to cloud within one level */
    float threshold;
} shaping;

/* Only the strongest updraughts reach the top. */
static void lift_level(void *context, int z) {
    const shaping *work = context;
    const es_cloud_noise *noise = &work->field->noise;
    const double height = fmax(z + 0.5 - ES_CLOUD_BASE, 0) / (LEVELS - ES_CLOUD_BASE);
    const float spent = (float)(4.2 * pow(height, 1.3) + 6 * pow(height, 10));
    const float billowing = (float)es_mix(0.3, 0.6, es_smoothstep(0, 0.3, height));
    for (int y = 0; y < SIDE; y++) {
        float row[SIDE];
        unroll(row, noise->billows[z][y % ES_BILLOW_SIDE], sizeof noise->billows[z][0]);
        for (int x = 0; x < SIDE; x++) row[x] = noise->heaps[y][x] + billowing * row[x] - spent;
        memcpy(work->lift[z][y], row, sizeof row);
    }
}

/* Cloud grows from its base: it may overhang a little, but no piece floats free. */
static void root_row(void *context, int y) {
    const shaping *work = context;
    float under[SIDE];
    memcpy(under, work->lift[1][y], sizeof under);
    for (int z = 2; z < LEVELS; z++) {
        for (int x = 0; x < SIDE; x++) under[x] = least(work->lift[z][y][x], under[x] + 0.08F);
        memcpy(work->lift[z][y], under, sizeof under);
    }
}

/* The lift that `coverage` of the columns pass. A deck goes on thickening after its last gap has closed. */
static float threshold_for(const shaping *work, double coverage) {
    enum { BINS = 2048, PER_UNIT = 128 };
    int counts[BINS] = {0};
    for (int y = 0; y < SIDE; y++) {
        float most[SIDE];
        memcpy(most, work->lift[1][y], sizeof most);
        for (int z = 2; z < LEVELS; z++)
            for (int x = 0; x < SIDE; x++) most[x] = -least(-most[x], -work->lift[z][y][x]);
        for (int x = 0; x < SIDE; x++) counts[(int)held(most[x] * PER_UNIT + BINS / 2.0F, 0, BINS - 1)]++;
    }
    int bin = BINS;
    for (int passed = 0; passed < fmin(coverage, 0.995) * SIDE * SIDE;) passed += counts[--bin];
    return (float)((bin - BINS / 2.0) / PER_UNIT - 0.8 * es_smoothstep(0.95, 1, coverage));
}

/* The lift over its gradient is the distance to the surface, where that is near. */
static void depth_row(const shaping *work, int z, int y, float depth[restrict SIDE]) {
    float twice[2 * SIDE];
    unroll(twice, work->lift[z][y], sizeof(float) * SIDE);
    const float *south = work->lift[z][(y - 1) & WRAP], *north = work->lift[z][(y + 1) & WRAP];
    const float *under = work->lift[z - (z > 0)][y], *over = work->lift[z + (z + 1 < LEVELS)][y];
    const float threshold = work->threshold;
    for (int x = 0; x < SIDE; x++) {
        const float dx = twice[x + 1] - twice[x + WRAP], dy = north[x] - south[x], dz = over[x] - under[x];
        depth[x] = (twice[x] - threshold) / sqrtf(0.125F * (dx * dx + dy * dy + dz * dz) + 0.07F);
    }
}

/* One term of a distance transform that takes the axes in turn. Sums stop at 255. */
static void keep_nearer(uint8_t *restrict nearest, const uint8_t *restrict other, int apart) {
    const uint8_t added = (uint8_t)(apart * apart), room = (uint8_t)(255 - added);
    for (int x = 0; x < SIDE; x++) {
        const uint8_t through = (uint8_t)((other[x] < room ? other[x] : room) + added);
        nearest[x] = through < nearest[x] ? through : nearest[x];
    }
}

static void shape_level(void *context, int z) {
    const shaping *work = context;
    level_bytes along_rows;
    memset(along_rows, 255, sizeof along_rows);
    for (int y = 0; y < SIDE; y++) {
        float depth[SIDE];
        uint8_t codes[SIDE], outside[2 * SIDE];
        depth_row(work, z, y, depth);
        for (int x = 0; x < SIDE; x++)
            codes[x] = (uint8_t)held(depth[x] * (float)(127.5 / ES_CLOUD_DEPTH) + 128, 0, 255);
        /* Detail can add to the shape by about a voxel. */
        for (int x = 0; x < SIDE; x++) outside[x] = outside[x + SIDE] = codes[x] < 80 ? 255 : 0;
        for (int x = 0; x < SIDE; x++) work->field->voxels[z][y][x].depth = codes[x];
        for (int apart = -FARTHEST; apart <= FARTHEST; apart++)
            keep_nearer(along_rows[y], outside + (apart & WRAP), apart);
    }
    memset(work->squares[z], 255, sizeof(level_bytes));
    for (int y = 0; y < SIDE; y++)
        for (int apart = -FARTHEST; apart <= FARTHEST; apart++)
            keep_nearer(work->squares[z][y], along_rows[(y + apart) & WRAP], apart);
}

static void clear_level(void *context, int z) {
    const shaping *work = context;
    uint8_t roots[256];
    for (int square = 0; square < 256; square++) roots[square] = (uint8_t)(16 * sqrt(square));
    for (int y = 0; y < SIDE; y++) {
        uint8_t nearest[SIDE];
        memset(nearest, 255, sizeof nearest);
        for (int other = 0; other < LEVELS; other++)
            if (abs(other - z) <= FARTHEST) keep_nearer(nearest, work->squares[other][y], other - z);
        for (int x = 0; x < SIDE; x++) work->field->voxels[z][y][x].clearance = roots[nearest[x]];
    }
}

static int top_of(const shaping *work) {
    int top = LEVELS;
    while (top > 1 && !memchr(work->squares[top - 1], 0, sizeof(level_bytes))) top--;
    return top;
}

/* ---- The light: paths through cloud, toward the zenith and toward the Sun or the Moon. ---- */

/* The share of each voxel of a row that is cloud, on the mean over the detail. */
static void density_row(const es_cloud_field *field, int z, int y, float density[restrict SIDE]) {
    const float above_base = (float)es_clamp(z + 1 - ES_CLOUD_BASE, 0, 1);
    const es_cloud_voxel *voxels = field->voxels[z][y];
    for (int x = 0; x < SIDE; x++) density[x] = voxels[x].depth;
    for (int x = 0; x < SIDE; x++) density[x] = held((density[x] - 122) / 48, 0, 1) * above_base;
}

static void encode_paths(const float *restrict paths, uint8_t *restrict codes) {
    for (int x = 0; x < SIDE; x++)
        codes[x] = (uint8_t)least(sqrtf(paths[x] * (float)(255 * 255 / ES_CLOUD_LONGEST)) + 0.5F, 255);
}

/* Skylight comes from all round, so the path spreads sideways on its way down. */
static void sum_overhead(es_cloud_field *field, level_floats paths[2]) {
    memset(paths[0], 0, sizeof(level_floats));
    for (int z = LEVELS - 1, from = 0; z >= 0; z--, from = !from)
        for (int y = 0; y < SIDE; y++) {
            float twice[2 * SIDE], density[SIDE], path[SIDE];
            uint8_t codes[SIDE];
            const float *south = paths[from][(y - 1) & WRAP], *north = paths[from][(y + 1) & WRAP];
            unroll(twice, paths[from][y], sizeof path);
            density_row(field, z, y, density);
            for (int x = 0; x < SIDE; x++)
                path[x] = 0.4F * twice[x] + 0.15F * (twice[x + 1] + twice[x + WRAP] + south[x] + north[x]) +
                          0.5F * density[x];
            encode_paths(path, codes);
            for (int x = 0; x < SIDE; x++) path[x] += 0.5F * density[x];
            memcpy(paths[!from][y], path, sizeof path);
            for (int x = 0; x < SIDE; x++) field->voxels[z][y][x].overhead = codes[x];
        }
}

bool es_cloud_field_shape(es_cloud_field *field, int seed, double coverage) {
    const bool same_noise = field->noise_version && field->seed == seed;
    if (same_noise && field->coverage == coverage) return true;
    shaping work = {field, malloc(sizeof(level_floats) * LEVELS), malloc(sizeof(level_bytes) * LEVELS), 0};
    const bool made = work.lift && work.squares;
    if (made) {
        if (!same_noise) es_cloud_noise_make(&field->noise, (uint64_t)seed);
        es_parallel_for(LEVELS, lift_level, &work);
        es_parallel_for(SIDE, root_row, &work);
        work.threshold = threshold_for(&work, coverage);
        es_parallel_for(LEVELS, shape_level, &work);
        es_parallel_for(LEVELS, clear_level, &work);
        sum_overhead(field, work.lift);
        field->top = top_of(&work);
        field->seed = seed;
        field->coverage = coverage;
        field->light = (es_vec3){0};
        field->noise_version += !same_noise;
        field->voxel_version++;
    }
    free(work.lift);
    free(work.squares);
    return made;
}

typedef struct lighting {
    es_cloud_field *field;
    level_floats *paths, *longer;
    es_vec3 reach; /* of each path so far */
} lighting;

/* Adds the row of `paths` that lies `offset` away, between voxels. There is no cloud outside the layer. */
static void add_offset_row(level_floats *paths, int z, int y, es_vec3 offset, float sums[restrict SIDE]) {
    const es_vec3 whole = {floor(offset.x), floor(offset.y), floor(offset.z)}, part = es_sub(offset, whole);
    float twice[2 * SIDE] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int north = corner & 1, up = corner >> 1, level = z + (int)whole.z + up;
        if (level < 0 || level >= LEVELS) continue;
        const float weight = (float)((north ? part.y : 1 - part.y) * (up ? part.z : 1 - part.z));
        const float *row = paths[level][(y + (int)whole.y + north) & WRAP];
        for (int x = 0; x < SIDE; x++) twice[x] += weight * row[x];
    }
    memcpy(twice + SIDE, twice, sizeof twice / 2);
    const float *shifted = twice + ((int)whole.x & WRAP), east = (float)part.x;
    for (int x = 0; x < SIDE; x++) sums[x] += shifted[x] + (shifted[x + 1] - shifted[x]) * east;
}

static void begin_paths(void *context, int z) {
    const lighting *work = context;
    for (int y = 0; y < SIDE; y++) density_row(work->field, z, y, work->paths[z][y]);
}

/* A path twice as long is this one and the one that starts at its end. */
static void double_paths(void *context, int z) {
    const lighting *work = context;
    for (int y = 0; y < SIDE; y++) {
        float sums[SIDE];
        memcpy(sums, work->paths[z][y], sizeof sums);
        add_offset_row(work->paths, z, y, work->reach, sums);
        memcpy(work->longer[z][y], sums, sizeof sums);
    }
}

/* A path starts at its voxel's centre, so half of that voxel lies behind it. */
static void store_paths(void *context, int z) {
    const lighting *work = context;
    for (int y = 0; y < SIDE; y++) {
        float path[SIDE];
        uint8_t codes[SIDE];
        density_row(work->field, z, y, path);
        for (int x = 0; x < SIDE; x++) path[x] = work->paths[z][y][x] - 0.5F * path[x];
        encode_paths(path, codes);
        for (int x = 0; x < SIDE; x++) work->field->voxels[z][y][x].to_light = codes[x];
    }
}

bool es_cloud_field_light(es_cloud_field *field, es_vec3 light) {
    enum { LONGEST_SHADOW = 64 };
    if (es_length(es_sub(field->light, light)) == 0) return true;
    level_floats *memory = malloc(sizeof(level_floats) * LEVELS * 2);
    if (!memory) return false;
    lighting work = {field, memory, memory + LEVELS, light};
    es_parallel_for(LEVELS, begin_paths, &work);
    for (int length = 1; length < LONGEST_SHADOW && fabs(work.reach.z) < LEVELS; length *= 2) {
        es_parallel_for(LEVELS, double_paths, &work);
        work = (lighting){field, work.longer, work.paths, es_scale(work.reach, 2)};
    }
    es_parallel_for(LEVELS, store_paths, &work);
    free(memory);
    field->light = light;
    field->voxel_version++;
    return true;
}

/* What a slab of droplets lets through by diffusion: two streams, with an asymmetry of 0.85. */
static double diffused(double optical_depth) {
    return 1 / (1 + 0.75 * (1 - 0.85) * optical_depth);
}

es_cloud_shares es_cloud_field_shares(const es_cloud_field *field, double light_depth, double upward_depth) {
    enum { STRIDE = 4, SAMPLES = SIDE * SIDE / STRIDE / STRIDE };
    int to_light[256] = {0}, overhead[256] = {0};
    for (int y = 0; y < SIDE; y += STRIDE)
        for (int x = 0; x < SIDE; x += STRIDE) {
            to_light[field->voxels[0][y][x].to_light]++;
            overhead[field->voxels[0][y][x].overhead]++;
        }
    es_cloud_shares shares = {0};
    for (int code = 0; code < 256; code++) {
        const double path = es_square(code / 255.0) * ES_CLOUD_LONGEST;
        shares.open += exp(-path * light_depth) * to_light[code] / SAMPLES;
        shares.sky += diffused(path * upward_depth) * overhead[code] / SAMPLES;
    }
    /* Separate heaps lose about half of what they catch through their sides and base. */
    shares.deck = es_smoothstep(0.5, 1, field->coverage);
    shares.scattered = (1 - shares.open) * es_mix(fmin(0.45, shares.sky), shares.sky, shares.deck);
    return shares;
}
