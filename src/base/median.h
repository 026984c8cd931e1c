#ifndef ES_BASE_MEDIAN_H
#define ES_BASE_MEDIAN_H

#include <stdlib.h>

static inline int es_compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the values, of which there must be at least one. */
static inline double es_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, es_compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

#endif
