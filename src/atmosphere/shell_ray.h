/* A ray from one of the heights at which diffuse light is solved, cut where it crosses the others. What it
 * gathers at each cut does not depend on where the Sun is, so one ray serves a whole row. */
#ifndef ES_ATMOSPHERE_SHELL_RAY_H
#define ES_ATMOSPHERE_SHELL_RAY_H

#include "atmosphere/tables.h"

enum { ES_SHELL_RAYS = 18, ES_MOST_SHELLS = ES_DIFFUSE_HEIGHTS + 20 };

/* Those heights, upward from the floor. */
typedef struct es_shells {
    int count;
    double height_m[ES_MOST_SHELLS];
    int of_table_row[ES_DIFFUSE_HEIGHTS];
} es_shells;

/* The diffuse table's heights, and more where the beam dies out in thick air. Light is taken as linear
 * between two shells, so a beam that fades faster than that would be partly lost. */
es_shells es_shells_of(const es_medium *medium);

typedef struct es_shell_cut {
    int row;
    double own_share, ray_share;       /* a light's cosine here, from that at the start and that to the ray */
    es_spectrum beam[ES_CONSTITUENTS]; /* radiance at the start, for each lux here times the phase function */
    es_spectrum diffuse[3];            /* the same for each moment of the diffuse light here */
} es_shell_cut;

typedef struct es_shell_ray {
    double zenith_cos, weight; /* a row's weights sum to 1 */
    bool grounded;             /* its last cut is on the floor */
    es_spectrum through;       /* to its end */
    int cut_count;
    es_shell_cut cuts[2 * ES_MOST_SHELLS];
} es_shell_ray;

/* Ray `index` of a Gaussian quadrature over the sphere, which is finest at the horizon. */
void es_shell_ray_cast(es_shell_ray *ray, const es_medium *medium, const es_shells *shells, int row,
                       int index);

#endif
