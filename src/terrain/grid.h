/* Terrain on square grids over the faces of a cube. Each level is the one before, interpolated to half the
 * spacing, plus its own octave of detail; so a sample costs the same at any depth. The interpolation passes
 * through its samples and the detail is a function of place, so faces agree along their edges.
 *
 * A place is a point of the unit sphere, which the body's radii stretch to its ellipsoid. */
#ifndef ES_TERRAIN_GRID_H
#define ES_TERRAIN_GRID_H

#include "terrain/terrain.h"

/* At level 0 a face is this many cells across. */
enum { ES_FACE_CELLS = 64, ES_MOST_GRID_SIDE = 89 };

typedef struct es_terrain_sample {
    float height_m; /* over the grid's base, before the sea and the pin */
    float rugged;   /* the slope that each finer octave adds */
    float tone;     /* the logarithm of its brightness over the map's */
    /* The rest are the Earth's. Its heights are those of the surface, wet or dry. */
    float invented_m; /* the part of its height that was not measured */
    int16_t shore;    /* how far inland it is, as earth/waters.h counts */
    es_water water;   /* that it is on or beside */
} es_terrain_sample;

/* It may reach a little past its face. */
typedef struct es_terrain_grid {
    int face, level;
    int x, y; /* of its first sample, in cells of its level */
    int side;
    double base_m;
    es_terrain_sample *samples; /* side x side, the caller's */
} es_terrain_grid;

/* Rows: a face's x and y axes, and its centre. */
es_mat3 es_cube_face(int face);
/* The nominal spacing of a level, in radians. */
static inline double es_grid_spacing(int level) {
    return ldexp(ES_PI / 2 / ES_FACE_CELLS, -level);
}
int es_face_of(es_vec3 place);
/* Where a line of the grid crosses the plane of its face, from -1 to 1. */
double es_face_coordinate(int level, double cell);
es_vec3 es_grid_place(int face, int level, double x, double y);
/* The cell coordinates of a place on a face. False on the far side of the body. */
bool es_grid_locate(int face, int level, es_vec3 place, double *x, double *y);
static inline int es_parent_cell(int cell) {
    return (cell - (cell & 1)) / 2;
}
/* Fills `places`, one for each sample. */
void es_grid_places(const es_terrain_grid *grid, es_vec3 *places);

/* Fills the samples. `parent` is NULL at level 0, and otherwise covers the grid with two samples to spare. */
void es_terrain_fill(const es_terrain *terrain, const es_terrain_grid *parent, es_terrain_grid *grid,
                     const es_vec3 *places);

/* The pack's heights at a geodetic direction. Also gives the slope, over the distance between their samples.
 */
double es_measured_height(const es_terrain *terrain, es_vec3 level, double *slope);

/* Between the samples, at a distance in cells from the first. Before the sea and the pin. */
double es_grid_height(const es_terrain_grid *grid, double x, double y);

enum { ES_WINDOW_SIDE = 8 };
typedef struct es_terrain_window {
    es_terrain_grid grid;
    double x, y; /* of the place, from the first sample */
    es_terrain_sample samples[ES_WINDOW_SIDE * ES_WINDOW_SIDE];
    es_vec3 places[ES_WINDOW_SIDE * ES_WINDOW_SIDE];
} es_terrain_window;

/* The few samples round one place, worked out from level 0 down. */
void es_terrain_window_at(const es_terrain *terrain, es_vec3 place, int level, es_terrain_window *window);

/* The Earth's surface at one place. */
typedef struct es_terrain_spot {
    double height_m; /* before the pin */
    bool wet;
    es_water water; /* that it is on, or within a few cells of */
} es_terrain_spot;

es_terrain_spot es_grid_spot(const es_terrain_grid *grid, double x, double y);
es_terrain_spot es_terrain_spot_at(const es_terrain *terrain, es_vec3 place, int level);

/* A sample's height above the ellipsoid with the pin's easing. It may be under the sea. */
static inline double es_eased_height(const es_terrain *terrain, double height_m, es_vec3 place) {
    if (terrain->pin_lift_m == 0) return height_m;
    const es_vec3 apart = es_sub(place, terrain->pin);
    const double near = fmax(0, 1 - es_dot(apart, apart) / es_square(terrain->pin_reach));
    return height_m + terrain->pin_lift_m * near * near * near;
}

/* The height of the ground or the water that is drawn. The pin does not tilt the Earth's water. */
static inline double es_surface_height(const es_terrain *terrain, double height_m, bool wet, es_vec3 place) {
    const double eased_m = wet ? height_m : es_eased_height(terrain, height_m, place);
    return eased_m > terrain->sea_level_m ? eased_m : terrain->sea_level_m;
}

/* The ellipsoid's normal at a place, and back. */
static inline es_vec3 es_level_of_place(const es_body *body, es_vec3 place) {
    return es_unit(es_div(place, body->radii_m));
}
static inline es_vec3 es_place_of_level(const es_body *body, es_vec3 level) {
    return es_unit(es_mul(level, body->radii_m));
}

#endif
