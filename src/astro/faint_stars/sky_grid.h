/* The sky as a cube on ICRS axes, whose faces are halved `level` times. A face is a plane, so finding a
 * direction on it takes no trigonometry. */
#ifndef ES_ASTRO_FAINT_STARS_SKY_GRID_H
#define ES_ASTRO_FAINT_STARS_SKY_GRID_H

#include "base/vector.h"

typedef struct es_sky_cell {
    int face, level, x, y;
} es_sky_cell;

/* A cell in its face's plane, which is a unit from the centre: `corner`, plus 0 to 1 of each side. */
typedef struct es_sky_square {
    es_vec3 corner, side_x, side_y;
} es_sky_square;

#define ES_SKY_CELLS(level) (6 << 2 * (level))

es_sky_cell es_sky_cell_at(es_vec3 direction, int level);
es_sky_square es_sky_square_of(es_sky_cell cell);

/* Not a unit vector. */
static inline es_vec3 es_sky_square_point(const es_sky_square *square, double x, double y) {
    return es_add_scaled(es_add_scaled(square->corner, square->side_x, x), square->side_y, y);
}

/* Counts the cells of a level from 0, so that those within any coarser cell are consecutive. */
int es_sky_cell_index(es_sky_cell cell);
es_sky_cell es_sky_cell_of_index(int index, int level);

/* Every cell of `level` that may touch a cone, in the order of their indices. */
void es_sky_cells_in_cone(es_vec3 axis, double half_angle, int level,
                          void (*visit)(void *user, es_sky_cell cell), void *user);

#endif
