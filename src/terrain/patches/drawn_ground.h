/* The ground as a selection draws it, for what stands on it. */
#ifndef ES_TERRAIN_PATCHES_DRAWN_GROUND_H
#define ES_TERRAIN_PATCHES_DRAWN_GROUND_H

#include "terrain/patches/selection.h"

typedef struct es_drawn_ground {
    const es_patch_tree *tree;
    uint8_t quarters[ES_MOST_PATCHES]; /* by slot, a bit for each that is drawn */
    bool chosen[ES_MOST_PATCHES];      /* it or one of its children is drawn */
} es_drawn_ground;

void es_drawn_ground_of(es_drawn_ground *ground, const es_patch_tree *tree, const es_selection *selection);

/* False on water, and out of the view. */
bool es_drawn_land_at(const es_drawn_ground *ground, es_vec3 place, double *height_m);

/* Heights above the ellipsoid. The top of the hills' shadow is under the ground where that is lit. */
typedef struct es_drawn_shadow {
    double ground_m, top_m;
} es_drawn_shadow;

/* From the finest patch that the view has there, so out of the view it is coarse. */
es_drawn_shadow es_drawn_shadow_at(const es_drawn_ground *ground, es_vec3 place);

#endif
