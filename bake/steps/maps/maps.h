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

/* `land_m` is heights on land, and `water` the sea's mask, both at any size. */
void bake_earth_relief(const plane *land_m, const image *water);

/* Writes every level's tiles and frees `picture`, which is resized to the nearest size that a level has. */
void write_pyramid(int naif_id, es_map_layer layer, double scale, image picture);
void write_map_index(void);

/* The area-weighted mean of its linear values. */
es_rgb mean_of_map(const image *picture, bool is_srgb);

#endif
