/* A CSV file of questions, answered a row at a time as `where --batch` does. docs/planning.md lists the
 * columns. For arrays of numbers, es_where_many in earthshine/almanac.h is simpler. */
#ifndef EARTHSHINE_BATCH_H
#define EARTHSHINE_BATCH_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct es_batch es_batch;

/* What stands in for columns that the file lacks. Members are only ever appended. */
typedef struct es_batch_options {
    size_t size;             /* sizeof(es_batch_options) */
    const char *object;      /* or NULL */
    bool use_time, use_site; /* the view's */
    bool use_height;         /* the view's, over the ground at its site */
    bool use_zone;           /* the view's, even for a column called utc or a row that names a city */
} es_batch_options;

/* Reads as far as the header. Sites are on the view's subject, under its air. The view, the stream and
 * `object` must outlive the batch. This call is not in libearthshine-core. */
ES_API es_status es_batch_open(const es_view *view, const es_batch_options *options, es_stream file,
                               es_batch **batch, es_error *error);
/* Accepts NULL. */
ES_API void es_batch_close(es_batch *batch);

/* One value of an answer: a text, or else a number, which is NAN where there is none. It will not grow. */
typedef struct es_cell {
    const char *key, *text;
    double number;
    int decimals; /* that are worth printing */
} es_cell;

/* The answer's cells, which each step fills anew. Their keys are there from the start. */
ES_API const es_cell *es_batch_cells(const es_batch *batch, int *count);

/* Answers the next row. `*more` is false if there was none. ES_BAD_INPUT with `*more` true is for that row
 * alone: the message gives its line, its cells are empty, and the batch may go on. */
ES_API es_status es_batch_step(es_batch *batch, bool *more, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
