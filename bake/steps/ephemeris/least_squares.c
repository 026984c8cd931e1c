#include "least_squares.h"

#include <math.h>
#include <string.h>

void least_squares_start(least_squares *problem, int count) {
    problem->count = count;
    memset(problem->normal, 0, count * sizeof problem->normal[0]);
    memset(problem->right, 0, sizeof problem->right);
}

void least_squares_add(least_squares *problem, const double *row, double value) {
    for (int i = 0; i < problem->count; i++) {
        for (int j = 0; j <= i; j++) problem->normal[i][j] += row[i] * row[j];
        problem->right[i] += row[i] * value;
    }
}

/* Cholesky's method, on the lower triangle. */
bool least_squares_solve(least_squares *problem, double *unknowns) {
    double(*lower)[MOST_UNKNOWNS] = problem->normal;
    for (int i = 0; i < problem->count; i++) {
        for (int j = 0; j <= i; j++) {
            for (int k = 0; k < j; k++) lower[i][j] -= lower[i][k] * lower[j][k];
            if (j == i && !(lower[i][i] > 0)) return false;
            lower[i][j] = j == i ? sqrt(lower[i][i]) : lower[i][j] / lower[j][j];
        }
        unknowns[i] = problem->right[i];
        for (int k = 0; k < i; k++) unknowns[i] -= lower[i][k] * unknowns[k];
        unknowns[i] /= lower[i][i];
    }
    for (int i = problem->count - 1; i >= 0; i--) {
        for (int k = i + 1; k < problem->count; k++) unknowns[i] -= lower[k][i] * unknowns[k];
        unknowns[i] /= lower[i][i];
    }
    return true;
}
