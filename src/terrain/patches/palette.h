/* The colour of the ground below its map's resolution, or all of it on a world that has no map. */
#ifndef ES_TERRAIN_PATCHES_PALETTE_H
#define ES_TERRAIN_PATCHES_PALETTE_H

#include "terrain/terrain.h"

#define ES_BRIGHTEST_GROUND 3.0

typedef struct es_palette {
    bool climate; /* land is coloured by its warmth and wetness */
    bool earth;   /* its map and its climate colour it, in materials.glsl */
    double contrast;
    es_rgb hue_shift; /* of lighter ground */
    double steep_gain;
    double lowland_m, lowland_gain; /* old basins are filled with darker rock */
    double cap_sine;                /* of the latitude where frost begins */
    es_rgb frost;
    double temperature_k;
    es_rgb sand, scrub, forest, rock;
} es_palette;

typedef struct es_ground_spot {
    es_vec3 level;
    double height_m; /* over the sea, or the datum of a dry world */
    double slope_squared;
    double tone, rugged;
} es_ground_spot;

/* What es_ground_colour multiplies, where no map shows the ground. */
es_rgb es_land_albedo(const es_body *body);
/* Of a deep sea, for the light that comes back out of it. */
es_rgb es_sea_albedo(const es_body *body);

es_palette es_palette_of(const es_terrain *terrain);

/* Near 1 on average: it multiplies the map, or es_land_albedo. The Earth's is instead its brightness in red
 * and, in green, a measure of how much higher the real ground would stand: invented relief only ever cuts
 * down. */
es_rgb es_ground_colour(const es_palette *palette, const es_ground_spot *spot);

bool es_sea_frozen(const es_palette *palette, const es_ground_spot *spot);

#endif
