/* Linear least squares by the normal equations, for a few dozen unknowns. */
#ifndef BAKE_STEPS_EPHEMERIS_LEAST_SQUARES_H
#define BAKE_STEPS_EPHEMERIS_LEAST_SQUARES_H

#include <stdbool.h>

enum { MOST_UNKNOWNS = 128 };

/* Adding to the diagonal of `normal` damps an unknown. */
typedef struct least_squares {
    int count;
    double normal[MOST_UNKNOWNS][MOST_UNKNOWNS], right[MOST_UNKNOWNS];
} least_squares;

void least_squares_start(least_squares *problem, int count);

/* One equation: row . unknowns = value. */
void least_squares_add(least_squares *problem, const double *row, double value);

/* Uses the problem up. False if the equations do not settle every unknown. */
bool least_squares_solve(least_squares *problem, double *unknowns);

#endif
