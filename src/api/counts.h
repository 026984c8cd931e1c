/* A photograph as raw counts: this stands between the renderer's floats and the caller's sink. */
#ifndef ES_API_COUNTS_H
#define ES_API_COUNTS_H

#include "camera/raw.h"
#include "earthshine/raster.h"

typedef struct es_counter {
    es_raw raw;
    int width, rows_done;
    es_sample_kind samples; /* that `sink` takes. Eight bits show the counts, and the others hold them */
    es_row_sink *sink;
    void *user;
} es_counter;

/* An es_row_sink of exposed floats, whose `user` is a counter. */
es_status es_counter_take(void *counter, const void *rows, int row_count, es_error *error);

#endif
