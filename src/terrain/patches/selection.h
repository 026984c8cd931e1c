/* Which patches a view needs. A cell is drawn once the eye is so many cells away that it is small on the
 * sensor, and on the way out to twice that distance it turns into its parent's, so nothing pops (Strugar
 * 2009). */
#ifndef ES_TERRAIN_PATCHES_SELECTION_H
#define ES_TERRAIN_PATCHES_SELECTION_H

#include "camera/projection.h"
#include "terrain/patches/patch_cache.h"

typedef struct es_ground_view {
    es_vec3 eye_m; /* in the body's axes */
    es_mat3 body_to_camera;
    es_projection projection;
    es_shadow_light light;
    double cell_px;    /* the most that a cell should span */
    int budget;        /* of patches */
    int allowance;     /* of patches that may be built or shaded in one call, before it stops unfinished */
    int most_reshaded; /* patches whose shadows may be cast again in one call; the rest wait for later calls.
                              INT_MAX leaves none */
    bool delegates;    /* it builds only roots, and leaves the rest to orders.h */
    bool ordering;     /* it is after what is lacking, and nothing will be drawn */
} es_ground_view;

typedef struct es_chosen_quarter {
    es_patch *patch;
    int quarter;
} es_chosen_quarter;

typedef struct es_selection {
    double cells_away;   /* the nearest that a cell is drawn, in its own widths */
    bool unfinished;     /* the allowance ran out and nothing is chosen: call again */
    bool pending;        /* some of it is coarser than it will be when more data has come */
    int made;            /* patches that this call built or shaded */
    bool budget_bound;   /* that is nearer than the lens asked for */
    bool shadows_whole;  /* all are of one light, which is the tree's `cast`, so the GPU may have them */
    bool wet;            /* some of the view is sea */
    bool lacks;          /* patches that were left to others */
    bool far_too_coarse; /* without them */
    int patch_count, count, lacking_count;
    es_chosen_quarter lacking[32]; /* the first few that they are the children of */
    es_patch *patches[ES_MOST_PATCHES];
    es_chosen_quarter quarters[4 * ES_MOST_PATCHES]; /* the finest first */
} es_selection;

/* Builds and shades what is missing, on all cores. False when out of memory. */
bool es_select_patches(es_selection *selection, es_patch_cache *cache, es_patch_tree *tree,
                       const es_ground_view *view);

/* Whether the shores and heights that a quarter's child reads have come. If not, it asks for them. */
bool es_child_has_data(const es_terrain *terrain, const es_patch *patch, int index);

/* The distances between which a patch of `level` turns into its parent. */
void es_morph_range(const es_selection *selection, const es_terrain *terrain, int level, double *from_m,
                    double *to_m);

/* A part of the sensor, in its pixels. */
typedef struct es_extent {
    double left, bottom, right, top;
} es_extent;

/* Where a quarter can fall. Empty, with `right` under `left`, where it is behind the camera. */
es_extent es_quarter_extent(const es_quarter *quarter, const es_ground_view *view);

static inline bool es_extent_meets(es_extent extent, double left, double bottom, double width,
                                   double height) {
    return extent.right >= left && extent.left <= left + width && extent.top >= bottom &&
           extent.bottom <= bottom + height;
}

#endif
