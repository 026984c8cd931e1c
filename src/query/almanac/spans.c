#include "query/almanac/spans.h"

#include <math.h>

void es_spans_switch(es_spans *spans, double seconds, bool holds) {
    if (holds && spans->count < ES_MOST_SPANS) spans->each[spans->count++].from_s = seconds;
    if (spans->count > 0) spans->each[spans->count - 1].to_s = holds ? INFINITY : seconds;
}

static void add(es_spans *spans, double from_s, double to_s) {
    if (from_s >= to_s) return;
    es_spans_switch(spans, from_s, true);
    es_spans_switch(spans, to_s, false);
}

es_spans es_spans_not(const es_spans *spans) {
    es_spans gaps = {0};
    for (int i = 0; i <= spans->count; i++)
        add(&gaps, i > 0 ? spans->each[i - 1].to_s : -INFINITY,
            i < spans->count ? spans->each[i].from_s : INFINITY);
    return gaps;
}

es_spans es_spans_and(const es_spans *a, const es_spans *b) {
    es_spans both = {0};
    for (const es_span *one = a->each; one < a->each + a->count; one++)
        for (const es_span *other = b->each; other < b->each + b->count; other++)
            add(&both, fmax(one->from_s, other->from_s), fmin(one->to_s, other->to_s));
    return both;
}

es_spans es_spans_within(const es_spans *spans, es_span window) {
    return es_spans_and(spans, &(es_spans){1, {window}});
}

double es_spans_total(const es_spans *spans) {
    double total_s = 0;
    for (int i = 0; i < spans->count; i++) total_s += spans->each[i].to_s - spans->each[i].from_s;
    return total_s;
}

es_span es_spans_longest(const es_spans *spans) {
    es_span longest = {NAN, NAN};
    for (const es_span *span = spans->each; span < spans->each + spans->count; span++)
        if (!(span->to_s - span->from_s <= longest.to_s - longest.from_s)) longest = *span;
    return longest;
}

int es_spans_edges(const es_spans *spans, es_span window, bool ends, double seconds[ES_MOST_SPANS]) {
    int count = 0;
    for (const es_span *span = spans->each; span < spans->each + spans->count; span++) {
        const double edge_s = ends ? span->to_s : span->from_s;
        if (edge_s >= window.from_s && edge_s < window.to_s) seconds[count++] = edge_s;
    }
    return count;
}
