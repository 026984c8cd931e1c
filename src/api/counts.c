#include "api/counts.h"

#include <stdlib.h>
#include <string.h>

#include "base/colour.h"

enum { ROWS_AT_ONCE = 128 };

static void pack(const es_counter *work, const float *counts, size_t values, void *packed) {
    const es_raw *raw = &work->raw;
    for (size_t at = 0; at < values; at++) {
        const bool alpha = at % 4 == 3;
        if (work->samples == ES_SAMPLES_16) {
            ((uint16_t *)packed)[at] = alpha ? UINT16_MAX : (uint16_t)lroundf(counts[at]);
            continue;
        }
        const double share = alpha ? 1 : (counts[at] - raw->black) / (raw->white - raw->black);
        ((uint8_t *)packed)[at] = (uint8_t)lround(UINT8_MAX * es_srgb_encode(es_clamp(share, 0, 1)));
    }
}

es_status es_counter_take(void *counter, const void *rows, int row_count, es_error *error) {
    es_counter *work = counter;
    const size_t row_values = (size_t)4 * work->width;
    float *counts = malloc(ROWS_AT_ONCE * row_values * sizeof *counts);
    uint16_t *packed = malloc(ROWS_AT_ONCE * row_values * sizeof *packed);
    es_status status = counts && packed ? ES_OK : es_out_of_memory(error);
    for (int row = 0; row < row_count && status == ES_OK; row += ROWS_AT_ONCE) {
        const int count = row_count - row < ROWS_AT_ONCE ? row_count - row : ROWS_AT_ONCE;
        memcpy(counts, (const float *)rows + row * row_values, count * row_values * sizeof *counts);
        es_raw_count(&work->raw, counts, work->width, work->rows_done, count);
        work->rows_done += count;
        if (work->samples != ES_SAMPLES_FLOAT) pack(work, counts, count * row_values, packed);
        status =
            work->sink(work->user, work->samples == ES_SAMPLES_FLOAT ? (void *)counts : packed, count, error);
    }
    free(counts);
    free(packed);
    return status;
}
