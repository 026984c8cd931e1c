/* The seeded part of the terrain: continents, ridges and craters. */
#ifndef ES_TERRAIN_DETAIL_H
#define ES_TERRAIN_DETAIL_H

#include "terrain/grid.h"

/* What a colour map of that width shows, such as large craters, is not invented. 0 is no map. */
es_geology es_geology_of(const es_body *body, int map_width);

/* Adds the octave of the grid's level, and at level 0 all the longer ones. */
void es_terrain_add_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places);

/* Adds the next level's octave as well as this level's samples can hold it: for shading, never for shape. */
void es_terrain_preview_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places);

/* The share that a place keeps of invented relief of a wavelength, in radians. A real site's sky must not be
 * hidden by a hill that is not there, so each octave dies down near the pin. The Earth has a stricter rule of
 * its own. */
static inline float es_pin_calm(const es_terrain *terrain, es_vec3 place, double wavelength) {
    if (!terrain->settings.pinned || terrain->shores) return 1;
    const es_vec3 apart = es_sub(place, terrain->pin);
    const double far = es_dot(apart, apart) / es_square(5 * wavelength);
    return (float)((far + 0.03) / (far + 1));
}

#endif
