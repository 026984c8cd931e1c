/* The measured surface of the Earth on a grid: the pack's heights or the user's, with the water laid in. */
#ifndef ES_TERRAIN_EARTH_SURVEY_H
#define ES_TERRAIN_EARTH_SURVEY_H

#include "terrain/grid.h"

/* The samples come with the built-in heights, or their parent's measured ones. `freedom` is, for each, how
 * much of an octave of invented relief it may take: none on water, nor where finer heights have just been
 * read. */
void es_earth_survey(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places, float *freedom);

#endif
