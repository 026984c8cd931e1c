/* Where the water is on a grid of the Earth, and the banks that lead down to it. */
#ifndef ES_TERRAIN_EARTH_WATERS_H
#define ES_TERRAIN_EARTH_WATERS_H

#include "terrain/grid.h"

/* Grids of these levels, from 10 km to 38 m, are drawn from the shorelines. Finer ones round their corners.
 */
enum { ES_FIRST_SHORE_LEVEL = 4, ES_LAST_SHORE_LEVEL = 12 };

/* A sample's `shore` is in these steps of a cell, and stops at this reach. */
enum { ES_SHORE_STEPS = 4096, ES_SHORE_REACH = 5 * ES_SHORE_STEPS / 2 };

static inline int16_t es_shore_of_cells(double cells) {
    return (int16_t)es_clamp(cells * ES_SHORE_STEPS, -ES_SHORE_REACH, ES_SHORE_REACH);
}

/* Of a sea or lake, unless it follows the ground. */
static inline double es_water_surface_m(const es_terrain *earth, es_water water) {
    return water == earth->site.moved_water ? earth->site.moved_to_m : es_water_level_m(water);
}

/* Sets each sample's `shore` and `water` from the shorelines. False, and no change, while they are on their
 * way. */
bool es_waters_mark(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places);

/* Asks for the shorelines that a level needs within an angle of a geodetic place. False while any is on its
 * way. */
bool es_waters_ready(const es_terrain *earth, int level, double latitude, double longitude, double radius);

/* The same for every level of one height at that place, as a status. */
es_status es_waters_await(const es_terrain *earth, double latitude, double longitude, es_error *error);

/* Whether a finer level may find an island within an angle of a place that this one has as open sea. */
bool es_waters_may_hide_land(const es_terrain *earth, int level, es_vec3 place, double radius);

#endif
