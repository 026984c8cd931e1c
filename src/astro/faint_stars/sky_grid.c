#include "astro/faint_stars/sky_grid.h"

#include "base/units.h"

static es_vec3 axis_of(int index) {
    return (es_vec3){index % 3 == 0, index % 3 == 1, index % 3 == 2};
}

es_sky_cell es_sky_cell_at(es_vec3 direction, int level) {
    const double parts[3] = {direction.x, direction.y, direction.z}, cells = 1 << level;
    int axis = fabs(parts[1]) > fabs(parts[0]);
    if (fabs(parts[2]) > fabs(parts[axis])) axis = 2;
    const double scale = cells / 2 / fabs(parts[axis]);
    return (es_sky_cell){axis + 3 * (parts[axis] < 0), level,
                         (int)fmin(parts[(axis + 1) % 3] * scale + cells / 2, cells - 1),
                         (int)fmin(parts[(axis + 2) % 3] * scale + cells / 2, cells - 1)};
}

es_sky_square es_sky_square_of(es_sky_cell cell) {
    const double side = 2.0 / (1 << cell.level);
    const es_vec3 out = es_scale(axis_of(cell.face), cell.face < 3 ? 1 : -1);
    const es_vec3 x = axis_of(cell.face + 1), y = axis_of(cell.face + 2);
    return (es_sky_square){es_add_scaled(es_add_scaled(out, x, cell.x * side - 1), y, cell.y * side - 1),
                           es_scale(x, side), es_scale(y, side)};
}

int es_sky_cell_index(es_sky_cell cell) {
    int index = cell.face;
    for (int bit = cell.level - 1; bit >= 0; bit--)
        index = 4 * index + 2 * (cell.y >> bit & 1) + (cell.x >> bit & 1);
    return index;
}

es_sky_cell es_sky_cell_of_index(int index, int level) {
    es_sky_cell cell = {.face = index >> 2 * level, .level = level};
    for (int bit = 0; bit < level; bit++) {
        cell.x |= (index >> 2 * bit & 1) << bit;
        cell.y |= (index >> (2 * bit + 1) & 1) << bit;
    }
    return cell;
}

typedef struct search {
    es_vec3 axis;
    double chord;
    int level;
    void (*visit)(void *user, es_sky_cell cell);
    void *user;
} search;

static void descend(const search *cone, es_sky_cell cell) {
    const es_sky_square square = es_sky_square_of(cell);
    const es_vec3 away = es_sub(es_unit(es_sky_square_point(&square, 0.5, 0.5)), cone->axis);
    /* Nothing is larger on the sphere than it is in the plane. */
    const double half_diagonal = M_SQRT2 / (1 << cell.level);
    if (es_dot(away, away) > es_square(cone->chord + half_diagonal)) return;
    if (cell.level == cone->level) {
        cone->visit(cone->user, cell);
        return;
    }
    for (int part = 0; part < 4; part++)
        descend(cone, (es_sky_cell){cell.face, cell.level + 1, 2 * cell.x + part % 2, 2 * cell.y + part / 2});
}

void es_sky_cells_in_cone(es_vec3 axis, double half_angle, int level,
                          void (*visit)(void *user, es_sky_cell cell), void *user) {
    const search cone = {axis, 2 * sin(fmin(half_angle, ES_PI) / 2), level, visit, user};
    for (int face = 0; face < 6; face++) descend(&cone, (es_sky_cell){.face = face});
}
