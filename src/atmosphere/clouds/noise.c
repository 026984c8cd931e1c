#include "atmosphere/clouds/noise.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "base/random.h"
#include "earthshine/status.h"

/* Inner loops run over this many floats, so that the compiler makes each one a vector instruction. */
enum { LANES = 4, MOST_CELLS = 64, BAND_ROWS = 32 };

/* Some rows of one level of a cube that repeats along all three axes. */
typedef struct slice {
    float *values;
    int side, first_row, rows;
    float height; /* as a share of the side */
    uint64_t seed;
} slice;

typedef struct octave {
    int cells; /* along a side; for Perlin's, it divides the side into multiples of LANES */
    float worley, perlin;
} octave;

static int wrapped(int index, int count) {
    return (index % count + count) % count;
}

/* Three numbers in [0, 1) for a cell of the lattice. */
static void cell_numbers(const slice *s, int cells, int x, int y, int z, float numbers[3]) {
    const int cell = (wrapped(z, cells) * cells + wrapped(y, cells)) * cells + wrapped(x, cells);
    const uint64_t bits = es_hash(s->seed, (uint64_t)cell * (MOST_CELLS + 1) + cells);
    for (int axis = 0; axis < 3; axis++) numbers[axis] = (float)((bits >> (16 * axis)) & 0xffff) / 65536;
}

static void keep_nearer(float *restrict nearest, const float *restrict across, float offset) {
    for (int lane = 0; lane < LANES; lane++) {
        const float squared = across[lane] + offset;
        nearest[lane] = squared < nearest[lane] ? squared : nearest[lane];
    }
}

/* Lowers each squared distance, in cells, to that of a point which is `height_squared` off the slice. */
static void stamp_point(const slice *s, int cells, float x, float y, float height_squared, float *nearest) {
    const float texels = (float)s->side / (float)cells, reach = sqrtf(1 - height_squared);
    const int low = (int)fmaxf(ceilf((y - reach) * texels - 0.5F), (float)s->first_row);
    const int high = (int)fminf(ceilf((y + reach) * texels - 0.5F), (float)(s->first_row + s->rows));
    if (low >= high) return;
    const int left = (int)floorf((x - reach) * texels / LANES) * LANES;
    const int width = (int)ceilf((x + reach) * texels / LANES) * LANES - left;
    float across[ES_CLOUD_SIDE];
    for (int i = 0; i < width; i += LANES)
        for (int lane = 0; lane < LANES; lane++) {
            const float apart = ((float)(left + i + lane) + 0.5F) / texels - x;
            across[i + lane] = apart * apart;
        }
    for (int row = low; row < high; row++) {
        const float apart = ((float)row + 0.5F) / texels - y;
        float *line = nearest + (row - s->first_row) * s->side;
        for (int i = 0; i < width; i += LANES)
            keep_nearer(line + ((left + i) & (s->side - 1)), across + i, apart * apart + height_squared);
    }
}

static void add_scaled(float *restrict sums, const float *restrict values, int count, float scale,
                       float offset) {
    for (int i = 0; i < count; i += LANES)
        for (int lane = 0; lane < LANES; lane++) sums[i + lane] += values[i + lane] * scale + offset;
}

/* Less the square of the distance to the nearest point: round bumps that meet in creases. */
static void add_worley(const slice *s, int cells, float weight) {
    const float MEAN = 0.298F, DEVIATION = 0.19F;
    float nearest[BAND_ROWS * ES_CLOUD_SIDE];
    for (int i = 0; i < s->rows * s->side; i++) nearest[i] = 1;
    const float height = s->height * (float)cells;
    const int last_y = (s->first_row + s->rows - 1) * cells / s->side + 1;
    for (int z = (int)height - 1; z <= (int)height + 1; z++)
        for (int y = s->first_row * cells / s->side - 1; y <= last_y; y++)
            for (int x = 0; x < cells; x++) {
                float place[3];
                cell_numbers(s, cells, x, y, z, place);
                const float off = (float)z + place[2] - height;
                if (off * off < 1)
                    stamp_point(s, cells, (float)x + place[0], (float)y + place[1], off * off, nearest);
            }
    add_scaled(s->values, nearest, s->rows * s->side, -weight / DEVIATION, weight * MEAN / DEVIATION);
}

static float fade(float t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* A lattice line's gradients, blended to the slice's height: the slopes along x and y, and the value. */
static void blend_gradients(const slice *s, int cells, int y, float blended[][3]) {
    const float height = s->height * (float)cells, up = height - floorf(height), share = fade(up);
    for (int x = 0; x <= cells; x++) {
        float low[3], high[3];
        cell_numbers(s, cells, x, y, (int)height, low);
        cell_numbers(s, cells, x, y, (int)height + 1, high);
        for (int axis = 0; axis < 2; axis++)
            blended[x][axis] = low[axis] + (high[axis] - low[axis]) * share - 0.5F;
        blended[x][2] = (low[2] - 0.5F) * up * (1 - share) + (high[2] - 0.5F) * (up - 1) * share;
    }
}

/* One cell's part of a row, between the lines `left` and `right`: each a value and a slope along x. */
static void add_span(float *restrict values, int count, const float left[2], const float right[2]) {
    const float left_value = left[0], left_slope = left[1], right_value = right[0], right_slope = right[1];
    for (int i = 0; i < count; i += LANES)
        for (int lane = 0; lane < LANES; lane++) {
            const float t = ((float)(i + lane) + 0.5F) / (float)count;
            const float from = left_value + left_slope * t, to = right_value + right_slope * (t - 1);
            values[i + lane] += from + (to - from) * fade(t);
        }
}

static void add_perlin(const slice *s, int cells, float weight) {
    const float DEVIATION = 0.095F;
    const int texels = s->side / cells;
    float near[MOST_CELLS + 1][3], far[MOST_CELLS + 1][3], lines[MOST_CELLS + 1][2];
    for (int row = s->first_row; row < s->first_row + s->rows; row++) {
        if (row == s->first_row || row % texels == 0) {
            blend_gradients(s, cells, row / texels, near);
            blend_gradients(s, cells, row / texels + 1, far);
        }
        const float t = ((float)(row % texels) + 0.5F) / (float)texels;
        const float far_share = fade(t) * weight / DEVIATION, near_share = weight / DEVIATION - far_share;
        for (int x = 0; x <= cells; x++) {
            lines[x][0] =
                (near[x][2] + near[x][1] * t) * near_share + (far[x][2] + far[x][1] * (t - 1)) * far_share;
            lines[x][1] = near[x][0] * near_share + far[x][0] * far_share;
        }
        for (int x = 0; x < cells; x++)
            add_span(s->values + (row - s->first_row) * s->side + x * texels, texels, lines[x], lines[x + 1]);
    }
}

/* The sum has a mean of 0 and a deviation of about 1. */
static void fill(slice s, const octave *octaves, int count) {
    float squares = 0;
    for (const octave *o = octaves; o < octaves + count; o++)
        squares += o->worley * o->worley + o->perlin * o->perlin;
    memset(s.values, 0, sizeof(float) * s.rows * s.side);
    for (const octave *o = octaves; o < octaves + count; o++) {
        s.seed = es_hash(s.seed, 0);
        if (o->worley > 0) add_worley(&s, o->cells, o->worley / sqrtf(squares));
        if (o->perlin > 0) add_perlin(&s, o->cells, o->perlin / sqrtf(squares));
    }
}

typedef struct job {
    es_cloud_noise *noise;
    uint64_t seed;
} job;

static void make_heaps(const job *work, int band) {
    static const octave OCTAVES[] = {{4, 0, 0.35F},  {8, 0, 0.45F}, {11, 0.8F, 0}, {16, 0, 0.45F},
                                     {23, 0.75F, 0}, {32, 0, 0.3F}, {43, 0.4F, 0}};
    const int row = band * BAND_ROWS;
    fill((slice){work->noise->heaps[row], ES_CLOUD_SIDE, row, BAND_ROWS, 0.3F, es_hash(work->seed, 0)},
         OCTAVES, ES_COUNT(OCTAVES));
}

static void make_billows(const job *work, int level) {
    static const octave OCTAVES[] = {{13, 0.8F, 0}, {16, 0, 0.5F}, {27, 0.7F, 0}};
    for (int row = 0; row < ES_BILLOW_SIDE; row += BAND_ROWS)
        fill((slice){work->noise->billows[level][row], ES_BILLOW_SIDE, row, BAND_ROWS,
                     (float)level / ES_BILLOW_SIDE, es_hash(work->seed, 1)},
             OCTAVES, ES_COUNT(OCTAVES));
}

static void make_detail(const job *work, int level) {
    static const octave WORLEY[] = {{5, 1, 0}, {10, 0.7F, 0}, {19, 0.36F, 0}};
    static const octave PERLIN[] = {{4, 0, 1}, {8, 0, 0.65F}, {16, 0, 0.4F}};
    float values[ES_DETAIL_SIDE * ES_DETAIL_SIDE];
    uint8_t *codes = work->noise->detail[level][0][0];
    for (int channel = 0; channel < 4; channel++) {
        fill((slice){values, ES_DETAIL_SIDE, 0, ES_DETAIL_SIDE, (float)level / ES_DETAIL_SIDE,
                     es_hash(work->seed, 2 + channel)},
             channel ? PERLIN : WORLEY, ES_COUNT(WORLEY));
        for (int i = 0; i < ES_COUNT(values); i++) {
            const int code = (int)(128.5F + 36 * values[i]);
            codes[4 * i + channel] = (uint8_t)(code < 0 ? 0 : code > 255 ? 255 : code);
        }
    }
}

enum { HEAP_BANDS = ES_CLOUD_SIDE / BAND_ROWS };

static void make_part(void *context, int index) {
    if (index < HEAP_BANDS)
        make_heaps(context, index);
    else if (index < HEAP_BANDS + ES_CLOUD_LEVELS)
        make_billows(context, index - HEAP_BANDS);
    else
        make_detail(context, index - HEAP_BANDS - ES_CLOUD_LEVELS);
}

void es_cloud_noise_make(es_cloud_noise *noise, uint64_t seed) {
    es_parallel_for(HEAP_BANDS + ES_CLOUD_LEVELS + ES_DETAIL_SIDE, make_part, &(job){noise, seed});
}
