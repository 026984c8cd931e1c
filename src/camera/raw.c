#include "camera/raw.h"

#include "base/colour.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/units.h"

/* No one maker's: broad filters that overlap, and a green that is twice as keen as red, as in most cameras.
 */
const es_mat3 es_filter_responses = {{{0.31, 0.15, 0.04}, {0.08, 0.78, 0.14}, {0.014, 0.168, 0.518}}};

/* From this mean up, Poisson's distribution is taken as normal. */
static const double MANY_ELECTRONS = 30;

es_raw es_raw_of(const es_lens *lens, const es_sensor *sensor, const es_processing *processing, int height,
                 double exposure_s) {
    es_raw raw = {
        .mosaic = sensor->mosaic,
        .electrons = es_sensor_electrons(lens, sensor, height, es_scale_of_ev(es_lens_ev100(lens)), INFINITY),
        .dark = sensor->dark_current * exposure_s,
        .read_noise = sensor->read_noise,
        .full_well = sensor->full_well,
        .black = es_sensor_black(sensor),
        .last_code = exp2(sensor->bits) - 1,
        .frames = processing->stack,
        .noise = processing->noise};
    raw.gain = isnan(sensor->gain) ? raw.electrons / (raw.last_code - raw.black) : sensor->gain;
    raw.white = fmin(raw.last_code, floor(raw.black + raw.full_well / raw.gain));
    return raw;
}

/* Box and Muller's. */
static double normal(es_random *random) {
    const float radius = sqrtf(-2 * logf((float)es_random_between(random, 1e-12, 1)));
    return radius * cosf((float)es_random_between(random, 0, ES_TAU));
}

static double poisson(es_random *random, double mean) {
    if (mean >= MANY_ELECTRONS) return mean + sqrt(mean) * normal(random);
    double left = es_random_between(random, 0, 1), chance = exp(-mean);
    int count = 0;
    for (; left > chance && chance > 0; chance *= mean / ++count) left -= chance;
    return count;
}

static double count_of(const es_raw *raw, double response, es_random *random) {
    double electrons = fmax(response, 0) * raw->electrons + raw->dark;
    if (raw->noise) electrons = poisson(random, electrons * raw->frames) / raw->frames;
    electrons = fmin(electrons, raw->full_well);
    if (raw->noise) electrons += raw->read_noise / sqrt(raw->frames) * normal(random);
    const double count = es_clamp(raw->black + electrons / raw->gain, 0, raw->last_code);
    return round(count * raw->frames) / raw->frames;
}

typedef struct counting {
    const es_raw *raw;
    float *rgba;
    int width, first_row;
} counting;

static void count_row(void *context, int index) {
    const counting *work = context;
    const es_raw *raw = work->raw;
    const int row = work->first_row + index;
    es_random random = {.seed = es_hash(raw->seed, (uint64_t)row)};
    float *pixel = work->rgba + (size_t)4 * work->width * index;
    for (int x = 0; x < work->width; x++, pixel += 4) {
        const double response = raw->mosaic == ES_MONOCHROME
                                    ? es_luminance((es_rgb){pixel[0], pixel[1], pixel[2]})
                                    : es_dot(es_filter_responses.row[es_mosaic_channel(raw->mosaic, x, row)],
                                             (es_vec3){pixel[0], pixel[1], pixel[2]});
        pixel[0] = pixel[1] = pixel[2] = (float)count_of(raw, response, &random);
    }
}

void es_raw_count(const es_raw *raw, float *rgba, int width, int first_row, int row_count) {
    es_parallel_for(row_count, count_row, &(counting){raw, rgba, width, first_row});
}
