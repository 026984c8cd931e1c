#include "base/least_squares.h"

void es_fit_add(es_fit *fit, const double *terms, double value, double weight) {
    for (int row = 0; row < fit->count; row++) {
        for (int column = 0; column < fit->count; column++)
            fit->rows[row][column] += weight * terms[row] * terms[column];
        fit->rows[row][fit->count] += weight * terms[row] * value;
    }
}

/* Normal equations are positive definite, so elimination needs no pivoting. */
void es_fit_solve(es_fit *fit, double *factors) {
    const int count = fit->count;
    for (int lead = 0; lead < count; lead++)
        for (int row = 0; row < count && fit->rows[lead][lead] > 0; row++) {
            const double share = row == lead ? 0 : fit->rows[row][lead] / fit->rows[lead][lead];
            for (int column = lead; column <= count; column++)
                fit->rows[row][column] -= share * fit->rows[lead][column];
        }
    for (int row = 0; row < count; row++)
        factors[row] = fit->rows[row][row] > 0 ? fit->rows[row][count] / fit->rows[row][row] : 0;
}
