/* The parts of the maps step. */
#ifndef BAKE_STEPS_MAPS_MAPS_H
#define BAKE_STEPS_MAPS_MAPS_H

#include "raster.h"
#include "terrain/maps.h"

enum { NAIF_MOON = 301, NAIF_EARTH = 399 };

void bake_colour_maps(void);
void bake_earth_surface(void);
void bake_earth_clouds(void);
void bake_moon_relief(void);
void bake_earth_slopes(void);

/* The share of each texel that GSHHG has as water. */
image earth_water_shares(int width);
/* Replaces each texel, as far as its weight falls short of 255, with the weighted mean of the nearest that
 * have any. Far from all of them it is `fallback`. */
void spread_known(const image *picture, const image *weights, const uint8_t fallback[3]);

/* Writes every level's tiles and frees `picture`, which is resized to the nearest size that a level has. */
void write_pyramid(int naif_id, es_map_layer layer, double scale, image picture);
void write_map_index(void);

/* The area-weighted mean of its linear values. */
es_rgb mean_of_map(const image *picture, bool is_srgb);

#endif
