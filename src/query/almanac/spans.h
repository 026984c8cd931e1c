/* The stretches of a day or two during which something holds, in order, as seconds from a start. */
#ifndef ES_QUERY_ALMANAC_SPANS_H
#define ES_QUERY_ALMANAC_SPANS_H

#include <stdbool.h>

enum { ES_MOST_SPANS = 32 };

/* An end is infinite where it lies outside the time that was searched. */
typedef struct es_span {
    double from_s, to_s;
} es_span;

typedef struct es_spans {
    int count;
    es_span each[ES_MOST_SPANS];
} es_spans;

/* Records that it begins or ceases to hold. With no room left, the last span takes in the next. */
void es_spans_switch(es_spans *spans, double seconds, bool holds);

es_spans es_spans_not(const es_spans *spans);
es_spans es_spans_and(const es_spans *a, const es_spans *b);
es_spans es_spans_within(const es_spans *spans, es_span window);

double es_spans_total(const es_spans *spans);
/* Both ends are NAN if there is none. */
es_span es_spans_longest(const es_spans *spans);

/* Lists the starts, or the ends, that lie inside the window, and returns how many there are. */
int es_spans_edges(const es_spans *spans, es_span window, bool ends, double seconds[ES_MOST_SPANS]);

#endif
