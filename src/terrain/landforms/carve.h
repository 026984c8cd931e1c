/* Named relief on the terrain's grids. Each level adds the difference between the landforms as it can resolve
 * them and as the level before it could, so the levels sum to the sharp shapes, and measured heights are only
 * sharpened. */
#ifndef ES_TERRAIN_LANDFORMS_CARVE_H
#define ES_TERRAIN_LANDFORMS_CARVE_H

#include "terrain/grid.h"

/* The half-width of the blur in a map of heights, in its texels. Fitted to the depths of the Moon's young
 * craters. */
#define ES_MEASURED_BLUR_TEXELS 1.8

/* Adds what `level` resolves, which may be finer than the grid's own. At level 0 that includes the regions.
 */
void es_terrain_add_landforms(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places,
                              int level);

/* Brings the geology of invented craters into line with the named ones. */
void es_landforms_limit_craters(es_terrain *terrain);

/* How thickly invented craters of a radius lie at a place, over the body's usual number. */
double es_landforms_cratering(const es_terrain *terrain, es_vec3 place, double radius_m);

/* Whether an invented crater there would spoil a named landform, or be taken for one. */
bool es_landforms_forbid_crater(const es_terrain *terrain, es_vec3 place, double radius_m);

/* The share that is kept of invented gullies: lava and fresh walls are hardly cut. By eye. */
static inline float es_landforms_gully_share(const es_terrain *terrain, float rugged) {
    return terrain->landforms.header && rugged < 0.1F ? 0.2F + 8 * rugged : 1;
}

/* The share that is kept of invented rolling ground of a wavelength, in radians. */
static inline double es_landforms_broad_share(const es_terrain *terrain, double wavelength) {
    const es_landforms_header *header = terrain->landforms.header;
    return header ? es_mix(1, header->broad_share, es_smoothstep(0.004, 0.08, wavelength)) : 1;
}

#endif
