/* The Earth round the camera's site. Nothing is invented underfoot, and an elevation that the user gave
 * raises a summit or sinks a basin that the built-in heights are too coarse to have. */
#ifndef ES_TERRAIN_EARTH_PIN_H
#define ES_TERRAIN_EARTH_PIN_H

#include "terrain/earth/waters.h"

/* Fills `earth->site` and the pin, from the settings. ES_PENDING while the shores there are on their way. */
es_status es_site_settle(es_terrain *earth, es_error *error);

/* Adds the grid's level of the summit or basin. */
void es_site_shape(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places);

/* About how far that summit stands over the built-in heights, for a place near it. */
double es_site_prominence_m(const es_terrain *earth, es_vec3 place);

/* The share of an octave of invention that a place keeps: none within the samples that the site lies between.
 */
static inline double es_site_calm(const es_terrain *earth, es_vec3 place, double spacing) {
    if (!earth->settings.sited && !earth->settings.pinned) return 1;
    const es_vec3 apart = es_sub(place, earth->pin);
    const double cells_squared = es_dot(apart, apart) / es_square(spacing);
    return cells_squared > 36 ? 1 : es_smoothstep(2, 6, sqrt(cells_squared));
}

/* A site that was given an elevation above the water that it lies in stands on an islet. */
static inline void es_site_keep_dry(const es_terrain *earth, es_terrain_sample *sample, es_vec3 place,
                                    double cell_m) {
    if (earth->site.islet_m == 0) return;
    const double inland_m = earth->site.islet_m - es_length(es_sub(place, earth->pin)) * earth->radius_m;
    const int16_t shore = es_shore_of_cells(inland_m / cell_m);
    if (shore > sample->shore) sample->shore = shore;
}

#endif
