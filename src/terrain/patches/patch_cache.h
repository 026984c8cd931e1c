/* The patches that have been made, as a quadtree on each face of the last few bodies. The least recently used
 * make way for new ones. Nothing drawn depends on what the cache happens to hold. */
#ifndef ES_TERRAIN_PATCHES_PATCH_CACHE_H
#define ES_TERRAIN_PATCHES_PATCH_CACHE_H

#include "terrain/patches/patch.h"

enum { ES_PATCH_TREES = 4, ES_MOST_PATCHES = 1860 };

typedef struct es_patch_tree {
    uint64_t key; /* 0 for a free one */
    unsigned last_used;
    es_terrain terrain;
    es_patch *roots[6];
    es_shadow_light casting; /* the light that its patches are being shaded by */
    es_shadow_light cast;    /* the last that they all were */
    int rung;                /* where the last search for the budget ended, and the next begins */
    uint64_t tight_view;     /* a hash of the last view that was past the budget, from `tight_rung` up */
    int tight_rung;
    bool overflows; /* the last view was past the budget even at the coarsest detail */
} es_patch_tree;

/* Zero is an empty one, which needs es_patch_cache_shape before use. */
typedef struct es_patch_cache {
    int usual, capacity, stride;
    unsigned clock; /* patches used since it last moved on are kept */
    bool rationed;  /* es_ground_clearance builds one patch, and then makes do with coarser ones */
    int asked;      /* of the ration */
    es_patch_tree trees[ES_PATCH_TREES];
    int count;
    es_patch *patches[ES_MOST_PATCHES];
} es_patch_cache;

/* How many patches it keeps, and the cells between their vertices. A change empties it. It holds more, up to
 * `most`, only for a view that needs them at the coarsest detail. */
void es_patch_cache_shape(es_patch_cache *cache, int usual, int most, int stride);
void es_patch_cache_release(es_patch_cache *cache);

static inline bool es_patch_cache_made_do(const es_patch_cache *cache) {
    return cache->rationed && cache->asked > 1;
}

/* The tree of a terrain that is not smooth. */
es_patch_tree *es_patch_tree_of(es_patch_cache *cache, const es_terrain *terrain);
/* NULL if it holds none by that key. */
es_patch_tree *es_patch_tree_keyed(es_patch_cache *cache, uint64_t key);

/* These mark the patch as used, and make it if need be, but do not build it. NULL when there is no room. */
es_patch *es_patch_root(es_patch_cache *cache, es_patch_tree *tree, int face);
es_patch *es_patch_child(es_patch_cache *cache, es_patch *parent, int quarter);

#endif
