/* Whether relief stands between the eye and a light in the sky. */
#ifndef ES_TERRAIN_PATCHES_CLEARANCE_H
#define ES_TERRAIN_PATCHES_CLEARANCE_H

#include "terrain/patches/patch_cache.h"

/* The least angle by which a ray from `eye_m` passes over the ground, to about 0.1 degrees; negative where it
 * meets it. It stops early with any angle under -`enough`, and is loose about those over `enough`. */
double es_ground_clearance(es_patch_cache *cache, const es_terrain *terrain, es_vec3 eye_m, es_vec3 direction,
                           double enough);

#endif
