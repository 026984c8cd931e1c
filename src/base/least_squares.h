/* Small linear fits, by their normal equations. Scale each term to about 1 first. */
#ifndef ES_BASE_LEAST_SQUARES_H
#define ES_BASE_LEAST_SQUARES_H

enum { ES_MOST_UNKNOWNS = 36 };

/* Start it as {.count = ...}. */
typedef struct es_fit {
    int count;
    double rows[ES_MOST_UNKNOWNS][ES_MOST_UNKNOWNS + 1];
} es_fit;

void es_fit_add(es_fit *fit, const double *terms, double value, double weight);

/* The factor of each term. It uses the fit up. */
void es_fit_solve(es_fit *fit, double *factors);

#endif
