#include "render/post/stretch.h"

#include <stdlib.h>

#include "base/colour.h"
#include "gpu/resample.h"

enum { MOST_SAMPLES = 4096 };

static int by_luminance(const void *first, const void *second) {
    const double a = es_luminance(*(const es_rgb *)first), b = es_luminance(*(const es_rgb *)second);
    return (a > b) - (a < b);
}

/* Stars and the subject are all in the brighter part, and any ground in the darkest. */
es_rgb es_background_of(es_gpu *gpu, const es_texture *light, es_target *smaller) {
    es_reduce(gpu, light, 4, ES_EDGE_REPEATED, smaller, NULL);
    const size_t pixels = (size_t)smaller->colour.width * smaller->colour.height;
    const size_t count = pixels < MOST_SAMPLES ? pixels : MOST_SAMPLES;
    float *read = calloc(pixels, 4 * sizeof *read);
    es_rgb *samples = calloc(count, sizeof *samples), sum = {0};
    const size_t from = count / 10, to = count * 3 / 10;
    if (read && samples) {
        es_target_read(gpu, smaller, es_target_box(smaller), read);
        for (size_t i = 0; i < count; i++) {
            const float *pixel = read + 4 * (size_t)((double)i * (double)pixels / (double)count);
            samples[i] = (es_rgb){pixel[0], pixel[1], pixel[2]};
        }
        qsort(samples, count, sizeof *samples, by_luminance);
        for (size_t i = from; i <= to; i++) sum = es_rgb_add(sum, samples[i]);
    } else {
        es_gpu_out_of_memory(gpu);
    }
    free(read);
    free(samples);
    return es_rgb_scale(sum, 1.0 / (double)(to - from + 1));
}
